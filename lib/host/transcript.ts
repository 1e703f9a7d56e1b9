import { isHostMessage } from './events.ts';
import { readRecords, type Cursor } from './transcript-lines.ts';

export const MAIN_AGENT = 'main';

export interface Usage {
  input: number;
  output: number;
  cacheRead: number;
  /** Both tiers together. */
  cacheWrite: number;
  /** The part of `cacheWrite` that is kept for an hour, not for five minutes. */
  cacheWrite1h: number;
}

interface Place {
  /** Milliseconds since 1970. */
  at: number;
  /** `main`, or a subagent's id. */
  agent: string;
  cwd: string;
  branch: string;
}

type Happening =
  /** Comes once for each content block of a reply. The record with the most output is the final one. */
  | { kind: 'request'; id: string; model: string; usage: Usage }
  | { kind: 'prompt'; id: string; text: string }
  | { kind: 'answer'; text: string }
  | { kind: 'call'; id: string; request: string; tool: string; input: Record<string, unknown> }
  /** `text` is what the model got. `response` is the tool's own object, which subagents' files lack. */
  | { kind: 'result'; id: string; text: string; failed: boolean; response: unknown }
  | { kind: 'compaction' }
  | { kind: 'summary'; text: string };

export type Step = Place & Happening;
export type StepOf<Kind extends Step['kind']> = Extract<Step, { kind: Kind }>;

// A schema library would halve the reading speed, so fields are taken one by one.
type Fields = Record<string, unknown>;
export const fieldsOf = (value: unknown): Fields =>
  value && typeof value === 'object' ? (value as Fields) : {};
export const stringOf = (value: unknown): string => (typeof value === 'string' ? value : '');
export const countOf = (value: unknown): number =>
  typeof value === 'number' && value > 0 && value < Infinity ? value : 0;
export const listOf = (value: unknown): Fields[] => (Array.isArray(value) ? value.map(fieldsOf) : []);

export function contextTokens(usage: Usage): number {
  return usage.input + usage.cacheRead + usage.cacheWrite;
}

function textOf(content: unknown): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .flatMap(({ text }) => stringOf(text) || [])
    .join('\n');
}

function usageOf(usage: Fields): Usage {
  const tiers = fieldsOf(usage.cache_creation);
  const cacheWrite1h = countOf(tiers.ephemeral_1h_input_tokens);
  const cacheWrite =
    countOf(usage.cache_creation_input_tokens) || cacheWrite1h + countOf(tiers.ephemeral_5m_input_tokens);
  return {
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite,
    cacheWrite1h: Math.min(cacheWrite1h, cacheWrite),
  };
}

function fromAssistant(entry: Fields): Happening[] {
  const message = fieldsOf(entry.message);
  const request = stringOf(message.id ?? entry.requestId ?? entry.uuid);
  const usage = usageOf(fieldsOf(message.usage));
  // Fast mode has prices of its own, so it must not pass for the plain model.
  const model =
    (stringOf(message.model) || 'unknown') + (fieldsOf(message.usage).speed === 'fast' ? '-fast' : '');
  if (model === '<synthetic>') return [];
  const happenings: Happening[] =
    contextTokens(usage) + usage.output > 0 ? [{ kind: 'request', id: request, model, usage }] : [];
  for (const { type, id, name, input, text } of listOf(message.content)) {
    if (type === 'tool_use')
      happenings.push({
        kind: 'call',
        id: stringOf(id),
        request,
        tool: stringOf(name),
        input: fieldsOf(input),
      });
    else if (stringOf(text).trim()) happenings.push({ kind: 'answer', text: stringOf(text) });
  }
  return happenings;
}

/** What the user typed, without the notes that the client and editors put before it. */
function promptOf(content: unknown): string {
  const blocks = typeof content === 'string' ? [content] : listOf(content).map(({ text }) => stringOf(text));
  const [, name, args] =
    /^<command-message>.{0,200}\s*<command-name>(.{1,200})<\/command-name>\s*(?:<command-args>([\s\S]*)<\/command-args>)?/.exec(
      blocks[0] ?? '',
    ) ?? [];
  if (name) return `${name} ${args ?? ''}`.trim();
  return blocks.filter((text) => text && !isHostMessage(text) && !text.startsWith('<ide_')).join('\n');
}

function fromUser(entry: Fields): Happening[] {
  const { content } = fieldsOf(entry.message);
  const results = listOf(content).filter(({ type }) => type === 'tool_result');
  if (results.length > 0) {
    return results.map((block) => ({
      kind: 'result',
      id: stringOf(block.tool_use_id),
      text: textOf(block.content),
      failed: block.is_error === true,
      response: results.length === 1 ? entry.toolUseResult : undefined,
    }));
  }
  if (entry.isCompactSummary) return [{ kind: 'summary', text: textOf(content) }];
  const text = entry.isMeta ? '' : promptOf(content);
  return text ? [{ kind: 'prompt', id: stringOf(entry.uuid), text }] : [];
}

function happeningsOf(entry: Fields): Happening[] {
  if (entry.type === 'assistant') return fromAssistant(entry);
  if (entry.type === 'user') return fromUser(entry);
  return entry.subtype === 'compact_boundary' ? [{ kind: 'compaction' }] : [];
}

/** The steps of one transcript file from the cursor on. Entries of unknown kinds are skipped. */
export function* readSteps(path: string, cursor: Cursor = { offset: 0 }, end?: number): Generator<Step> {
  let at = 0;
  for (const record of readRecords(path, cursor, end)) {
    const outer = fieldsOf(record);
    // Some client versions wrap a subagent's entries in progress entries of its parent.
    const data = fieldsOf(outer.data);
    const entry = data.type === 'agent_progress' ? fieldsOf(data.message) : outer;
    const happenings = happeningsOf(entry);
    if (happenings.length === 0) continue;
    at = Date.parse(stringOf(entry.timestamp ?? outer.timestamp)) || at;
    const isSide = entry !== outer || outer.isSidechain === true;
    const agent = isSide
      ? stringOf(data.agentId ?? outer.agentId ?? outer.parentToolUseID) || 'side'
      : MAIN_AGENT;
    const place = { at, agent, cwd: stringOf(outer.cwd), branch: stringOf(outer.gitBranch) };
    for (const happening of happenings) yield Object.assign(happening, place);
  }
}
