import { hashText } from '../../repo/text.ts';
import { membersAt } from '../json-file.ts';
import { ASSUMED_TOKENS, type Rule } from '../rule.ts';

const PATH = '.claude/settings.json';
/** The client gives these a short limit of its own, or does not wait for them. */
const BOUNDED = /^(?:UserPromptSubmit|SessionEnd|Notification)$/;

export const hookTimeout: Rule = {
  id: 'hook-timeout',
  summary: 'A hook has no time limit',
  severity: 'warning',
  per: 'stall',
  check(snapshot) {
    const text = snapshot.read(PATH);
    const events = membersAt(text, ['hooks']).filter(({ key }) => !BOUNDED.test(key));
    return events.flatMap(({ key: event }) =>
      membersAt(text, ['hooks', event])
        .flatMap((_, group) => membersAt(text, ['hooks', event, group, 'hooks']))
        .filter(({ value }) => value.type === 'command' && value.timeout === undefined && !value.async)
        .map(({ value, line }) => ({
          path: PATH,
          line,
          subject: `${event} ${hashText(String(value.command))}`,
          tokens: ASSUMED_TOKENS.openingContext,
          message: `This ${event} hook may hold the agent for ten minutes. After five the prompt cache can expire, and the context is paid for again.`,
          fix: 'Add a `timeout`, in seconds.',
        })),
    );
  },
};
