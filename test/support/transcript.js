import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';

let count = 0;

/**
 * Writes a transcript where the client would, in the shape of its entries. Each entry is a second after the last.
 *
 *   const talk = transcript(repo).prompt('Fix the total').tool('Read', { file_path }, text).answer('Done.');
 *   talk.stop();
 */
export function transcript(repo, options = {}) {
  const { session = 'session-1', cwd = repo.root, model = 'claude-opus-4-6', agent } = options;
  const folder = join(repo.env.CLAUDE_CONFIG_DIR, 'projects', cwd.replace(/[^a-zA-Z0-9]/g, '-'));
  const path = join(folder, agent ? `${session}/subagents/agent-${agent}.jsonl` : `${session}.jsonl`);
  mkdirSync(dirname(path), { recursive: true });
  let at = options.at ?? Date.now() + 2000;

  const talk = {
    path,
    /** The fields that name this conversation in a hook's payload. */
    payload: { session_id: session, transcript_path: path, cwd },
    entry(fields) {
      const timestamp = new Date((at += 1000)).toISOString();
      const common = { cwd, gitBranch: 'main', isSidechain: !!agent, agentId: agent, uuid: `u-${++count}` };
      appendFileSync(path, `${JSON.stringify({ ...common, timestamp, ...fields })}\n`);
      return talk;
    },
    pause(minutes) {
      at += minutes * 60_000;
      return talk;
    },
    prompt: (content) => talk.entry({ type: 'user', message: { role: 'user', content } }),
    /** `usage` is in short: `{ read, write, hour, input, output }`. */
    request(content, { read = 0, write = 0, hour = 0, input = 0, output = 100 } = {}, id = `msg_${++count}`) {
      const usage = {
        input_tokens: input,
        output_tokens: output,
        cache_read_input_tokens: read,
        cache_creation_input_tokens: write + hour,
        cache_creation: { ephemeral_5m_input_tokens: write, ephemeral_1h_input_tokens: hour },
      };
      return talk.entry({ type: 'assistant', message: { id, model, role: 'assistant', content, usage } });
    },
    answer: (text, usage, id) => talk.request([{ type: 'text', text }], usage, id),
    tool(name, input, text = '', { id = `toolu_${++count}`, usage, failed, response } = {}) {
      const content = [{ type: 'tool_result', tool_use_id: id, content: text, is_error: failed }];
      talk.request([{ type: 'tool_use', id, name, input }], usage);
      return talk.entry({ type: 'user', message: { role: 'user', content }, toolUseResult: response });
    },
    /** A whole-file Read of what the repository holds now. */
    read(file, more) {
      const [filePath, content] = [repo.path(file), repo.read(file)];
      const lines = content.split('\n');
      const page = { filePath, content, startLine: 1, numLines: lines.length, totalLines: lines.length };
      const text = lines.map((line, place) => `${place + 1}\t${line}`).join('\n');
      return talk.tool('Read', { file_path: filePath }, text, {
        response: { type: 'text', file: page },
        ...more,
      });
    },
    /** An Edit of one line. The repository stays as it is. */
    edit(file, old_string, new_string, more) {
      const originalFile = repo.read(file);
      const line = originalFile.slice(0, originalFile.indexOf(old_string)).split('\n').length;
      const lines = [`-${old_string}`, ...new_string.split('\n').map((text) => `+${text}`)];
      const hunk = { oldStart: line, oldLines: 1, newStart: line, newLines: lines.length - 1, lines };
      const response = { originalFile, structuredPatch: [hunk] };
      return talk.tool('Edit', { file_path: repo.path(file), old_string, new_string }, 'Updated.', {
        response,
        ...more,
      });
    },
    compact: (summary = 'The work so far.') =>
      talk
        .entry({ type: 'system', subtype: 'compact_boundary' })
        .entry({ type: 'user', isCompactSummary: true, message: { role: 'user', content: summary } }),
    /** Runs the Stop hook. */
    stop(fields, env) {
      repo.hook('Stop', { ...talk.payload, ...fields }, { env: { SKIMLINE_INDEX: '0', ...env } });
      return talk;
    },
  };
  return talk;
}
