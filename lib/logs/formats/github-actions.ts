import { raise, type Format, type Line } from '../line.ts';

/** `gh run view --log` puts the job, the step and the time before each line. */
const CLI_PREFIX = /^([^\t]+\t[^\t]+\t)\d{4}-\d\d-\d\dT[\d:.]+Z(?: |$)/;
const STEP_START = /(?:^|\t)(?:##\[group\]Run |Post job cleanup\.$|Cleaning up orphan processes$)/;
const ERROR = /(?:^|\t)##\[error\]/;

function stepsOf(lines: readonly Line[]): Line[][] {
  const steps: Line[][] = [[]];
  for (const line of lines) {
    if (STEP_START.test(line.text)) steps.push([]);
    steps.at(-1)!.push(line);
  }
  return steps;
}

/** A step opens with its script and its environment, in which a word of trouble reports nothing. */
function rankScript(step: Line[], failed: boolean): void {
  if (!step[0]?.text.includes('##[group]Run ')) return;
  const script = step.slice(0, step.findIndex(({ text }) => text === '##[endgroup]') + 1);
  const commands = script.findIndex(({ text }) => /^(?:shell: |with:$|env:$)/.test(text));
  for (const line of script) line.role = 'noise';
  if (!failed) return;
  raise(step[0], 72);
  // The less a step printed, the more its script has to explain.
  const value = step.length - script.length < 8 ? 56 : 30;
  script
    .slice(commands === 2 ? 2 : 1, Math.max(0, commands))
    .forEach((line, at) => raise(line, value * 0.97 ** at));
}

export const githubActions: Format = {
  roles: {
    noise: /^##\[(?:endgroup|debug)\]|^\[command\]\S*\bgit(?:\.exe"?)? /,
    verdict: /##\[error\](?:Process completed with exit code|The (?:operation was canceled|job .* exceeded))/,
    warning: /^##\[warning\]/,
    error: /##\[error\]/,
  },

  unwrap: (text) =>
    text.includes('\t')
      ? text.replace(CLI_PREFIX, /##\[(?:group\]Run |error\]Process)/.test(text) ? '$1' : '')
      : text,

  focus(lines) {
    const steps = stepsOf(lines);
    const failed = steps.map((step) => step.some(({ text }) => ERROR.test(text)));
    const anyFailed = failed.includes(true);
    steps.forEach((step, at) => {
      rankScript(step, failed[at]!);
      const isCleanup = at > 0 && !step[0]!.text.includes('##[group]');
      const weight = failed[at] ? 1 : isCleanup ? 0.2 : anyFailed ? 0.42 : 1;
      for (const line of step) {
        line.weight = weight;
        if (line.text.startsWith('Complete job name: ')) raise(line, 50);
      }
    });
  },
};
