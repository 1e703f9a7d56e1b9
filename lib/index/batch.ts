import { decodeText } from '../repo/text.ts';
import { parseStructure } from '../syntax/parse.ts';
import { analyse } from './analyse.ts';
import { isSkippedText } from './skipping.ts';

export interface Job {
  path: string;
  bytes: Uint8Array;
  parse: boolean;
}

/** One record for each job; an empty one for a file that is skipped. */
export async function analyseBatch(jobs: readonly Job[]): Promise<Uint8Array[]> {
  const records: Uint8Array[] = [];
  for (const { path, bytes, parse } of jobs) {
    const text = decodeText(bytes);
    if (isSkippedText(path, text)) records.push(new Uint8Array());
    else records.push(analyse(path, text, parse ? await parseStructure(path, text) : undefined));
  }
  return records;
}
