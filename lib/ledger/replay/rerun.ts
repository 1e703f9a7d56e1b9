import { activityOf } from '../../host/activity.ts';
import { conversationOf, type Fact } from '../../host/conversation.ts';
import type { EventName, HookEvent } from '../../host/events.ts';
import {
  intervene,
  relevantTo,
  type Intervention,
  type Result,
  type Situation,
} from '../../host/intervention.ts';
import { MAIN_AGENT, stringOf, type Step, type StepOf } from '../../host/transcript.ts';
import { factsOf } from '../../host/unread.ts';
import { bookingsOf } from '../bookkeeper.ts';
import { entryOf } from '../entries.ts';
import type { Effect, Settled } from '../settle.ts';
import { LeftOut, type Scenario } from './follow-ups.ts';
import { editsOf, portablePath, type Overlay } from './overlay.ts';
import { readResponse, responseOf } from './response.ts';

export type Hooks = { [Name in EventName]?: readonly (readonly Intervention<Name>[])[] };

export interface Stage extends Pick<Situation, 'repo' | 'env' | 'settings' | 'index'> {
  session: string;
  transcriptPath: string;
  tree: Overlay;
  hooks: Hooks;
  report(feature: string, error: unknown): void;
}

interface AgentState {
  facts: Fact[];
  /** The steps since its last Stop. */
  turn: Step[];
  outlined: Map<string, LeftOut>;
}

/** One recorded conversation, run again through the interventions. */
export class Rerun {
  private readonly entries: Settled[] = [];
  private readonly charges = new Map<Settled, LeftOut>();
  private readonly agents = new Map<string, AgentState>();
  private readonly calls = new Map<string, StepOf<'call'>>();

  constructor(private readonly stage: Stage) {}

  /** The recorded entries, with what Skimline would have done among them. */
  entriesFor(scenario: Scenario): Settled[] {
    return this.entries.map((entry) => {
      const charge = this.charges.get(entry)?.charge(scenario);
      return charge && entry.kind === 'effect' ? { ...entry, counts: { ...entry.counts, ...charge } } : entry;
    });
  }

  private readonly nameOf = (path: string, cwd: string): string =>
    this.stage.tree.locate(path, cwd) ?? portablePath(path, cwd);

  private stateOf({ agent }: Step): AgentState {
    if (!this.agents.has(agent)) this.agents.set(agent, { facts: [], turn: [], outlined: new Map() });
    return this.agents.get(agent)!;
  }

  private async fire(step: Step, name: EventName, fields: object): Promise<Result[]> {
    const { session, hooks, repo, env, settings, tree, index, report } = this.stage;
    const { facts } = this.stateOf(step);
    const agent = step.agent === MAIN_AGENT ? {} : { agent_id: step.agent };
    const event = {
      hook_event_name: name,
      session_id: session,
      cwd: step.cwd,
      ...agent,
      ...fields,
    } as HookEvent;
    const wanted = relevantTo(event, (hooks[name] ?? []).flat() as Intervention[]);
    const situation = { repo, env, settings, tree, index, now: step.at, conversation: conversationOf(facts) };
    const results = await intervene(event, wanted, situation, report);
    facts.push(...results.flatMap(({ outcome }) => outcome.facts ?? []));
    // A replacement is settled here: the transcript holds the original, and cannot confirm it.
    this.entries.push(
      ...bookingsOf(event, results, step.at).map((booking) => ({ ...booking, replaced: undefined })),
    );
    return results;
  }

  /** `copied` marks a step that another conversation has already been credited with. */
  async take(step: Step, copied: boolean): Promise<void> {
    const state = this.stateOf(step);
    const isMain = step.agent === MAIN_AGENT;
    if (this.entries.length === 0 && !copied) await this.fire(step, 'SessionStart', { source: 'startup' });
    if (step.kind === 'result') await this.answer(step, copied);
    const entry = entryOf(step, this.nameOf);
    if (entry) this.entries.push(entry);

    if (step.kind === 'call') this.calls.set(step.id, step);
    if (step.kind === 'prompt' && isMain) {
      state.facts.push(...factsOf(state.turn.splice(0), this.nameOf));
      if (!copied) await this.fire(step, 'UserPromptSubmit', { prompt: step.text });
    }
    if (step.kind === 'compaction') {
      state.facts.push({ kind: 'compacted' });
      state.outlined.clear();
      if (isMain && !copied) await this.fire(step, 'SessionStart', { source: 'compact' });
    }
    if (step.kind === 'summary' && isMain && !copied)
      await this.fire(step, 'PostCompact', {
        compact_summary: step.text,
        transcript_path: this.stage.transcriptPath,
      });
    if (isMain) state.turn.push(step);
  }

  private async answer(result: StepOf<'result'>, copied: boolean): Promise<void> {
    const call = this.calls.get(result.id);
    if (!call) return;
    this.calls.delete(result.id);
    const response = result.failed ? undefined : responseOf(call, result);
    this.stage.tree.before(call, response);
    const results = copied ? [] : await this.runTool(call, result, response);
    if (!result.failed) this.noteUse(call, results);
    for (const each of results) this.noteOutcome(each, call, result);
  }

  private async runTool(
    call: StepOf<'call'>,
    result: StepOf<'result'>,
    response: unknown,
  ): Promise<Result[]> {
    const { tree } = this.stage;
    const fields = { tool_name: call.tool, tool_input: call.input, tool_use_id: call.id, cwd: call.cwd };
    const before = await this.fire(result, 'PreToolUse', fields);
    const input = before.find(({ outcome }) => outcome.input)?.outcome.input;
    const lines =
      input &&
      call.tool === 'Read' &&
      tree.read(this.nameOf(stringOf(call.input.file_path), call.cwd))?.split('\n');
    if (lines) {
      // A read that the client refused was cut to one line, so that there is a result to replace.
      const firstLine = readResponse(call.input.file_path, lines.slice(0, 1), 1, lines.length);
      return this.fire(result, 'PostToolUse', { ...fields, tool_input: input, tool_response: firstLine });
    }
    if (result.failed) return this.fire(result, 'PostToolUseFailure', { ...fields, error: result.text });
    tree.after(call);
    return this.fire(result, 'PostToolUse', { ...fields, tool_response: response });
  }

  /** What the recorded agent went on to do with a file that it would have seen only in part. */
  private noteUse(call: StepOf<'call'>, results: readonly Result[]): void {
    const { action, paths, whole, lines } = activityOf(call);
    for (const path of paths) {
      const leftOut = this.stateOf(call).outlined.get(this.nameOf(path, call.cwd));
      if (!leftOut) continue;
      const isReplaced = results.some(({ outcome }) => outcome.replacement);
      if (action === 'read' && !isReplaced && (whole || lines)) leftOut.read(lines ?? [1, Infinity]);
      if (action !== 'edit') continue;
      if (!call.tool.endsWith('Edit')) leftOut.overwritten();
      for (const edit of editsOf(call.input)) leftOut.edited(stringOf(edit.old_string));
    }
  }

  private noteOutcome({ feature, outcome }: Result, call: StepOf<'call'>, result: StepOf<'result'>): void {
    const { outlined } = this.stateOf(call);
    if (outcome.source) outlined.get(outcome.source.path)?.read(outcome.source.lines);
    if (!outcome.replacement) return;
    const { baselineChars, sentChars, path, shown = [] } = outcome.replacement;
    const baseline = Math.min(baselineChars, result.text.length);
    const isFile = path && activityOf(call).action === 'read';
    const file = isFile ? (this.stage.tree.read(path) ?? result.text) : undefined;
    const leftOut = new LeftOut(baseline, shown, file);
    if (isFile) outlined.set(path, leftOut);
    const { at, agent } = result;
    const effect: Effect = {
      kind: 'effect',
      at,
      agent,
      feature,
      counts: { keptOutChars: baseline - sentChars },
    };
    this.entries.push(effect);
    this.charges.set(effect, leftOut);
  }
}
