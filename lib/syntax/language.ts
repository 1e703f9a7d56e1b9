import type { Grammar } from './grammar.ts';

interface Language {
  name: string;
  extensions: string[];
  /** Absent for Markdown, which is read without tree-sitter. */
  load?: () => Promise<{ default: Grammar }>;
}

export const LANGUAGES: Language[] = [
  { name: 'python', extensions: ['py', 'pyi', 'pyw'], load: () => import('./languages/python.ts') },
  { name: 'typescript', extensions: ['ts', 'mts', 'cts'], load: () => import('./languages/typescript.ts') },
  { name: 'typescript', extensions: ['tsx'], load: () => import('./languages/tsx.ts') },
  {
    name: 'javascript',
    extensions: ['js', 'jsx', 'mjs', 'cjs'],
    load: () => import('./languages/javascript.ts'),
  },
  { name: 'go', extensions: ['go'], load: () => import('./languages/go.ts') },
  { name: 'rust', extensions: ['rs'], load: () => import('./languages/rust.ts') },
  { name: 'java', extensions: ['java'], load: () => import('./languages/java.ts') },
  { name: 'php', extensions: ['php'], load: () => import('./languages/php.ts') },
  { name: 'ruby', extensions: ['rb'], load: () => import('./languages/ruby.ts') },
  { name: 'c', extensions: ['c'], load: () => import('./languages/c.ts') },
  // A .h file may hold either language, and the C++ grammar reads both.
  {
    name: 'cpp',
    extensions: ['h', 'cc', 'cpp', 'cxx', 'hh', 'hpp', 'hxx'],
    load: () => import('./languages/cpp.ts'),
  },
  { name: 'csharp', extensions: ['cs'], load: () => import('./languages/csharp.ts') },
  { name: 'markdown', extensions: ['md', 'mdx', 'markdown'] },
];

function entryOf(path: string): Language | undefined {
  const dot = path.lastIndexOf('.');
  const extension = dot < 0 ? '' : path.slice(dot + 1).toLowerCase();
  return LANGUAGES.find(({ extensions }) => extensions.includes(extension));
}

export function languageOf(path: string): string | undefined {
  return entryOf(path)?.name;
}

export function isCode(path: string): boolean {
  return entryOf(path)?.load !== undefined;
}

export async function grammarOf(path: string): Promise<Grammar | undefined> {
  return (await entryOf(path)?.load?.())?.default;
}
