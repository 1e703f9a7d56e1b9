import { spawnSync } from 'node:child_process';
import { loggedErrors } from '../../lib/repo/error-log.ts';
import type { Environment } from '../../lib/repo/home.ts';
import type { Repo } from '../../lib/repo/root.ts';
import { parseJsonLine } from '../../lib/repo/state.ts';
import { clip } from '../../lib/repo/text.ts';
import { TIMEOUT_SECONDS, type HookGroups, type Launch } from '../hook-entries.ts';
import { findingsOf, type Finding } from './finding.ts';
import { samplePayload } from './sample.ts';

const { ok, fail } = findingsOf('hook');

function start({ command, args }: Launch, input: string, sample: Repo, given: Environment) {
  // Run by the agent, `doctor` must not write to that session's environment file. No refresh may outlive the sample.
  const quiet = { SKIMLINE: undefined, CLAUDE_ENV_FILE: undefined, SKIMLINE_INDEX: '0' };
  const env = { ...given, ...quiet, CLAUDE_PROJECT_DIR: sample.root };
  const options = { cwd: sample.root, env, input, timeout: TIMEOUT_SECONDS * 1000, windowsHide: true };
  const before = loggedErrors(sample).length;
  const words = args?.map((word) =>
    word.replace('${CLAUDE_PLUGIN_ROOT}', () => given.CLAUDE_PLUGIN_ROOT ?? ''),
  );
  const result = words
    ? spawnSync(command, words, options)
    : spawnSync(command, { ...options, shell: command.startsWith('node ') || 'sh' });
  const problem =
    result.error?.message ?? (result.status === 0 ? '' : `exit code ${result.status}: ${result.stderr}`);
  return { problem, reply: String(result.stdout), errors: loggedErrors(sample).slice(before) };
}

function describe(reply: string): string | undefined {
  if (!reply) return 'ran, and had nothing to add';
  const parsed = parseJsonLine(reply) as
    { hookSpecificOutput?: Record<string, unknown>; text?: string } | undefined;
  const { additionalContext = parsed?.text, updatedToolOutput } = parsed?.hookSpecificOutput ?? {};
  if (updatedToolOutput) return 'replaced the output';
  if (typeof additionalContext !== 'string') return parsed && 'replied';
  const candidate = /\S+:\d+-\d+/.exec(additionalContext)?.[0];
  return candidate ? `pointed to ${candidate} in a sample project` : 'added context';
}

/** Starts a hook as the client would, with a payload for the sample project. */
export function fireHook(
  label: string,
  launch: Launch,
  payload: object,
  sample: Repo,
  env: Environment,
): Finding {
  const { problem, reply, errors } = start(launch, JSON.stringify(payload), sample, env);
  if (problem || errors.length > 0) return fail(`${label}: ${clip(problem.trim() || errors.join(' '), 300)}`);
  const seen = describe(reply);
  if (!seen) return fail(`${label} printed something other than JSON: ${clip(reply, 100)}`);
  // A hook whose script is gone is as silent as a sound one, but only the sound one logs a bad payload.
  const isAlive = reply || start(launch, 'not JSON', sample, env).errors.length > 0;
  return isAlive ? ok(`${label} ${seen}.`) : fail(`${label} did not run. \`skimline install\` restores it.`);
}

export function fireHooks(groups: HookGroups, sample: Repo, env: Environment): Finding[] {
  return Object.entries(groups).flatMap(([event, entries]) =>
    entries.map(({ matcher, hooks: [launch] }) => {
      const label = matcher ? `${event}(${matcher})` : event;
      return fireHook(label, launch!, samplePayload(sample, event, matcher), sample, env);
    }),
  );
}
