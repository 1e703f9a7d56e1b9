/**
 * The hook of a plugin or of a committed install: `standby.cjs EVENT`. The client merges only identical entries, so
 * this one gives way to the user's own install, and a plugin also to a committed one.
 */
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { findRepo } from '../../lib/repo/root.ts';
import { runtimeDir } from '../../lib/repo/runtime.ts';
import { parseJsonLine } from '../../lib/repo/state.ts';
import { readText } from '../../lib/repo/text.ts';
import { bundleOf, currentRuntime, NAMES_OUR_HOOK } from '../locations.ts';
import { personalSettings } from './loading.ts';

/** The client skips a settings file that is not strict JSON. */
function runsOurHooks(path: string): boolean {
  const settings = parseJsonLine(readText(path) ?? '') as { hooks?: unknown } | null | undefined;
  return NAMES_OUR_HOOK.test(JSON.stringify(settings?.hooks ?? ''));
}

function isCovered({ env } = process): boolean {
  if (!existsSync(currentRuntime(env))) return false;
  const launchDir = env.CLAUDE_PROJECT_DIR ?? process.cwd();
  const version = /^claude-code_(\d+)-(\d+)-(\d+)/
    .exec(env.AI_AGENT ?? '')
    ?.slice(1)
    .join('.');
  const committed = env.CLAUDE_PLUGIN_ROOT ? [join(launchDir, '.claude', 'settings.json')] : [];
  return [...personalSettings(launchDir, findRepo(launchDir, env), env, version), ...committed].some(
    runsOurHooks,
  );
}

try {
  // The payload is taken in either case: the client reports a hook that leaves it unread.
  if (isCovered()) readFileSync(0);
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  else require(join(runtimeDir, bundleOf(process.argv[2]!)));
} catch {
  // A colleague's older runtime lacks this hook, or a settings file cannot be read. Hooks fail open.
}
