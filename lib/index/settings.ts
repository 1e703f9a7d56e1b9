import ignore from 'ignore';
import * as v from 'valibot';
import type { Environment } from '../repo/home.ts';
import type { Repo } from '../repo/root.ts';
import { loadSettings, setting } from '../repo/settings.ts';
import { hiddenPaths } from '../repo/tree.ts';

export const indexSettings = {
  name: 'index',
  schema: v.object({
    enabled: setting(v.boolean(), true, 'Refresh the index in the background.'),
    exclude: setting(v.array(v.string()), [], 'Paths to leave out of the index, written as in .gitignore.'),
  }),
};

export function leftOutPaths(repo: Repo, env: Environment): (path: string) => boolean {
  const isHidden = hiddenPaths(repo, env);
  const { exclude } = loadSettings(repo.root, env).of(indexSettings);
  const excluded = ignore({ allowRelativePaths: true }).add(exclude);
  return exclude.length === 0 ? isHidden : (path) => isHidden(path) || excluded.ignores(path);
}
