/** Times a full index, the first answer and a refresh after one edit, beside context-os and codegraph. */
import { Command } from '@commander-js/extra-typings';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import writeFile from 'write-file-atomic';
import { contextOsBuild } from './ranking/context-os.ts';
import { cliRun } from './speed/installed.ts';
import { promptsFor, sourceFilesOf } from './speed/prompts.ts';
import { cleanEnvironment, cli, measureOnce, timeOnce } from './speed/timing.ts';

const command = new Command()
  .argument('<trees...>', 'scratch git repositories; their Skimline state is deleted')
  .option('--context-os <checkout>', 'a clone of sravan27/context-os')
  .option('--codegraph <program>', 'the codegraph program')
  .parse();
const { contextOs, codegraph } = command.opts();

const QUIET_CODEGRAPH = {
  DO_NOT_TRACK: '1',
  CODEGRAPH_TELEMETRY: '0',
  CODEGRAPH_NO_UPDATE_CHECK: '1',
  CODEGRAPH_NO_DAEMON: '1',
  CODEGRAPH_NO_WATCH: '1',
  CODEGRAPH_NO_INSTALL_REFRESH: '1',
};

const seconds = (ms: number): string => (ms / 1000).toFixed(2);

/** The size of a folder in MB, which is then removed. */
function weighAndRemove(folder: string): string {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const bytes = files.reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
  rmSync(folder, { recursive: true });
  return (bytes / 1e6).toFixed(0);
}

/** From a cold start until a query lists candidates. */
async function firstAnswerMs(tree: string): Promise<number> {
  const [prompt] = promptsFor(tree, 1).short;
  const start = performance.now();
  const build = spawn(process.execPath, [cli, 'index'], {
    cwd: tree,
    env: cleanEnvironment(),
    stdio: 'ignore',
  });
  const exit = once(build, 'exit');
  while (!existsSync(join(tree, '.git/skimline/index/main.index')) && build.exitCode === null)
    await sleep(10);
  const { stdout } = timeOnce({ ...cliRun(tree, 'query', prompt!), env: { SKIMLINE_INDEX: '0' } });
  const ms = performance.now() - start;
  build.kill();
  await exit;
  if (!/:\d+-\d+/.test(stdout)) throw new Error(`no first answer: ${stdout}`);
  return ms;
}

function refreshMs(tree: string, addition: string): number {
  const path = join(
    tree,
    sourceFilesOf(tree)
      .filter((file) => file.endsWith('.py'))
      .at(-1)!,
  );
  const original = readFileSync(path);
  writeFile.sync(path, `${original.toString()}\n${addition}\n`);
  const { ms } = timeOnce(cliRun(tree, 'index'));
  writeFile.sync(path, original);
  timeOnce(cliRun(tree, 'index'));
  return ms;
}

const rows: Record<string, Record<string, string>> = {};
for (const tree of command.processedArgs[0].map((given) => resolve(given))) {
  const state = join(tree, '.git/skimline');
  rmSync(state, { recursive: true, force: true });
  const first = await firstAnswerMs(tree);
  rmSync(state, { recursive: true });
  const full = measureOnce(cliRun(tree, 'index'));
  const share = (ms: number): string => `${seconds(ms)} (${((100 * ms) / full.ms).toFixed(1)}%)`;
  const row: Record<string, string> = {
    'first answer, s': seconds(first),
    'full index, s': seconds(full.ms),
    'peak memory, MB': full.peakMb.toFixed(0),
    'no change, s': share(timeOnce(cliRun(tree, 'index')).ms),
    'a new function, s': share(refreshMs(tree, 'def added_by_the_benchmark(): return len([])')),
    'size, MB': weighAndRemove(state),
  };
  if (contextOs) {
    row['context-os, s'] = seconds(timeOnce(contextOsBuild(contextOs, tree)).ms);
    row['context-os, MB'] = weighAndRemove(join(tree, '.context-os'));
  }
  if (codegraph) {
    row['codegraph, s'] = seconds(
      timeOnce({ command: codegraph, args: ['init'], cwd: tree, env: QUIET_CODEGRAPH }).ms,
    );
    row['codegraph, MB'] = weighAndRemove(join(tree, '.codegraph'));
  }
  for (const [measure, value] of Object.entries(row)) (rows[measure] ??= {})[basename(tree)] = value;
}
console.table(rows);
