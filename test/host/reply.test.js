import { expect, test } from 'vitest';
import { replyOf } from '../../lib/host/reply.ts';

test('added text that the client would cut down to a preview is never sent', () => {
  const half = { context: 'a'.repeat(4600) };
  expect(replyOf('UserPromptSubmit', [half]).hookSpecificOutput.additionalContext).toBe(half.context);
  expect(() => replyOf('UserPromptSubmit', [half, half])).toThrow('characters of context');
});
