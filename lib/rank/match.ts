import type { IndexedFile } from '../index/reader.ts';
import { lowerBound, type FileRecord } from '../index/record.ts';
import { Field } from '../index/words.ts';
import { FIELD_WEIGHTS, saturated } from './bm25.ts';
import { weightOf, type Term } from './terms.ts';

/** A term in one file. */
export interface Hit {
  term: Term;
  /** The term's position in the search. */
  order: number;
  /** By field: lines, symbols or path places. */
  places: (Uint16Array | undefined)[];
  /** By field: importance times rarity times how well the count matches. */
  scores: number[];
}

/** How one file matches the prompt. */
export interface Match {
  file: IndexedFile;
  record: FileRecord;
  hits: Hit[];
  /** BM25 over all fields. */
  score: number;
}

export function matchFile(
  file: IndexedFile,
  record: FileRecord,
  terms: readonly Term[],
  averageLength: number,
): Match {
  const { keys } = record;
  const length = record.places.length / averageLength;
  const match: Match = { file, record, hits: [], score: 0 };
  for (let order = 0; order < terms.length; order++) {
    const term = terms[order]!;
    let at = lowerBound(keys, term.term);
    if (!(keys[at]! <= term.term + Field.path)) continue;
    const places: Hit['places'] = [undefined, undefined, undefined, undefined];
    for (; keys[at]! <= term.term + Field.path; at++) places[keys[at]! - term.term] = record.placesAt(at);
    if (places[Field.name] && term.definition !== undefined)
      places[Field.definition] = record.placesOf(term.definition);

    const scores = [0, 0, 0, 0];
    for (let field = 0; field < 4; field++) {
      if (!places[field]) continue;
      scores[field] = term.importance * term.rarity[field]! * saturated(places[field]!.length, field, length);
      match.score += scores[field]! * FIELD_WEIGHTS[field]!;
    }
    match.hits.push({ term, order, places, scores });
  }
  return match;
}

/** The sum of one field's scores, over the terms that pass a test. */
export function fieldScore({ hits }: Match, field: number, counts?: (term: Term) => boolean): number {
  let sum = 0;
  for (let at = 0; at < hits.length; at++)
    if (!counts || counts(hits[at]!.term)) sum += hits[at]!.scores[field]!;
  return sum;
}

export function totalWeight(terms: readonly Term[]): number {
  return terms.reduce((sum, term) => sum + weightOf(term), 0);
}
