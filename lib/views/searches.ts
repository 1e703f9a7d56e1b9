import type { EventOf } from '../host/events.ts';
import type { Outcome } from '../host/intervention.ts';
import { classifyShell } from '../host/shell.ts';
import { fieldsOf, stringOf } from '../host/transcript.ts';
import { fileKey, focusFacts } from './focus.ts';

export interface Search {
  /** Without the escapes of a regular expression. */
  words: string;
  /** Paths are as printed. */
  hits: { path: string; line: number }[];
  /** The files of a search that printed only their names. */
  files: string[];
  output: string;
}

const MAX_OUTPUT_CHARS = 30_000;

function searchFrom(pattern: string, onlyPath: string | undefined, whole: string): Search {
  const output = whole.slice(0, MAX_OUTPUT_CHARS);
  const hits = [...output.matchAll(/^(?:((?:\w:)?[^:\n]{1,300}?\.\w{1,4}):)?(\d+):/gm)].flatMap(
    ([, path = onlyPath, line]) => (path ? { path, line: Number(line) } : []),
  );
  const files = hits.length > 0 ? [] : (output.match(/^(?:\w:)?[^:\s]{1,300}\.\w{1,4}(?=:|$)/gm) ?? []);
  return { words: pattern.replace(/\\[a-zA-Z]/g, ' '), hits, files: [...new Set(files)], output };
}

/** The search through contents that a finished Grep or Bash call made, if it made one. */
export function searchOf({
  tool_name,
  tool_input,
  tool_response,
}: EventOf<'PostToolUse'>): Search | undefined {
  const { content, filenames, stdout } = fieldsOf(tool_response);
  if (tool_name === 'Grep') {
    const output = stringOf(content) || (Array.isArray(filenames) ? filenames.join('\n') : '');
    return searchFrom(stringOf(tool_input.pattern), stringOf(tool_input.path), output);
  }
  const searches = classifyShell(stringOf(tool_input.command)).searches.filter(
    ({ target }) => target === 'content',
  );
  const paths = new Set(searches.flatMap((search) => search.paths));
  const pattern = searches.map((search) => search.pattern).join('|');
  return pattern
    ? searchFrom(pattern, paths.size === 1 ? [...paths][0] : undefined, stringOf(stdout))
    : undefined;
}

export function rememberSearch(event: EventOf<'PostToolUse'>): Outcome | undefined {
  const search = searchOf(event);
  return (
    search && {
      facts: focusFacts(
        'search',
        search.words,
        search.hits.map(({ path, line }) => [fileKey(path), line]),
      ),
    }
  );
}
