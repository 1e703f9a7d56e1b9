import type { Index } from '../index/reader.ts';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import type { Settings } from '../repo/settings.ts';
import type { Tree } from '../repo/tree.ts';
import type { Conversation, Fact } from './conversation.ts';
import type { EventName, EventOf, HookEvent } from './events.ts';

/** All that an intervention may look at. A live hook and `replay` each supply their own. */
export interface Situation {
  repo: Repo;
  env: Environment;
  /** Milliseconds since 1970. */
  now: number;
  settings: Settings;
  tree: Tree;
  /** Undefined until a first index exists. */
  index: Index | undefined;
  conversation: Conversation;
}

/** Inclusive line numbers, from 1. */
export type LineRange = [start: number, end: number];

export interface Replacement {
  /** In the tool's own shape, or the client drops it. */
  output: object;
  /** Characters that the client would have sent the model, after its own cuts and line numbers. */
  baselineChars: number;
  /** Characters that the client will send in their place, counted in the same way. */
  sentChars: number;
  /** The file that holds what was left out. Later reads of it are a cost of this replacement. */
  path?: string;
  /** The lines of `path` that were given in full. */
  shown?: LineRange[];
}

export interface Outcome {
  /** Text added for the model. It is booked as a cost. */
  context?: string;
  /** The files that `context` points to, best first. */
  paths?: string[];
  /** The source that `context` holds in full. */
  source?: { path: string; lines: LineRange };
  /** Text for the user alone. */
  notice?: string;
  /** PostToolUse: what the model gets in place of the tool's output. */
  replacement?: Replacement;
  /** PreToolUse: the tool's whole new input. */
  input?: object;
  /** The text that `input` adds for a model to read. It is booked as a cost. */
  addedToInput?: string;
  /** PreToolUse: stops the call, with this reason. */
  deny?: string;
  /** UserPromptSubmit: no request is made, and the user sees this text. */
  block?: string;
  /** Stored before the reply is given. */
  facts?: Fact[];
  /** Writes and processes. A live hook runs it before replying; a backtest never does. */
  effect?: () => void | Promise<void>;
}

export interface Intervention<Name extends EventName = EventName> {
  /** Its key in the settings, its `SKIMLINE_<FEATURE>` switch and its line in the ledger. */
  feature: string;
  /** True for a feature that users opt into. */
  optIn?: boolean;
  /** Tool events: the calls to start a process for. `if` is a permission rule, such as `Read(*.log)`. */
  tools?: { name: string; if?: string }[];
  /** A test of the payload alone, so that an event of no interest costs no file access. */
  applies?(event: EventOf<Name>): boolean;
  run(event: EventOf<Name>, situation: Situation): Outcome | undefined | Promise<Outcome | undefined>;
}

export interface Result {
  feature: string;
  outcome: Outcome;
}

export function relevantTo<Name extends EventName>(
  event: HookEvent,
  interventions: readonly Intervention<Name>[],
): Intervention[] {
  return (interventions as readonly unknown[] as Intervention[]).filter(
    (each) =>
      (!('tool_name' in event) || each.tools?.some(({ name }) => name === event.tool_name)) &&
      (each.applies?.(event) ?? true),
  );
}

/**
 * Runs the enabled interventions in order. The first to block or deny stands alone, and only the first to replace
 * the output counts. One that throws is reported and leaves the others standing.
 */
export async function intervene(
  event: HookEvent,
  interventions: readonly Intervention[],
  situation: Situation,
  report: (feature: string, error: unknown) => void,
): Promise<Result[]> {
  const results: Result[] = [];
  for (const intervention of interventions) {
    const { feature, optIn } = intervention;
    try {
      const outcome =
        situation.settings.enabled(feature, !optIn) && (await intervention.run(event, situation));
      if (!outcome) continue;
      if (outcome.block !== undefined || outcome.deny !== undefined) return [{ feature, outcome }];
      if (outcome.replacement && results.some((earlier) => earlier.outcome.replacement)) continue;
      results.push({ feature, outcome });
    } catch (error) {
      report(feature, error);
    }
  }
  return results;
}
