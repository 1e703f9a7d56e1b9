import { globbyStream } from 'globby';
import { checkFileCount } from './skipping.ts';

const NEVER_ENTERED = ['.git', '.hg', '.svn', '.skimline', 'node_modules', '.venv', '.claude/worktrees'];

/** The files under a folder that its .gitignore files leave in. */
export async function walk(folder: string): Promise<string[]> {
  const paths: string[] = [];
  const ignore = NEVER_ENTERED.map((name) => `**/${name}/**`);
  const options = {
    cwd: folder,
    dot: true,
    gitignore: true,
    followSymbolicLinks: false,
    suppressErrors: true,
    ignore,
  };
  for await (const path of globbyStream('**', options)) checkFileCount(paths.push(String(path)));
  return paths;
}
