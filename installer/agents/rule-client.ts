import { join } from 'node:path';
import type { Client } from '../client.ts';
import { OWN_MARK, ownFile } from '../edit.ts';
import { COMMAND_GUIDE } from '../instructions.ts';

/** An editor that gets a rule file. Editors parse front matter in ways of their own, so it is given line by line. */
export function ruleClient(path: string, frontMatter: string[] = []): Pick<Client, 'scopes' | 'edits'> {
  const header = frontMatter.length > 0 ? ['---', ...frontMatter, '---', ''] : [];
  const text = [...header, `<!-- ${OWN_MARK} -->`, '', COMMAND_GUIDE, ''].join('\n');
  return { scopes: ['local', 'shared'], edits: ({ root }) => [ownFile(join(root, path), text, true)] };
}
