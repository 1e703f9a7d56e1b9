import { LAST_PLACE, type Places } from './record.ts';
import { Vocabulary } from './vocabulary.ts';

/** Collects where the keys of one file after another occur. */
export class PlaceCollector {
  private vocabulary = new Vocabulary();
  /** By the number of a key. */
  private counts: number[] = [];
  private lastPlaces: number[] = [];
  private met: number[] = [];
  /** Pairs of a key's number and a place. */
  private found = new Uint32Array(4096);
  private length = 0;

  /** The places of one key must come in ascending order. */
  add(key: number, wanted: number): void {
    const place = wanted < LAST_PLACE ? wanted : LAST_PLACE;
    while (key >= this.counts.length) this.lastPlaces[this.counts.push(0) - 1] = 0;
    if (this.counts[key] === 0) this.met.push(key);
    else if (this.lastPlaces[key] === place) return;
    this.counts[key]!++;
    this.lastPlaces[key] = place;
    if (this.length === this.found.length) {
      const larger = new Uint32Array(2 * this.length);
      larger.set(this.found);
      this.found = larger;
    }
    this.found[this.length++] = key;
    this.found[this.length++] = place;
  }

  addKey(key: number, place: number): void {
    this.add(this.vocabulary.numberOf(key >>> 0), place);
  }

  /** Each term at the lines it stands on. */
  addText(text: string): void {
    this.vocabulary.scan(text, this);
  }

  /** Each term under one of its other fields, at one place. */
  addWords(text: string, field: number, place: number): void {
    const { vocabulary } = this;
    vocabulary.scan(text, { add: (term) => this.addKey(vocabulary.keys[term]! + field, place) });
  }

  /** What was collected, by key. The next file starts afresh. */
  take(): Places {
    const { vocabulary, counts, found, length, met } = this;
    const keys = new Uint32Array(met.map((key) => vocabulary.keys[key]!)).sort();
    const ends = new Uint32Array(keys.length);
    const next = this.lastPlaces;
    for (let at = 0, end = 0; at < keys.length; at++) {
      const key = vocabulary.numberOf(keys[at]!);
      next[key] = end;
      ends[at] = end += counts[key]!;
      counts[key] = 0;
    }
    const places = new Uint16Array(length / 2);
    for (let at = 0; at < length; at += 2) places[next[found[at]!]!++] = found[at + 1]!;

    this.met = [];
    this.length = 0;
    if (vocabulary.isFull) this.vocabulary = new Vocabulary();
    return { keys, ends, places };
  }
}
