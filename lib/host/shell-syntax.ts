import { posix } from 'node:path';
import { parse, type ParseEntry } from 'shell-quote';

export interface SimpleCommand {
  /** Without its folder, and without `VAR=x` or a wrapper such as `timeout 60` before it. */
  program: string;
  /** Unquoted. Variables and globs stay as written. */
  args: string[];
  /** Where earlier `cd`s of the line led: absolute, or relative to the shell's folder. */
  dir: string;
  /** The file after `<`. */
  input?: string;
  /** The files that its output is sent to. */
  outputs: { path: string; stream: 'stdout' | 'stderr'; append: boolean }[];
  /** True when it reads the output of the command before it. */
  piped: boolean;
}

export interface CommandLine {
  /** In the order written, without `cd`. Those inside an unquoted `$(...)` or a loop are listed too. */
  commands: SimpleCommand[];
  /** True when the line has a substitution, a variable, a subshell or a loop: its words are not all that runs. */
  dynamic: boolean;
}

const MAX_LINE_CHARS = 1_000_000;
/** shell-quote's time grows with the square of the number of words. Quoted text and here-documents do not count. */
const MAX_UNQUOTED_CHARS = 16_000;
/** Each `<<` that is never closed costs a search through the rest of the line. */
const MAX_SEARCHED_CHARS = 100_000_000;
const HEREDOC =
  /(?<!<)<<-?[ \t]*\\?(['"]?)([A-Za-z_][\w-]{0,99})(?![\w-])\1([^\n]*)\n(?:[^\n]*\n)*?[ \t]*\2\r?(?=\n|$)/g;
/** Quoted text, escapes and comments come first, so that the marks after them match only outside those. */
const MARKS =
  /'[^']*'|"(?:\\[\s\S]|[^"\\])*"|\\[\s\S]|(?<!\S)#.*|(?:\|\|?|&&)\s*\n|\n|(?<!\S)[12](?=>)|[$`]/g;
const STDERR = '\0';
const KEYWORD = /^(?:if|then|elif|else|fi|while|until|do|done|esac|[{}!])$/;
const WRAPPER = /^(?:env|time|timeout|nice|nohup|sudo|command|exec|stdbuf)$/;
const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** shell-quote knows neither here-documents, nor line ends as separators, nor `2>` from `2 >`. */
function tokenize(line: string): { tokens: ParseEntry[]; expands: boolean } {
  if ((line.split('<<').length - 1) * line.length > MAX_SEARCHED_CHARS) throw new RangeError('too long');
  let [expands, quoted] = [false, 0];
  const marked = line.replace(HEREDOC, '<< $2$3').replace(MARKS, (mark) => {
    if (/^['"#]/.test(mark)) quoted += mark.length - 1;
    if (/^[$`]$/.test(mark) || (mark[0] === '"' && /(?<!\\)(?:`|\$[\w({])/.test(mark))) expands = true;
    if (mark === '\n') return '\n;';
    if (mark === '2') return STDERR;
    return mark === '1' ? '' : mark;
  });
  if (marked.length - quoted > MAX_UNQUOTED_CHARS) throw new RangeError('too long');
  return { tokens: parse(marked, (name) => `$${name}`), expands };
}

function withoutPrefixes(words: string[]): string[] {
  let wrapped = false;
  const start = words.findIndex((word) => {
    wrapped ||= WRAPPER.test(word);
    const isOption = wrapped && /^(?:-.*|\d[\d.]*[smh]?)$/.test(word);
    return !(ASSIGNMENT.test(word) || KEYWORD.test(word) || WRAPPER.test(word) || isOption);
  });
  return start < 0 ? [] : words.slice(start);
}

/** A path as the shell's own folder sees it. */
export function pathFrom(dir: string, path: string): string {
  return /^(?:[/~$]|[A-Za-z]:[\\/])/.test(path) ? path : posix.join(dir, path);
}

function commandsOf(tokens: ParseEntry[], line: CommandLine): void {
  const dirs = ['.'];
  let words: string[] = [];
  let current: Pick<SimpleCommand, 'input' | 'outputs' | 'piped'> = { outputs: [], piped: false };
  let redirect: { op: string; stream: 'stdout' | 'stderr' } | undefined;

  function finish(op: string): void {
    const [program = '', ...args] = withoutPrefixes(words);
    const dir = dirs.at(-1)!;
    if (/^[<>]?\($/.test(op) || words[0] === 'do') line.dynamic = true;
    if (program === 'cd' || program === 'pushd') dirs.splice(-1, 1, pathFrom(dir, args.at(-1) ?? '~'));
    else if (program || current.outputs.length > 0)
      line.commands.push({ program: posix.basename(program), args, dir, ...current });
    if (op.endsWith('(')) dirs.push(dirs.at(-1)!);
    if (op === ')' && dirs.length > 1) dirs.pop();
    words = [];
    redirect = undefined;
    current = { outputs: [], piped: op === '|' || op === '|&' };
  }

  function take(word: string): void {
    if (!redirect) return void words.push(word);
    const { op, stream } = redirect;
    redirect = undefined;
    if (op === '<') current.input = word;
    else if (!op.startsWith('<') && !(op === '>&' && /^(?:\d|-)$/.test(word)))
      current.outputs.push({ path: word, stream, append: op.endsWith('>>') });
  }

  for (const token of tokens) {
    if (typeof token === 'string') take(token);
    else if ('comment' in token) continue;
    else if (token.op === 'glob') take(token.pattern);
    else if (/^&?[<>][^(]*$/.test(token.op)) {
      const isStderr = words.at(-1) === STDERR;
      if (isStderr) words.pop();
      redirect = { op: token.op, stream: isStderr ? 'stderr' : 'stdout' };
    } else finish(token.op);
  }
  finish(';');
}

/** The simple commands of a Bash line. One that cannot be parsed has none, and counts as dynamic. */
export function parseCommandLine(text: string): CommandLine {
  if (text.length > MAX_LINE_CHARS) return { commands: [], dynamic: true };
  try {
    const { tokens, expands } = tokenize(text);
    const line: CommandLine = { commands: [], dynamic: expands };
    commandsOf(tokens, line);
    return line;
  } catch {
    // It is too long, or shell-quote met a malformed `${`.
    return { commands: [], dynamic: true };
  }
}
