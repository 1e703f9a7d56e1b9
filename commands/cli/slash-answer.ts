import { dirname, join } from 'node:path';
import { parse } from 'shell-quote';
import { isTaken, PREFIX, skillPath } from '../../installer/claude/skill-owner.ts';
import { isOwnFile } from '../../installer/edit.ts';
import type { EventOf } from '../../lib/host/events.ts';
import type { Outcome, Situation } from '../../lib/host/intervention.ts';
import { claudeDir } from '../../lib/repo/home.ts';
import { readText } from '../../lib/repo/text.ts';
import { relativeInside } from '../../lib/repo/tree.ts';
import { catalogue } from './catalogue.ts';
import type { Terminal } from './command.ts';

/** Every folder that the client could have loaded a skill from. */
function skillFolders({ repo, env }: Situation): string[] {
  const upFrom = (dir: string): string[] =>
    relativeInside(repo.root, dir) ? [dir, ...upFrom(dirname(dir))] : [dir];
  const projects = [...upFrom(env.CLAUDE_PROJECT_DIR ?? repo.root), repo.root];
  if (repo.git) projects.push(dirname(repo.git.commonDir));
  const plugin = env.CLAUDE_PLUGIN_ROOT ? [env.CLAUDE_PLUGIN_ROOT] : [];
  return [claudeDir(env), ...projects.map((dir) => join(dir, '.claude')), ...plugin];
}

/** Installed by us, and no name of the user's. */
function isOurs(name: string, situation: Situation): boolean {
  const folders = skillFolders(situation);
  const isInstalled = folders.some((folder) => isOwnFile(readText(skillPath(folder, name))));
  return isInstalled && !isTaken(name, folders, situation.env);
}

/** Words as a shell would split them, with nothing expanded. */
function wordsOf(text: string): string[] {
  return parse(text, (name) => `$${name}`, { escape: '\0' }).map((word) => {
    if (typeof word === 'string') return word;
    return 'pattern' in word ? word.pattern : 'op' in word ? word.op : `#${word.comment}`;
  });
}

/** Runs the command behind a slash command of ours. Its output takes the place of the prompt, at no tokens. */
export async function answerSlash(
  event: EventOf<'UserPromptSubmit'>,
  situation: Situation,
): Promise<Outcome | undefined> {
  const [, plugin, typed = '', rest = ''] = /^\/(skimline:)?(\S+)\s*(.*)$/s.exec(event.prompt.trimEnd())!;
  if (!plugin && !isOurs(typed, situation)) return undefined;
  const name = typed.startsWith(PREFIX) ? typed.slice(PREFIX.length) : typed;
  const command = catalogue().find(({ slash }) => slash?.name === name);
  if (!command) return undefined;

  const lines: string[] = [];
  const terminal: Terminal = {
    cwd: event.cwd,
    env: situation.env,
    now: situation.now,
    interactive: false,
    session: { id: event.session_id, transcriptPath: event.transcript_path ?? undefined },
    print: (text) => lines.push(text),
    warn: (text) => lines.push(text),
    exitCode: 0,
  };
  const args = rest && command.slash?.freeText ? ['--', rest] : wordsOf(rest);
  const { runProgram } = await import('./program.ts');
  await runProgram([command.name, ...args], terminal);
  return { block: lines.join('\n') || 'Done.' };
}
