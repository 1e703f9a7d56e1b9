import type { IndexedFile } from '../index/reader.ts';
import { lowerBound, type FileRecord } from '../index/record.ts';
import { Field } from '../index/words.ts';
import { FIELD_WEIGHTS, saturationOf } from './bm25.ts';
import type { Term } from './terms.ts';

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
  /** The hits on names that the file defines. */
  definitions: Hit[];
  /** BM25 by field, and over all fields. */
  byField: number[];
  score: number;
  /** The weight of the terms that it has, and of those from the title. */
  weight: number;
  titleWeight: number;
}

export function matchFile(
  file: IndexedFile,
  record: FileRecord,
  terms: readonly Term[],
  averageLength: number,
): Match {
  const { keys } = record;
  const saturations = FIELD_WEIGHTS.map((_, field) =>
    saturationOf(field, record.places.length / averageLength),
  );
  const match: Match = {
    file,
    record,
    hits: [],
    definitions: [],
    byField: [0, 0, 0, 0],
    score: 0,
    weight: 0,
    titleWeight: 0,
  };

  function add(hit: Hit, field: number, places: Uint16Array): void {
    const score =
      (hit.term.importance * hit.term.rarity[field]! * places.length) / (places.length + saturations[field]!);
    hit.places[field] = places;
    hit.scores[field] = score;
    match.byField[field]! += score;
    match.score += score * FIELD_WEIGHTS[field]!;
  }

  for (let order = 0; order < terms.length; order++) {
    const term = terms[order]!;
    const last = term.term + Field.path;
    let at = lowerBound(keys, term.term);
    if (at === keys.length || keys[at]! > last) continue;
    const hit: Hit = {
      term,
      order,
      places: [undefined, undefined, undefined, undefined],
      scores: [0, 0, 0, 0],
    };
    for (; at < keys.length && keys[at]! <= last; at++) add(hit, keys[at]! - term.term, record.placesAt(at));

    const defined =
      hit.places[Field.name] && term.definition !== undefined && record.placesOf(term.definition);
    if (defined) {
      add(hit, Field.definition, defined);
      match.definitions.push(hit);
    }
    match.hits.push(hit);
    match.weight += term.weight;
    if (term.inTitle) match.titleWeight += term.weight;
  }
  return match;
}

type Trait = { [Key in keyof Term]: Term[Key] extends boolean ? Key : never }[keyof Term];

/** The sum of one field's scores, over the terms that have a trait. */
export function fieldScore(hits: readonly Hit[], field: number, trait: Trait): number {
  let sum = 0;
  for (let at = 0; at < hits.length; at++) if (hits[at]!.term[trait]) sum += hits[at]!.scores[field]!;
  return sum;
}
