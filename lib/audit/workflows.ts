import { isMap, isScalar, isSeq, LineCounter, parseDocument } from 'yaml';
import { parseCommandLine } from '../host/shell-syntax.ts';
import { fieldsOf } from '../host/transcript.ts';
import type { Leak } from './rule.ts';
import type { Snapshot } from './snapshot.ts';

type Fields = Record<string, unknown>;

/** A job of a GitHub workflow that runs a coding agent. */
interface AgentJob {
  place: Pick<Leak, 'path' | 'line' | 'subject'>;
  name: string;
  workflow: Fields;
  job: Fields;
  /** The events that start the workflow, each with its filters. */
  triggers: Record<string, Fields>;
  steps: AgentStep[];
}

interface AgentStep {
  agent: string;
  line: number;
  step: Fields;
}

const ACTIONS: [RegExp, string][] = [
  [/^anthropics\/claude-code(?:-base)?-action[@/]/i, 'claude'],
  [/^openai\/codex-action@/i, 'codex'],
  [/^google-github-actions\/run-gemini-cli@/i, 'gemini'],
  [/^(?:sst|anomalyco)\/opencode\/github@/i, 'opencode'],
];

const PROGRAMS: [RegExp, string][] = [
  [/^(?:claude|@anthropic-ai\/claude-code\S*) (?:.* )?(?:-p|--print)(?: |$)/, 'claude'],
  [/^(?:codex|@openai\/codex\S*) (?:.* )?exec\b/, 'codex'],
  [/^(?:gemini|@google\/gemini-cli\S*) (?:.* )?(?:-p|--prompt|--yolo)\b/, 'gemini'],
  [/^opencode run\b/, 'opencode'],
  [/^aider (?:.* )?(?:-m|--message)\b/, 'aider'],
];

function agentOf({ uses, run }: Fields): string | undefined {
  if (typeof uses === 'string') return ACTIONS.find(([name]) => name.test(uses))?.[1];
  if (typeof run !== 'string') return undefined;
  const script = run.replace(/\$\{\{.*?\}\}/g, 'value').replaceAll('\\\n', ' ');
  const lines = parseCommandLine(script).commands.map(({ program, args }) =>
    [program, ...args]
      .join(' ')
      .replace(/\s+/g, ' ')
      .replace(/^(?:npx|bunx) (?:-y |--yes )?/, ''),
  );
  return PROGRAMS.find(([words]) => lines.some((line) => words.test(line)))?.[1];
}

function triggersOf(on: unknown): AgentJob['triggers'] {
  const entries =
    typeof on === 'string' || Array.isArray(on)
      ? [on].flat().map((name) => [name])
      : Object.entries(fieldsOf(on));
  return Object.fromEntries(entries.map(([name, filters]) => [String(name), fieldsOf(filters)]));
}

function jobsIn(path: string, text: string): AgentJob[] {
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter });
  const jobs = document.get('jobs');
  // GitHub does not run a workflow that it cannot parse.
  if (document.errors.length > 0 || !isMap(jobs)) return [];
  const workflow = fieldsOf(document.toJS({ maxAliasCount: -1 }));
  const lineOf = (node: unknown): number | undefined =>
    isMap(node) || isScalar(node) ? lineCounter.linePos(node.range![0]).line : undefined;
  return jobs.items.flatMap(({ key }) => {
    const name = String(key);
    const job = fieldsOf(fieldsOf(workflow.jobs)[name]);
    const [nodes, line] = [jobs.getIn([name, 'steps']), lineOf(key) ?? 1];
    const isOff = ({ if: condition }: Fields): boolean =>
      /^(?:\$\{\{ *)?false(?: *\}\})?$/.test(String(condition));
    const steps = (Array.isArray(job.steps) ? job.steps.map(fieldsOf) : []).flatMap((step, at) => {
      const agent = !isOff(job) && !isOff(step) && agentOf(step);
      return agent ? { agent, step, line: lineOf(isSeq(nodes) && nodes.items[at]) ?? line } : [];
    });
    const place = { path, line, subject: name };
    return steps.length > 0 ? { place, name, workflow, job, triggers: triggersOf(workflow.on), steps } : [];
  });
}

export function agentJobsOf(snapshot: Snapshot): AgentJob[] {
  return snapshot.paths
    .filter((path) => /^\.github\/workflows\/[^/]+\.ya?ml$/.test(path))
    .flatMap((path) =>
      /claude|codex|gemini|opencode|aider/i.test(snapshot.read(path))
        ? jobsIn(path, snapshot.read(path))
        : [],
    );
}

/** The events on which each push starts the workflow again. */
export function pushEvents({ triggers }: AgentJob): string[] {
  return Object.keys(triggers).filter((event) => {
    const filters = triggers[event]!;
    if (event === 'push') return !filters.tags || 'branches' in filters || 'branches-ignore' in filters;
    return (
      /^pull_request(?:_target)?$/.test(event) &&
      [filters.types ?? 'synchronize'].flat().includes('synchronize')
    );
  });
}
