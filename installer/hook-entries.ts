import { join } from 'node:path';
import { entryArgument } from '../lib/host/claim.ts';
import type { Intervention } from '../lib/host/intervention.ts';
import { DEADLINE_MS } from '../lib/host/runner.ts';
import { byEvent } from '../lib/interventions.ts';
import type { Environment } from '../lib/repo/home.ts';
import { currentRuntime, NAMES_OUR_HOOK, shellWord } from './locations.ts';

/** How a client starts a hook: a shell line, or with `args` a program and no shell. */
export interface Launch {
  command: string;
  args?: string[];
}

export type Handler = Launch & { type: 'command'; if?: string; timeout: number };
export type HookGroups = Record<string, { matcher?: string; hooks: Handler[] }[]>;

export const TIMEOUT_SECONDS = DEADLINE_MS / 1000 + 2;

const QUIET_REQUIRE = 'try{require(process.argv[1])}catch{}';

/**
 * Runs the script "$f" in place of the shell, or else takes the payload and says nothing. Extra certificates would
 * double Node's start-up, and a preloaded module could print into the reply.
 */
export function shellLaunch(findScript: string, args: string[]): Launch {
  const run = ['NODE_EXTRA_CA_CERTS= NODE_OPTIONS= exec node "$f"', ...args].join(' ');
  return { command: `${findScript}; [ -f "$f" ] && ${run}; cat >/dev/null` };
}

/** Starts a bundle of the user's runtime copy. Windows gets no shell: one is slow there, and flashes a window. */
export function launchOf(
  bundle: string,
  args: string[],
  env: Environment,
  platform = process.platform,
): Launch {
  const script = join(currentRuntime(env), bundle);
  if (platform !== 'win32') return shellLaunch(`f=${shellWord(script)}`, args);
  return { command: 'node', args: ['-e', QUIET_REQUIRE, script, ...args] };
}

/** The same as one line, for a client that hands it to the user's own shell, which may be fish or PowerShell. */
export function commandLineOf(bundle: string, args: string[], env: Environment): string {
  const script = join(currentRuntime(env), bundle);
  return process.platform === 'win32'
    ? [`node -e "${QUIET_REQUIRE}" "${script}"`, ...args].join(' ')
    : `sh -c ${shellWord(shellLaunch('f=$0', args).command)} ${shellWord(script)}`;
}

/** Names no path of this machine: it looks in the data folder of each platform. */
export function sharedLaunch(event: string, args: string[]): Launch {
  const folders =
    '"${XDG_DATA_HOME:-$HOME/.local/share}" "$HOME/Library/Application Support" "$LOCALAPPDATA"';
  const search = `for d in ${folders}; do f="$d/skimline/current/standby.cjs"; [ -f "$f" ] && break; done`;
  return shellLaunch(search, [event, ...args]);
}

export function isOurHandler(handler: unknown): boolean {
  const { command, args } = (handler ?? {}) as Partial<Launch>;
  return NAMES_OUR_HOOK.test([command, args].join(' '));
}

/** For each tool, the `if` of each entry. One entry without any covers all the calls. */
function conditionsByTool(interventions: Pick<Intervention, 'tools'>[]): [string, (string | undefined)[]][] {
  const tools = interventions.flatMap((intervention) => intervention.tools ?? []);
  return [...new Set(tools.map(({ name }) => name))].map((name) => {
    const conditions = new Set(tools.filter((tool) => tool.name === name).map((tool) => tool.if));
    return [name, conditions.has(undefined) ? [undefined] : [...conditions]];
  });
}

/** The entries for Claude Code's settings. An event or a tool that nothing acts on costs no process. */
export function hookGroups(
  launch: (event: string, args: string[]) => Launch,
  lists: Record<string, Pick<Intervention, 'tools'>[][]> = byEvent,
): HookGroups {
  const events = Object.entries(lists).map(([event, features]) => {
    const handler = (condition?: string, position = 0, all: unknown[] = []): Handler => ({
      type: 'command',
      // `cat a | grep b` matches two conditions, and the client then starts both entries.
      ...launch(event, all.length > 1 ? [entryArgument(position)] : []),
      ...(condition && { if: condition }),
      timeout: TIMEOUT_SECONDS,
    });
    const interventions = features.flat();
    // The prompt hook also answers slash commands, and the start of a session puts `skimline` on the PATH.
    const isNeeded = interventions.length > 0 || event === 'UserPromptSubmit' || event === 'SessionStart';
    const groups = event.includes('ToolUse')
      ? conditionsByTool(interventions).map(([matcher, all]) => ({ matcher, hooks: all.map(handler) }))
      : [{ hooks: [handler()] }];
    return [event, isNeeded ? groups : []] as const;
  });
  return Object.fromEntries(events.filter(([, groups]) => groups.length > 0)) as HookGroups;
}
