import type { SimpleCommand } from '../host/shell-syntax.ts';
import { classifyShell } from '../host/shell.ts';

const LOG_FILE = /(?:\.log(?:[.-][\d-]+|\.txt)?|(?:^|[\\/])nohup\.out)$/i;
/** A log that a test compares with is data, and the agent needs it exact. */
const TEST_DATA = /(?:^|[\\/])(?:(?:__)?fixtures?(?:__)?|test_?data|golden|(?:__)?snapshots(?:__)?)[\\/]/i;

export function isLogFile(path: string): boolean {
  return LOG_FILE.test(path) && !TEST_DATA.test(path);
}

const TASK = String.raw`(?:[\w@/.-]*:)?(?:tests?|build|lint|check|typecheck|type-check|compile|ci|e2e|install|verify|spec)(?:[:_-][\w:-]+)?`;

/** Matched against a command's program and its arguments that are no options. */
const WRITES_LOG = new RegExp(
  `^(?:${[
    'pytest|py\\.test|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|bats|prove|ctest',
    'tsc|vue-tsc|eslint|mypy|pyright|pylint|flake8|rubocop|webpack|ninja|msbuild|xcodebuild',
    `(?:npm|pnpm|yarn|bun|deno|turbo|nx|lerna|composer|mise|just|task|rake)(?: run| task)? (?:${TASK}|i|add|t|update)`,
    `(?:make|gmake)(?: (?:\\d+|\\w+=\\S*|all|clean|${TASK}))*$`,
    'yarn$|bundle$',
    '(?:go|cargo|dotnet|swift|mix|bazel|zig|flutter|dart|meson|sbt) (?:test|build|vet|check|clippy|nextest|install|compile|restore)',
    '(?:mvnw?|gradlew?)(?: clean)? (?:[\\w:-]*:)?(?:test|build|check|install|package|verify|compile|assemble)\\w*',
    '(?:pip3?|uv pip|poetry|pipenv|bundle|gem|apt|apt-get|brew|conda|mamba|micromamba) install',
    '(?:docker|podman)(?: buildx| compose)? build',
    '(?:playwright|manage\\.py|rails) test|(?:vite|next|astro|nuxt|ng) build|(?:ruff|biome) check',
    'uv sync|(?:golangci-lint|pre-commit) run',
  ].join('|')})(?: |$)`,
);

const RUNNER =
  /^(?:npx|bunx|uvx|(?:pnpm|yarn|npm|bundle) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm|hatch) run|python[\d.]*) /;
/** With these the output is data, or holds what the agent asked to see. */
const WANTS_DATA =
  /^(?:--?(?:json|list\w*|list-\w+|help|dry-run|just-print|collect-only|co|cov(?:erage)?|cover|bench\w*|diff|show-?[Cc]onfig|print-config|fixtures|nocapture|no-capture|capture|durations|explain\w*|traceResolution)(?:=|$)|-[hs]$|(?:.*=)?(?:json|xml|sarif|junit)$)/;
const SILENT = /^(?:echo|export|set|unset|source|\.|true|:|mkdir|rm|touch|sleep)$/;

function writesLog({ program, args }: SimpleCommand): boolean {
  if (args.some((arg) => WANTS_DATA.test(arg))) return false;
  if (program === 'gh') return args[0] === 'run' && args.some((arg) => /^--log(?:-failed)?$/.test(arg));
  if (program === 'cmake') return args.includes('--build');
  if (program === 'node') return args.includes('--test');
  if (/make$/.test(program) && args.some((arg) => /^-[np]+$/.test(arg))) return false;
  const words = args.filter(
    (arg, at) =>
      !arg.startsWith('-') &&
      !/^(?:-C|-F|--filter|--prefix|--cwd|--dir|--workspace)$/.test(args[at - 1] ?? ''),
  );
  const line = [program, ...words].join(' ').replace(RUNNER, '');
  return WRITES_LOG.test(line) || WRITES_LOG.test(line.replace(/^(?:pnpm|yarn|bun) /, ''));
}

/** True when all that a line prints is the unfiltered log of a build, a test or an install. */
export function printsLog(line: string): boolean {
  const { commands, filtered } = classifyShell(line);
  const isQuiet = ({ program, piped }: SimpleCommand): boolean =>
    piped ? program === 'tee' : SILENT.test(program);
  const loud = commands.filter((command) => !isQuiet(command));
  return !filtered && loud.length > 0 && loud.every((command) => !command.piped && writesLog(command));
}

/** The log file that a line prints whole. */
export function printedLogFile(line: string): string | undefined {
  const { wholeFile } = classifyShell(line);
  return wholeFile && isLogFile(wholeFile) ? wholeFile : undefined;
}
