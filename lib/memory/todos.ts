import { fieldsOf, listOf, MAIN_AGENT, stringOf } from '../host/transcript.ts';
import type { Exchange } from './touched.ts';

/** From the client's older list, which is rewritten whole, and from its tasks, which change one by one. */
export function openTodos(exchanges: readonly Exchange[]): string[] {
  const todos = new Map<string, { text: string; status: unknown }>();
  for (const { call, result } of exchanges) {
    const { tool, input, agent } = call;
    if (result.failed || agent !== MAIN_AGENT) continue;
    if (tool === 'TodoWrite') {
      todos.clear();
      listOf(input.todos).forEach(({ content, status }, place) =>
        todos.set(`-${place}`, { text: stringOf(content), status }),
      );
    } else if (tool === 'TaskCreate') {
      const id = fieldsOf(fieldsOf(result.response).task).id ?? /#(\w+)/.exec(result.text)?.[1] ?? call.id;
      todos.set(String(id), { text: stringOf(input.subject), status: 'pending' });
    } else if (tool === 'TaskUpdate') {
      const known = todos.get(String(input.taskId));
      if (known)
        Object.assign(known, {
          text: stringOf(input.subject) || known.text,
          status: input.status ?? known.status,
        });
    }
  }
  return [...todos.values()].flatMap(({ text, status }) =>
    status === 'completed' || status === 'deleted' ? [] : text,
  );
}
