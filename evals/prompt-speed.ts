/** Times the installed prompt hook as a whole process, beside an empty Node script and context-os. */
import { Command } from '@commander-js/extra-typings';
import { rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { contextOsBuild, contextOsPrompt } from './ranking/context-os.ts';
import { install } from './speed/installed.ts';
import { promptsFor, sourceFilesOf } from './speed/prompts.ts';
import { emptyNode, measureOnce, timeInterleaved, timeOnce, type Run } from './speed/timing.ts';

const command = new Command()
  .argument('<trees...>', 'scratch git repositories, smallest first')
  .option('--context-os <checkout>', 'a clone of sravan27/context-os to compare with')
  .option('--rounds <n>', 'runs of each kind', Number, 200)
  .option('--peer-rounds <n>', 'runs beside the peer, which takes seconds on large trees', Number, 7)
  .parse();
const { contextOs, rounds, peerRounds } = command.opts();

const trees = command.processedArgs[0].map((given) => {
  const tree = resolve(given);
  return { tree, installed: install(tree), prompts: promptsFor(tree, 40), files: sourceFilesOf(tree).length };
});

const cases = trees.flatMap(({ tree, installed, prompts, files }) =>
  (['short', 'long'] as const).map((length) => {
    const name = `${basename(tree)} (${files} files), ${length}`;
    const prompt = (round: number): string => prompts[length][round % prompts[length].length]!;
    const run = (round: number): Run =>
      installed.hook('UserPromptSubmit', { prompt: prompt(round), session_id: crypto.randomUUID() });
    return { name, tree, prompt, run };
  }),
);

// Prompts this close together share a refresh. A user's are further apart, and each pays for starting one.
function withOwnRefresh({ tree, run }: (typeof cases)[number]): (round: number) => Run {
  return (round) => {
    rmSync(join(tree, '.git/skimline/index/main.due'), { force: true });
    return run(round);
  };
}

const ratio = (value: number, base: number): string => `${(value / base).toFixed(2)}x`;
const times = timeInterleaved(
  { empty: emptyNode(), ...Object.fromEntries(cases.map(({ name, run }) => [name, run])) } as Record<
    string,
    Run
  >,
  rounds,
);
const empty = times.empty!.median;
if (contextOs) for (const { tree } of trees) timeOnce(contextOsBuild(contextOs, tree));

const rows = cases.map((each) => {
  const { name, tree, prompt, run } = each;
  const { median, p99 } = times[name]!;
  const samples = Array.from({ length: 10 }, (_, round) => measureOnce(run(round)));
  const peer = contextOs && { peer: (round: number) => contextOsPrompt(contextOs, tree, prompt(round)) };
  const beside = timeInterleaved(
    { ours: withOwnRefresh(each), ...peer, empty: emptyNode() } as Record<string, Run | typeof run>,
    peerRounds,
  );
  const row = {
    ms: median.toFixed(1),
    median: ratio(median, empty),
    p99: ratio(p99, empty),
    'starting a refresh': ratio(beside.ours!.median, beside.empty!.median),
    MB: Math.max(...samples.map(({ peakMb }) => peakMb)).toFixed(0),
    'spoke, of 10': samples.filter(({ stdout }) => stdout).length,
    ...(beside.peer && {
      'context-os ms': beside.peer.median.toFixed(0),
      ahead: ratio(beside.peer.median, beside.ours!.median),
    }),
  };
  return [name, row];
});

console.log(`An empty Node script: median ${empty.toFixed(1)} ms, p99 ${times.empty!.p99.toFixed(1)} ms`);
console.table(Object.fromEntries(rows));
for (const { tree, installed } of trees) {
  installed.remove();
  rmSync(join(tree, '.context-os'), { recursive: true, force: true });
}
