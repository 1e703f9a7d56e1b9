import type { LineRange } from './intervention.ts';
import { parseCommandLine, pathFrom, type CommandLine, type SimpleCommand } from './shell-syntax.ts';

/** Paths are absolute, or relative to the folder that the shell was in before the line ran. */
interface ShellRead {
  path: string;
  /** True when all of the file is printed, and nothing filters it. */
  whole: boolean;
  /** The lines of a partial read, where the command names them. */
  lines?: LineRange;
}

interface ShellSearch {
  program: string;
  /** Whether it looks inside files or at their names. */
  target: 'content' | 'names';
  /** As written; several are joined by `|`. Empty for a plain listing. */
  pattern: string;
  paths: string[];
}

interface ShellCall extends CommandLine {
  /** `read` and `search`: the line does nothing else, apart from `cd` and filters. */
  kind: 'read' | 'search' | 'other';
  /** The file, when the line's output is exactly one whole file, as with `cd src && cat a.ts`. */
  wholeFile?: string;
  reads: ShellRead[];
  searches: ShellSearch[];
  /** True when the agent cut the output down itself, through a pipe or into a file. */
  filtered: boolean;
  /** Files whose content is replaced: `> f`, `tee f`, and the target of `cp` or `mv`. */
  overwrites: string[];
  /** Files changed in place: `>> f`, `tee -a f`, `sed -i`. */
  edits: string[];
}

const PRINTERS = /^(?:cat|nl|bat|less|more)$/;
const FILTERS = /^(?:head|tail|[ef]?grep|rg|ag|sed|awk|cut|wc|sort|uniq|jq|yq|tr|column|xargs)$/;
const GREP_VALUES =
  /^(?:-[A-Za-z]*[ABCefm]|-[gtTjM]|--(?:regexp|file|i?glob|type|type-not|include|exclude|exclude-dir|max-count|max-depth|(?:after-|before-)?context))$/;

/** The arguments that are no options. `takesValue` tells the options that the next word belongs to. */
function operands(args: string[], takesValue?: RegExp): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  const isOperand = (arg: string, at: number): boolean =>
    !arg.startsWith('-') && !takesValue?.test(args[at - 1] ?? '');
  return [...args.slice(0, end).filter(isOperand), ...args.slice(end + 1)];
}

function valuesOf(args: string[], option: RegExp): string[] {
  return args.filter((_, at) => option.test(args[at - 1] ?? ''));
}

function sedParts(args: string[]): { scripts: string[]; files: string[]; inPlace: boolean } {
  const given = valuesOf(args, /^-[nEr]*[ef]$/);
  const rest = operands(args, /^-[nEr]*[ef]$/).filter(Boolean);
  const scripts = given.length > 0 ? given : rest.splice(0, 1);
  return { scripts, files: rest, inPlace: args.some((arg) => /^(?:-[nEr]*i|--in-place)/.test(arg)) };
}

function linesOf({ program, args }: SimpleCommand): LineRange | undefined {
  if (program === 'head') {
    const count = /(?:^| )(?:-n ?|--lines[= ]|-)(\d+)(?: |$)/.exec(args.join(' '))?.[1];
    return count ? [1, Number(count)] : args.some((arg) => arg.startsWith('-')) ? undefined : [1, 10];
  }
  if (program !== 'sed' || !args.includes('-n')) return undefined;
  const [, start, end] = /^(\d+)(?:,(\d+))?p$/.exec(sedParts(args).scripts.join(';')) ?? [];
  return start ? [Number(start), Number(end ?? start)] : undefined;
}

function filesRead(command: SimpleCommand): string[] {
  const { program, args, input } = command;
  const named = (files: string[]): string[] => (files.length === 0 && input ? [input] : files);
  if (PRINTERS.test(program)) return named(operands(args, program === 'nl' ? /^-[bnsw]$/ : undefined));
  if (program === 'head' || program === 'tail') return named(operands(args, /^(?:-[nc]|--lines|--bytes)$/));
  if (program !== 'sed') return [];
  const { files, inPlace } = sedParts(args);
  return inPlace ? [] : named(files);
}

function sendsToFile(command: SimpleCommand): boolean {
  return command.outputs.some(({ stream }) => stream === 'stdout');
}

function readsOf(command: SimpleCommand, next: SimpleCommand | undefined): ShellRead[] {
  if (sendsToFile(command)) return [];
  const filter = next?.piped ? next : undefined;
  const printsAll = PRINTERS.test(command.program);
  const lines = printsAll ? filter && linesOf(filter) : filter ? undefined : linesOf(command);
  return filesRead(command).map((path) => ({
    path: pathFrom(command.dir, path),
    whole: printsAll && !filter,
    ...(lines && { lines }),
  }));
}

function searchOf({ program, args, dir, piped }: SimpleCommand): ShellSearch | undefined {
  const found = (target: ShellSearch['target'], patterns: string[], paths: string[]): ShellSearch => ({
    program,
    target,
    pattern: patterns.join('|'),
    paths: (paths.length > 0 ? paths : ['.']).map((path) => pathFrom(dir, path)),
  });
  if (program === 'find') {
    const options = args.findIndex((arg) => /^[-(!]/.test(arg));
    return found(
      'names',
      valuesOf(args, /^-i?(?:name|path|regex)$/),
      options < 0 ? args : args.slice(0, options),
    );
  }
  if (program === 'fd') {
    const rest = operands(args, /^-[etEd]$/);
    return found('names', rest.slice(0, 1), rest.slice(1));
  }
  const isGitGrep = program === 'git' && operands(args, /^-[Cc]$/)[0] === 'grep';
  if (!isGitGrep && !/^(?:[ef]?grep|rg|ag|ack)$/.test(program)) return undefined;
  const own = isGitGrep ? args.slice(args.indexOf('grep') + 1) : args;
  const rest = operands(own, GREP_VALUES);
  if (own.includes('--files')) return found('names', valuesOf(own, /^(?:-g|--glob)$/), rest);
  const given = valuesOf(own, /^(?:-[A-Za-z]*e|--regexp)$/);
  const patterns = given.length > 0 ? given : rest.splice(0, 1);
  return piped && rest.length === 0 ? undefined : found('content', patterns, rest);
}

function filesWritten({ program, args, outputs, dir }: SimpleCommand, inPlace: boolean): string[] {
  const paths = outputs.filter(({ append }) => append === inPlace).map(({ path }) => path);
  if (program === 'tee' && args.some((arg) => /^(?:-a|--append)$/.test(arg)) === inPlace)
    paths.push(...operands(args));
  if (!inPlace && (program === 'cp' || program === 'mv')) paths.push(...operands(args).slice(1).slice(-1));
  if (inPlace && program === 'sed' && sedParts(args).inPlace) paths.push(...sedParts(args).files);
  return paths.filter((path) => !path.startsWith('/dev/')).map((path) => pathFrom(dir, path));
}

/** What a Bash command line does, as far as its words tell. */
export function classifyShell(text: string): ShellCall {
  const { commands, dynamic } = parseCommandLine(text);
  const readsByCommand = commands.map((command, at) => readsOf(command, commands[at + 1]));
  const searchByCommand = commands.map(searchOf);
  const reads = readsByCommand.flat();
  const searches = searchByCommand.filter((search) => search !== undefined);
  const isFilter = ({ piped, program }: SimpleCommand): boolean => piped && FILTERS.test(program);
  const onlyLooks = commands.every(
    (command, at) =>
      readsByCommand[at]!.length > 0 ||
      searchByCommand[at] ||
      isFilter(command) ||
      (/^(?:echo|true)$/.test(command.program) && !sendsToFile(command)),
  );
  const [first] = reads;
  const isPlainCat =
    commands.length === 1 &&
    commands[0]!.program === 'cat' &&
    commands[0]!.args.every((arg) => /^(?:-n|--|[^-][^*?[{]*)$/.test(arg) && !/^[*?[{]/.test(arg));
  return {
    commands,
    dynamic,
    kind: onlyLooks && searches.length > 0 ? 'search' : onlyLooks && first ? 'read' : 'other',
    ...(isPlainCat && !dynamic && reads.length === 1 && { wholeFile: first!.path }),
    reads,
    searches,
    filtered: commands.some((command) => isFilter(command) || sendsToFile(command)),
    overwrites: commands.flatMap((command) => filesWritten(command, false)),
    edits: commands.flatMap((command) => filesWritten(command, true)),
  };
}
