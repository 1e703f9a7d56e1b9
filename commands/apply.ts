import { realpathSync, rmSync } from 'node:fs';
import { relative } from 'node:path';
import { createInterface } from 'node:readline/promises';
import { askModel, type Request } from '../lib/apply/model.ts';
import { applyPatch, savePatch } from '../lib/apply/patch.ts';
import { checkSyntax } from '../lib/apply/syntax.ts';
import { Worktree, type Edits } from '../lib/apply/worktree.ts';
import { inline } from '../lib/host/block.ts';
import { describeEnding, type Place } from '../lib/host/child.ts';
import { counted, dollars } from '../lib/host/figures.ts';
import { runChild } from '../lib/logs/child.ts';
import { Distiller } from '../lib/logs/distil.ts';
import { hintForTask } from '../lib/rank/task-hint.ts';
import { Failure, messageOf } from '../lib/repo/failure.ts';
import type { Repo } from '../lib/repo/root.ts';
import { positiveInteger, situationAt, type CommandDefinition, type Terminal } from './cli/command.ts';
import { indexedSituation } from './cli/indexed.ts';

const CHECK_OUTPUT_BYTES = 4000;

/** Nothing in a diff or a plan may move the cursor and so hide a line. */
function printable(text: string): string {
  return text
    .trimEnd()
    .replace(/\r$/gm, '')
    .replace(/[^\n\t]+/g, inline);
}

async function verifySyntax({ changes }: Edits, { print }: Terminal): Promise<void> {
  const { broken, parsed, unknown } = await checkSyntax(changes);
  if (broken.length > 0) throw new Failure(`The change does not parse: ${inline(broken.join(', '))}.`);
  const rest = unknown.length > 0 ? ` No parser for ${inline(unknown.join(', '))}.` : '';
  print(`Syntax: no new error in ${counted(parsed, 'file')}.${rest}`);
}

async function runCheck(check: string, place: Place, { print }: Terminal): Promise<void> {
  const distiller = new Distiller({ maxBytes: CHECK_OUTPUT_BYTES });
  const ending = await runChild([check], { ...place, shell: true }, (bytes) => distiller.push(bytes));
  if (ending.code === 0) return print('Check: passed.');
  print(printable(distiller.finish().text));
  throw new Failure(`The check failed (${describeEnding(ending)}).`);
}

async function confirms({ interactive }: Terminal): Promise<boolean> {
  if (!interactive) throw new Failure('There is no terminal to confirm in, and --yes was not given.');
  const reader = createInterface(process.stdin, process.stdout);
  const answer = await reader.question('Apply this to your working tree? [y/N] ').catch(() => '');
  reader.close();
  return /^y(?:es)?$/i.test(answer.trim());
}

async function apply(
  repo: Repo,
  request: Request,
  { check, yes }: { check?: string; yes?: true },
  terminal: Terminal,
): Promise<void> {
  const { print, env, now } = terminal;
  let saved: string | undefined;
  async function propose(): Promise<[Edits, string]> {
    using worktree = new Worktree(repo, env);
    worktree.fill();
    const cwd = worktree.folderFor(relative(repo.root, realpathSync.native(terminal.cwd)));
    terminal.warn(
      'This calls a model, through your own `claude -p` and at your cost, in a temporary worktree.',
    );
    const { plan, costUsd } = await askModel(request, { ...terminal, cwd: worktree.root }, repo.root);
    print(
      `Plan${costUsd === undefined ? '' : ` (${dollars(costUsd)}, by the client's count)`}:\n${printable(plan)}\n`,
    );
    const edits = worktree.edits();
    if (edits.changes.length === 0) throw new Failure('The model changed no file.');
    saved = savePatch(repo, edits, now);
    print(`${printable(edits.patch.toString())}\n`);
    await verifySyntax(edits, terminal);
    if (check) {
      worktree.addDependencies();
      await runCheck(check, { ...terminal, cwd, env: { ...env, PWD: cwd } }, terminal);
    }
    return [edits, saved];
  }

  try {
    const [edits, file] = await propose();
    if (!yes && !(await confirms(terminal))) throw new Failure('Not confirmed.');
    applyPatch(repo, edits, file, now, env);
    rmSync(file);
    print(`Applied to ${counted(edits.changes.length, 'file')}. Nothing is staged or committed.`);
  } catch (error) {
    throw new Failure(
      `${messageOf(error)}\nYour working tree is untouched.${saved ? ` The patch is in ${saved}` : ''}`,
    );
  }
}

export default {
  summary: 'Have your own Claude Code do a task in a copy, check it, and patch your tree (calls a model)',
  define(command, terminal) {
    command
      .argument('<task...>', 'what to change')
      .option('--check <command>', 'a shell command that must pass on the changed copy')
      .option('-y, --yes', 'apply without asking')
      .option('--model <name>', "the client's model")
      .option(
        '--max-turns <n>',
        'the most requests that the model may make',
        positiveInteger('--max-turns'),
        40,
      )
      .action(async (words, options) => {
        const task = words.join(' ').trim();
        const { repo } = situationAt(terminal);
        if (!repo.git) throw new Failure('This command needs a git repository.');
        const hint = await hintForTask(task, await indexedSituation(terminal));
        await apply(repo, { ...options, task, hint: hint?.context }, options, terminal);
      });
  },
} satisfies CommandDefinition;
