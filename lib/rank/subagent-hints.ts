import type { Intervention } from '../host/intervention.ts';

/** Only the call that starts a subagent holds its task, so the shortlist is appended to the task itself. */
export const subagentHints: Intervention<'PreToolUse'> = {
  feature: 'hints',
  tools: [{ name: 'Agent' }, { name: 'Task' }],
  applies: ({ tool_input }) =>
    typeof tool_input.prompt === 'string' && !tool_input.prompt.endsWith('</skimline>'),
  async run({ tool_input }, situation) {
    const { hintForTask } = await import('./task-hint.ts');
    const hint = await hintForTask(String(tool_input.prompt), situation);
    return (
      hint && {
        input: { ...tool_input, prompt: `${String(tool_input.prompt)}\n\n${hint.context}` },
        addedToInput: hint.context,
        paths: hint.paths,
      }
    );
  },
};
