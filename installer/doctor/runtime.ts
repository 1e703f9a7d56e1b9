import type { Environment } from '../../lib/repo/home.ts';
import { runtimeDir } from '../../lib/repo/runtime.ts';
import { pathAdvice } from '../launcher.ts';
import { currentRuntime } from '../locations.ts';
import { buildOf } from '../runtime.ts';
import { findingsOf, type Finding } from './finding.ts';

const { ok, warn, fail } = findingsOf('runtime');

export function checkRuntime(env: Environment): Finding[] {
  const folder = currentRuntime(env);
  const [installed, running] = [buildOf(folder), buildOf(runtimeDir)];
  if (!installed) return [fail(`${folder} is missing, so the hooks do nothing. Run \`skimline install\`.`)];
  const advice = pathAdvice(env);
  return [
    installed === running
      ? ok(`Build ${installed} in ${folder}, on Node ${process.versions.node}.`)
      : warn(
          `The hooks run another build than this ${running}. \`skimline install\` moves them to this one.`,
        ),
    ...(advice ? [warn(advice)] : []),
  ];
}
