import { asData } from './block.ts';
import type { EventName } from './events.ts';
import type { Outcome } from './intervention.ts';

/** From 10,000 characters the client swaps added context for a 2 KB preview. */
export const MAX_CONTEXT_CHARS = 9000;

/** The one JSON object that the client reads from a hook, or undefined when there is nothing to say. */
export function replyOf(event: EventName, outcomes: readonly Outcome[]): object | undefined {
  const joined = (field: 'context' | 'notice' | 'deny' | 'block'): string | undefined =>
    outcomes.flatMap((outcome) => outcome[field] || []).join('\n\n') || undefined;

  const [context, notice, deny, block] = [
    joined('context'),
    joined('notice'),
    joined('deny'),
    joined('block'),
  ];
  if (context && context.length > MAX_CONTEXT_CHARS)
    throw new Error(`${context.length} characters of context`);

  const specific = {
    additionalContext: context,
    updatedInput: outcomes.find((outcome) => outcome.input)?.input,
    updatedToolOutput: outcomes.find((outcome) => outcome.replacement)?.replacement?.output,
    ...(deny && { permissionDecision: 'deny', permissionDecisionReason: asData(deny) }),
    ...(block && { suppressOriginalPrompt: true }),
  };
  const hasSpecific = Object.values(specific).some((value) => value !== undefined);
  if (!hasSpecific && !notice) return undefined;
  return {
    systemMessage: notice,
    ...(block && { decision: 'block', reason: block }),
    ...(hasSpecific && { hookSpecificOutput: { hookEventName: event, ...specific } }),
  };
}
