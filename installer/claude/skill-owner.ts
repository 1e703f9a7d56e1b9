import { join } from 'node:path';
import { readText } from '../../lib/repo/text.ts';
import { isOwnFile } from '../edit.ts';

/** A slash command takes this prefix where the user has one of the same name. */
export const PREFIX = 'skimline-';

export function skillPath(folder: string, name: string): string {
  return join(folder, 'skills', name, 'SKILL.md');
}

/** Whose /name is, going by the skills and commands in these folders of the client. The user's always wins. */
export function ownerOf(name: string, folders: string[]): 'user' | 'skimline' | undefined {
  const texts = folders
    .flatMap((folder) => [skillPath(folder, name), join(folder, 'commands', `${name}.md`)])
    .flatMap((path) => readText(path) ?? []);
  if (texts.length === 0) return undefined;
  return texts.every(isOwnFile) ? 'skimline' : 'user';
}
