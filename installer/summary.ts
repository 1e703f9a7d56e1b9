import { basename, dirname } from 'node:path';
import { loadSettings } from '../lib/repo/settings.ts';
import { readText } from '../lib/repo/text.ts';
import { obstacles } from './claude/obstacles.ts';
import { clients } from './clients.ts';
import { shownPath } from './diff.ts';
import { isOwnFile } from './edit.ts';
import { tracked } from './git-status.ts';
import { installedHooks } from './json-edits.ts';
import { pathAdvice } from './launcher.ts';
import { pending, type Plan } from './plan.ts';
import { claudeSettings } from './target.ts';

export interface FileChange {
  path: string;
  action: 'created' | 'changed' | 'removed';
}

export function changedFiles(plan: Plan): FileChange[] {
  return pending(plan).map(({ path, before, after }) => ({
    path: shownPath(plan.target, path),
    action: before === undefined ? 'created' : after === undefined ? 'removed' : 'changed',
  }));
}

/** What is in place after a plan was applied. It is read back from disk, not taken from the plan. */
export function readBack({ target, changes, receipt }: Plan) {
  const skills = changes.filter(({ path }) => basename(path) === 'SKILL.md' && isOwnFile(readText(path)));
  return {
    agents: clients.filter(({ name }) => receipt.choices.agents.includes(name)).map(({ title }) => title),
    hooks: Object.keys(installedHooks(readText(claudeSettings(target)))),
    slashCommands: skills.map(({ path }) => `/${basename(dirname(path))}`),
  };
}

const MEMORY_NOTE =
  "Skimline keeps a private memory on this machine: each turn's request, files, commands and the gist of the answer, with secrets and personal details removed. Set capture.enabled to false in skimline.json to turn that off.";

function capturesMemory({ target, receipt }: Plan): boolean {
  try {
    return (
      receipt.choices.agents.includes('claude') &&
      loadSettings(target.repo?.root, target.env).enabled('capture')
    );
  } catch {
    // `doctor` explains a broken skimline.json. Until it is mended, the default is the safe thing to tell.
    return true;
  }
}

/** What the user should know about an install, or still has to do. */
export function notesOn(plan: Plan): string[] {
  const { target, receipt } = plan;
  const chosen = clients.filter(({ name }) => receipt.choices.agents.includes(name));
  const dirtied =
    target.scope === 'local'
      ? tracked(
          target,
          pending(plan).map(({ path }) => path),
        )
      : [];
  return [
    ...(receipt.choices.agents.includes('claude') ? obstacles([claudeSettings(target)]) : []),
    ...chosen.flatMap((client) => client.notes?.(target) ?? []),
    ...dirtied.map((path) => `Git tracks ${path}, so this change shows in \`git status\`.`),
    ...(target.scope === 'shared'
      ? ['Commit these files. Colleagues without Skimline will notice nothing.']
      : []),
    ...(capturesMemory(plan) ? [MEMORY_NOTE] : []),
    ...[pathAdvice(target.env) ?? []].flat(),
  ];
}
