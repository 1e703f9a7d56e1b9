import { favourQuickStart, parseStructure } from '../syntax/parse.ts';
import { analyse } from './analyse.ts';

/** The record of a file that changed after it was indexed. */
export async function reanalyse(path: string, text: string): Promise<Uint8Array> {
  favourQuickStart();
  return analyse(path, text, await parseStructure(path, text));
}
