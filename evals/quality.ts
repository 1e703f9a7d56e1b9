/**
 * The quality floor in CI: model-labelled queries on real codebases from pinned npm packages, none of which the
 * weights were fitted on. `--break GROUP` inverts a group of signals, to show that the floor can fail.
 */
import { Command, Option } from '@commander-js/extra-typings';
import { execSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { liveSituation } from '../lib/host/situation.ts';
import { refreshIndex } from '../lib/index/refresh.ts';
import { mean, rankOfAnswer, RANKS_SCORED, scoreOf } from '../lib/rank/backtest/score.ts';
import { rank } from '../lib/rank/rank.ts';
import { SIGNAL_GROUPS, SIGNALS } from '../lib/rank/signals/index.ts';
import { openRepo } from '../lib/repo/root.ts';
import queries from './quality/queries.json';
import { cellOf, percent } from './ranking/report.ts';
import { cleanEnvironment } from './speed/timing.ts';

/** A little under the figures in docs/ranking.md. */
const FLOOR = { mrr: 0.85, speaks: 0.9 };

function unpack(spec: string): string {
  const cwd = join(import.meta.dirname, '.cache/quality', spec);
  const folder = join(cwd, 'package');
  if (existsSync(join(folder, '.git'))) return folder;
  mkdirSync(cwd, { recursive: true });
  execSync(`tar xzf ${execSync(`npm pack --silent ${spec}`, { cwd }).toString().trim()}`, { cwd });
  // Without a repository of its own, the folder would count as part of this one. Built copies are no part of a codebase.
  execSync('git init -q && echo /dist > .git/info/exclude', { cwd: folder });
  return folder;
}

const groups = Object.keys(SIGNAL_GROUPS) as (keyof typeof SIGNAL_GROUPS)[];
const options = new Command().addOption(new Option('--break <group>').choices(groups)).parse().opts();
for (const [name, signal] of Object.entries(options.break ? SIGNAL_GROUPS[options.break] : {})) {
  SIGNALS[name] = (search) => signal(search).map((value) => -value);
}

const env = cleanEnvironment();
const results: { position: number; speaks: boolean }[] = [];
for (const [spec, cases] of Object.entries(queries)) {
  const repo = openRepo(unpack(spec), env);
  await refreshIndex(repo, env);
  const situation = liveSituation(repo, env, Date.now());
  for (const { query, gold } of cases) {
    const { candidates, speaks } = await rank(query, situation, { limit: RANKS_SCORED });
    results.push({
      speaks,
      position: rankOfAnswer(
        candidates.map(({ path }) => path),
        gold.map((path) => ({ path })),
      ),
    });
  }
  console.log(
    `${spec.padEnd(24)} ${cellOf(scoreOf(results.slice(-cases.length).map(({ position }) => position)))}`,
  );
}

const score = scoreOf(results.map(({ position }) => position));
const speaks = mean(results.map((result) => result.speaks));
console.log(`${'Hit@1 / Hit@5 / MRR@10'.padEnd(24)} ${cellOf(score)}, speaking on ${percent(speaks)}`);
if (score.mrr < FLOOR.mrr || speaks < FLOOR.speaks) {
  console.error(`Below the floor of MRR ${FLOOR.mrr}, speaking on ${percent(FLOOR.speaks)}.`);
  process.exitCode = 1;
}
