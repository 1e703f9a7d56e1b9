import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { fieldsOf, stringOf } from '../../lib/host/transcript.ts';
import { ifPresent } from '../../lib/repo/failure.ts';
import { claudeDir, type Environment } from '../../lib/repo/home.ts';
import { parseJsonLine } from '../../lib/repo/state.ts';
import { readText } from '../../lib/repo/text.ts';
import { isOwnFile } from '../edit.ts';

/** A slash command takes this prefix where the user has one of the same name. */
export const PREFIX = 'skimline-';

export function skillPath(folder: string, name: string): string {
  return join(folder, 'skills', name, 'SKILL.md');
}

/** The plugins that the client has installed, as an id such as `name@marketplace` and a folder. */
export function installedPlugins(env: Environment): { id: string; folder: string }[] {
  const list = parseJsonLine(readText(join(claudeDir(env), 'plugins', 'installed_plugins.json')) ?? '');
  return Object.entries(fieldsOf(fieldsOf(list).plugins))
    .flatMap(([id, installs]) =>
      [installs].flat().map((each) => ({ id, folder: stringOf(fieldsOf(each).installPath) })),
    )
    .filter(({ folder }) => folder);
}

/** A skill answers to its folder's name, and to the one in its front matter. */
function definitionsOf(name: string, folder: string): string[] {
  const skills = (ifPresent(() => readdirSync(join(folder, 'skills'))) ?? []).flatMap((each) => {
    const text = readText(skillPath(folder, each));
    const declared = text && /^name:\s*["']?([\w-]+)["']?\s*$/m.exec(text)?.[1];
    return text !== undefined && (each === name || declared === name) ? [text] : [];
  });
  return skills.concat(readText(join(folder, 'commands', `${name}.md`)) ?? []);
}

/** Whether the user or another plugin has a /name, in a project's folders of the client or in the user's. */
export function isTaken(name: string, folders: string[], env: Environment): boolean {
  return [...folders, claudeDir(env), ...installedPlugins(env).map(({ folder }) => folder)]
    .flatMap((folder) => definitionsOf(name, folder))
    .some((text) => !isOwnFile(text));
}
