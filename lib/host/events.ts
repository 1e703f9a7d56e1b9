import * as v from 'valibot';

/** Ids become file names. */
const id = v.pipe(v.string(), v.regex(/^[\w-][\w.:-]{0,127}$/));

const common = {
  session_id: id,
  cwd: v.string(),
  transcript_path: v.nullish(v.string()),
  prompt_id: v.optional(v.string()),
  /** Present only in a subagent. */
  agent_id: v.optional(id),
};

const toolCall = {
  ...common,
  tool_name: v.string(),
  tool_input: v.record(v.string(), v.unknown()),
  tool_use_id: v.optional(v.string(), ''),
};

function event<const Name extends string, const Entries extends v.ObjectEntries>(
  name: Name,
  entries: Entries,
) {
  return v.object({ hook_event_name: v.literal(name), ...entries });
}

const Event = v.variant('hook_event_name', [
  event('SessionStart', {
    ...common,
    source: v.optional(v.string(), 'startup'),
    model: v.optional(v.string()),
  }),
  event('UserPromptSubmit', { ...common, prompt: v.string() }),
  event('PreToolUse', toolCall),
  event('PostToolUse', { ...toolCall, tool_response: v.unknown() }),
  event('PostToolUseFailure', { ...toolCall, error: v.string(), is_interrupt: v.optional(v.boolean()) }),
  event('SubagentStart', { ...common, agent_id: id, agent_type: v.optional(v.string(), '') }),
  event('PostCompact', { ...common, compact_summary: v.optional(v.string(), '') }),
  event('Stop', { ...common, last_assistant_message: v.nullish(v.string()) }),
]);

export type HookEvent = v.InferOutput<typeof Event>;
export type EventName = HookEvent['hook_event_name'];
export type EventOf<Name extends EventName> = Extract<HookEvent, { hook_event_name: Name }>;

/** Undefined for a payload of another shape: other clients run these hooks too. */
export function parseEvent(payload: unknown): HookEvent | undefined {
  const result = v.safeParse(Event, payload, { abortEarly: true });
  return result.success ? result.output : undefined;
}

/** True for the turns that the client writes itself and passes through the prompt hook. */
export function isHostMessage(prompt: string): boolean {
  return /^\s*(?:<(?:task-notification|system-reminder|teammate-message|local-command-\w+|command-(?:name|message)|bash-\w+)[\s>]|\[Request interrupted|This session is being continued from)/.test(
    prompt,
  );
}
