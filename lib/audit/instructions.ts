import { posix } from 'node:path';
import { estimateTokens } from '../host/tokens.ts';
import { bodyOf, field, proseLines } from './markdown.ts';
import type { Snapshot } from './snapshot.ts';

export interface InstructionFile {
  path: string;
  text: string;
  tokens: number;
  /** Those that name a file, whether or not it exists. */
  imports: { path: string; written: string; line: number }[];
}

/** What one agent loads into every request. */
interface Instructions {
  agent: string;
  files: InstructionFile[];
}

interface Agent {
  name: string;
  loads: RegExp;
  /** For a folder of rules, of which only some load always. */
  isAlways?(path: string, text: string): boolean;
  imports?: boolean;
}

// Files in subfolders load only when the agent works there.
const AGENTS: Agent[] = [
  {
    name: 'Claude Code',
    loads: /^(?:(?:\.claude\/)?CLAUDE\.md|\.claude\/rules\/.*\.md)$/,
    isAlways: (path, text) => !path.includes('/rules/') || !field(text, 'paths'),
    imports: true,
  },
  { name: 'agents that read AGENTS.md', loads: /^AGENTS\.md$/ },
  { name: 'Gemini CLI', loads: /^GEMINI\.md$/, imports: true },
  { name: 'Copilot', loads: /^\.github\/copilot-instructions\.md$/ },
  {
    name: 'Cursor',
    loads: /^(?:\.cursorrules|\.cursor\/rules\/.*\.mdc)$/,
    isAlways: (path, text) => !path.endsWith('.mdc') || field(text, 'alwaysApply') === 'true',
  },
  {
    name: 'Windsurf',
    loads: /^(?:\.windsurfrules|\.windsurf\/rules\/.*\.md)$/,
    isAlways: (path, text) => !path.endsWith('.md') || field(text, 'trigger') === 'always_on',
  },
];

const MAX_IMPORT_DEPTH = 4;

function importsOf(path: string, text: string): InstructionFile['imports'] {
  return proseLines(text).flatMap((line, at) =>
    [...line.replace(/`[^`]*`/g, '').matchAll(/(?:^|\s)[*_]{0,2}@((?:[^\s\\#*]|\\ )+)/g)]
      .map((match) => match[1]!.replaceAll('\\ ', ' '))
      .filter((written) => !/^[~/]/.test(written))
      .map((written) => ({ written, path: posix.join(posix.dirname(path), written), line: at + 1 }))
      .filter((each) => !each.path.startsWith('../')),
  );
}

function filesOf(agent: Agent, snapshot: Snapshot): InstructionFile[] {
  const files = new Map<string, InstructionFile>();
  function load(given: string, depth: number): void {
    const path = snapshot.resolve(given);
    if (!path || files.has(path) || depth > MAX_IMPORT_DEPTH) return;
    const text = bodyOf(snapshot.read(path));
    const imports = agent.imports ? importsOf(path, text) : [];
    files.set(path, { path, text, tokens: estimateTokens(text), imports });
    for (const each of imports) load(each.path, depth + 1);
  }
  // A file at the root comes before a folder of rules.
  const roots = snapshot.paths
    .filter((path) => agent.loads.test(path))
    .sort((a, b) => Number(a.includes('/')) - Number(b.includes('/')));
  for (const path of roots) if (agent.isAlways?.(path, snapshot.read(path)) ?? true) load(path, 0);
  return [...files.values()];
}

/** By agent. One whose files another agent loads too is left out. */
export function instructionsOf(snapshot: Snapshot): Instructions[] {
  const seen = new Set<string>();
  return AGENTS.flatMap((agent) => {
    const files = filesOf(agent, snapshot);
    const isNew = files.some(({ path }) => !seen.has(path));
    for (const { path } of files) seen.add(path);
    return isNew ? { agent: agent.name, files } : [];
  });
}
