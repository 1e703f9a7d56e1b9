import { either, ROLES, type Format, type Role } from './line.ts';

/** A quick first test: nearly every line that reports trouble has one of these. */
export const TROUBLE =
  /err|fail|fatal|panic|exception|warn|crit|severe|abort|denied|refused|cannot|can't|could not|couldn't|unable|not (?:found|ok)|no such|undefined|time[d ]*out|killed|segm|traceback|caused by|assert|exit|out of memory|emerg|[✕✖✗✘×❌●]/i;

export const LOCATION =
  /[\w@+-]\.[A-Za-z]\w{0,7}(?::\d+|\(\d+[,)]|:\[\d+|"?,? (?:on )?line \d+)|:\d+:\d+(?::|\)|$)(?<!\d\d:\d\d:\d\d:?)/;

/** A log level at the start of a record, after at most a few fields such as thread and host. */
function level(names: string): RegExp {
  const lower = names.toLowerCase();
  return new RegExp(
    String.raw`^\s{0,2}(?:[^\s]{0,60}[\d\]:|)-]\s{1,3}){0,4}[[<(]?(?:${names})\b(?![-./])|\b(?:level|lvl|severity)"?[=:] ?"?(?:${names}|${lower})\b|^(?:\S{1,40} ){0,2}\[(?:\w+:)?(?:${lower})\]`,
  );
}

/** The line starts a record of its own, so it does not continue the one above. */
export const RECORD = level('TRACE|DEBUG|INFO|NOTICE|WARN|WARNING|ERROR|FATAL|CRITICAL|SEVERE');

const FRAME = either(
  /^\s+at .*(?:\)|:\d+)(?: \{| ~?\[.*\])?$/,
  /^\s+(?:async |new )?[\w.$<>]+ \(\S+:\d+:\d+\)$/,
  /^\s*File ".*", line \d+/,
  /^\s*#\d+ +(?:0x[\da-f]+ in |\S+\(\d+\): )/,
  /^\s*(?:from|#) \S+:\d+:in /,
);

export const OTHER_CODE =
  /node_modules|site-packages|dist-packages|\bnode:|<anonymous>\)|<frozen |\/lib\/python\d|\/usr\/(?:lib|share|include)|\/(?:vendor|gems)\/|libc[._]/;

/** What holds for tools in general. The formats refine it, and it must do well without them. */
const CORE: Required<Format>['roles'] = {
  noise: either(
    /^\s*(?:\[[ \d./%]+\] )?(?:Download(?:ing|ed)|Compiling|Checking|Building|Collecting|Fetching|Unpacking|Extracting|Resolving|Receiving|Updating|Installing|Setting up|Preparing to|Selecting previously|Requirement already|Using cached|Get:\d+|Hit:\d+|remote: (?:Count|Compress|Enumerat)ing)\b(?!.*(?:\bfailed|\b[Ee]rror:|FAILED|ERROR))/,
    /[━█▒░#=]{8}.{0,40}\d(?:%| ?[kKMG]i?B)|\d%.{0,3}[━█▒░#=]{4}/,
    /^[A-Za-z\d+/]{60,}={0,2}$/,
    /\ufffd.{0,20}\ufffd.{0,20}\ufffd/,
  ),
  pass: either(
    /^\s*(?:[✓✔√○↓]|(?:--- )?(?:PASS|SKIP)(?:ED)?\b|ok\s+\S|\[\s*(?:OK|RUN|PASS|PASSED|SKIPPED)\s*\]|# Subtest:|Start +\d+:)/,
    /(?:\.\.\. ?| - )(?:ok|OK|yes|no|done|found|ignored|skipped|Success)\b.{0,60}$/,
    /\s(?:PASSED|SKIPPED|XFAIL|XPASS)\b|\.{3} +Passed\b/,
    /^[\w/.-]* ?[.sx]{4,} *(?:\[ *\d+%\])?$/,
  ),
  verdict: either(
    /\b[Ee]xit(?:ed|ing)?(?: with)?(?: (?:error|non-zero))?[ _-](?:[Cc]ode|[Ss]tatus|value)[:=]? ?['"(]?-?[1-9]/,
    /\b(?:exited with|failed with (?:code|status):?|non-zero (?:exit )?(?:code|status):?) \(?[1-9]/,
    /\*\*\* .*(?:Error \d+|Stop\.)$|\berrors occurred\b|\bdue to (?:\d+ )?previous errors?/,
    /\b(?:BUILD|Build|Job|Command|Result:) (?:FAIL(?:ED|URE)?|failed)\b/,
    /(?:^|\s)(?:Killed|Aborted|Segmentation fault|Bus error)(?: \(core dumped\)|\s{3}|$)/,
  ),
  summary: either(
    /(?:^|[\s(])[1-9]\d* (?:(?:tests?|specs?|suites?|checks?|files?|examples?) )?(?:failed|failing|failures?|errors?|problems?|offenses?)(?:$|[,;.)]| (?:[|(=\d]|in |out of|and |generated|found|detected))/,
    /\b(?:[Ff]ailures|[Ff]ailed|[Ee]rrors)(?:=|: +)[1-9]\d*(?:$|[,)]|\.$)/,
    /^[#ℹ] fail [1-9]/,
  ),
  tally: either(
    /\b\d+ (?:(?:tests?|specs?) )?(?:passed|passing)\b|\b0 (?:failures|failed|errors)\b/,
    /^Ran \d+ tests?|^OK(?: \(|$)|\bBUILD SUCCESS|^[#ℹ] (?:tests|pass) \d/,
  ),
  heading: either(
    /^\s*(?:--- )?FAIL(?:ED)?:?\s+\S/,
    /^\s*(?:not ok\b(?!.*# TODO)|[✕✖✗✘×❌] *\S|\[\s*FAIL(?:ED)?\s*\]|#? *Failed test\b)/,
    /^\s{0,6}\d{1,3}\) \S/,
    /^ERROR: \w+ \([\w.]+\)/,
    /(?:\s|\.{3})(?:FAILED|FAIL)(?:$|\s+[[(\d])|\*\*\*(?:Failed|Exception|Timeout)|\(Failed\)$|\.{3} ?[Ff]ailed$/,
  ),
  library: new RegExp(`^(?=.*(?:${OTHER_CODE.source}))(?:${FRAME.source})`),
  frame: FRAME,
  routine: level('TRACE|DEBUG|INFO|NOTICE'),
  detail: either(
    /^[\s#]*(?:[Ee]xpected|[Rr]eceived|[Aa]ctual|[Gg]ot|[Ww]ant(?:ed)?|left|right|[Rr]eason|[Cc]ause)\b[^:]{0,20}:/,
    /^\s*(?:> ?\d+ ?\||--> \S+:\d)/,
    // What a formatter or a check for a clean tree objects to.
    /^(?:diff --git |Diff in |[Ww]ould reformat|\s+modified: {2})/,
  ),
  warning: either(
    level('WARN|WARNING'),
    /\d {2,}warning {2}/,
    /^(?:(?!\b[Ee]rror\b).){0,200}?\b\w*(?:[Ww]arning|WARNING|warn)(?:\[[\w-]*\]| [A-Z]+\d+)?[:\]]/,
  ),
  error: either(
    level('ERROR|ERR|FATAL|CRITICAL|CRIT|SEVERE|PANIC|EMERG|ALERT'),
    /(?:^|[\s:[(=])(?:[Ee]rror|ERROR|[Ff]atal|FATAL|panic|FAILURE|FAILED|Failure(?:\/Error)?)(?: ?\[[\w-]+\]| [A-Z]+\d+)?(?::|\]|!)/,
    /^\s*(?:\w+ )?(?:[Ee]rror|ERR!?) (?:[A-Z]|at |in |while )/,
    /[a-z](?:Error|Exception|Failure|Fault)(?: \[\w+\])?(?::(?:\s|$)|$)(?<!\b(?:except|raise|class|throws) .{0,80})/,
    /^\s*(?:Traceback \(most recent|Caused by\b|Exception\b|Unhandled |Uncaught |Assertion .*failed|Failed asserting)/,
    /\b(?:panicked at|undefined reference|command not found|[Oo]ut of memory|No space left|DATA RACE|[Aa]ssertion failed)/,
    /^\s*(?:\w+: )?(?:Failed to|Unable to|Cannot|Could not|Couldn't) \w/,
    /\d {2,}error {2}|\bERR_[A-Z_]{4,}|^[EF]\d{4} \d\d:\d\d|HTTP\/[\d.]+" 5\d\d /,
  ),
  mention: either(
    /^\S+\.\w+:\d+(?::\d+)?: \S/,
    /(?<![\w/.-])(?:[Ee]rrors?|ERRORS?|[Ff]ail(?:ed|ures?|ing|s)?|FAIL\w*|[Ff]atal|[Ee]xception|denied|refused|[Tt]imed out|not found|[Nn]o such file|[Cc]annot|[Cc]ould not|[Uu]nable to|[Ii]nvalid|[Uu]nexpected|mismatch|[Aa]borted|[Cc]rashed|[Ff]orbidden|[Uu]nauthorized|E(?:NOENT|ACCES|CONN[A-Z]+|TIMEDOUT))(?![\w/-]|\.\w)/,
  ),
};

/** Rules read no further into a line, which also bounds what a hostile one can cost. */
const READ_CHARS = 500;

/** The label that a runner of several tasks puts before each line, as in `web-1  | `, `api:test: ` or `npm error `. */
const TASK_LABEL =
  /^(?:[A-Za-z][\w.-]{1,40} +\| |[\w@/.-]{2,60}[: ](?:test|build|lint|typecheck)[\w:-]{0,20}: |#\d+ \d+\.\d+ |npm (?:error|ERR!) (?=.))/;

export function withoutTaskLabel(text: string): string {
  return text.replace(TASK_LABEL, '');
}

/**
 * V8 compiles a pattern twice, for its interpreter and then to machine code, unless the first text is this long.
 * Compiling the rules is most of the work on a short log.
 */
const LONG_TEXT = '! '.repeat(500);

/** Tells each line's role: by the formats' rules first, then by the general ones. */
export function roleReader(formats: readonly Format[]): (text: string) => Role {
  const rules = [
    ...ROLES.flatMap((role) => {
      const patterns = formats.flatMap(({ roles }) => roles?.[role] ?? []);
      return patterns.length > 0 ? [{ role, pattern: either(...patterns) }] : [];
    }),
    ...ROLES.map((role) => ({ role, pattern: CORE[role]! })),
  ];
  for (const { pattern } of rules) pattern.test(LONG_TEXT);
  return (text) => {
    const start = withoutTaskLabel(text.slice(0, READ_CHARS));
    return start ? (rules.find(({ pattern }) => pattern.test(start))?.role ?? 'plain') : 'blank';
  };
}
