import { inline } from '../../lib/host/block.ts';
import { Failure } from '../../lib/repo/failure.ts';
import { definitionsOf, similarTo, type Entry, type Sources } from '../../lib/views/lookup/definitions.ts';
import { readOrFail } from '../../lib/views/source.ts';
import type { Terminal } from './command.ts';
import { currentSituation, isCompared } from './current.ts';
import { refreshedSituation } from './indexed.ts';

const SUGGESTIONS = 5;

interface Found {
  sources: Sources;
  entries: Entry[];
}

/** The definitions of a symbol. One that the index lacks may just have been written, so a miss waits for a refresh. */
export async function lookUp(terminal: Terminal, symbol: string, file?: string): Promise<Found> {
  async function within(sources: Sources): Promise<Found> {
    const path = file && readOrFail(sources.tree, file, terminal.cwd).path;
    return { sources, entries: await definitionsOf(symbol.trim(), sources, path) };
  }
  const situation = await currentSituation(terminal);
  const found = await within(situation);
  const isFinal = found.entries.length > 0 || terminal.session || isCompared(situation);
  return isFinal ? found : within(await refreshedSituation(terminal));
}

/** As `lookUp`, with an error that suggests other names when there is no definition. */
export async function lookUpOrFail(terminal: Terminal, symbol: string, file?: string): Promise<Found> {
  const found = await lookUp(terminal, symbol, file);
  if (found.entries.length > 0) return found;
  const names = new Set((await similarTo(symbol, found.sources)).map(({ located }) => located.symbol));
  const similar = names.size > 0 ? ` Similar: ${[...names].slice(0, SUGGESTIONS).join(', ')}` : '';
  throw new Failure(inline(`No symbol is named "${symbol}"${file ? ` in ${file}` : ''}.${similar}`));
}
