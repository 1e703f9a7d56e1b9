import type { EventOf } from '../../host/events.ts';
import { fieldsOf, stringOf } from '../../host/transcript.ts';
import { isCode } from '../../syntax/language.ts';

type Call = Pick<EventOf<'PreToolUse'>, 'tool_name' | 'tool_input'>;

/** Below this, no context or price makes an outline pay. */
const MIN_CHARS = 10_000;
const BULK_FILE = /\.(?:json|lock|map|min\.css)$|(?:^|[\\/])(?:pnpm-lock\.yaml|go\.sum)$/i;

/** The client's `if` rules know no alternatives, so these cover the files below in as few entries as they can. */
export function readFilters(): { name: string; if: string }[] {
  const endings =
    '.[jt]s* .[cm][jt]s .py* .go .r[bs] .java .php .[ch] .[ch][chs] .[ch][px][px] .lock .map'.split(' ');
  return [...endings, '.min.css', '-lock.yaml', '.sum'].map((ending) => ({
    name: 'Read',
    if: `Read(*${ending})`,
  }));
}

function readsFromTop({ tool_name, tool_input: { file_path, offset, allow_large } }: Call): boolean {
  const path = stringOf(file_path);
  return tool_name === 'Read' && offset == null && !allow_large && (isCode(path) || BULK_FILE.test(path));
}

export function asksForWholeFile(call: Call): boolean {
  return readsFromTop(call) && call.tool_input.limit == null;
}

/** Whether a finished call may be a whole read of a large file, or one that was narrowed on its way. */
export function mayBeLargeRead(event: EventOf<'PostToolUse'>): boolean {
  const { type, file, stdout } = fieldsOf(event.tool_response);
  if (event.tool_name === 'Bash')
    return stringOf(stdout).length >= MIN_CHARS && /\bcat\s/.test(stringOf(event.tool_input.command));
  if (readsFromTop(event) && event.tool_input.limit === 1) return true;
  return (
    asksForWholeFile(event) &&
    (type === 'file_unchanged' || stringOf(fieldsOf(file).content).length >= MIN_CHARS)
  );
}
