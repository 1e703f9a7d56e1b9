import { termsOf } from './words.ts';

const SLOT_BITS = 19;
/** Two hashes of a run of letters, and where its terms start and end in the pool. */
const SLOT_WORDS = 4;
const MAX_RUNS = 2 ** (SLOT_BITS - 1);

/** By character code below 128. Whatever lies above may be a letter too, and `termsOf` decides. */
const IS_WORD_CHAR = /* @__PURE__ */ Uint8Array.from({ length: 128 }, (_, code) =>
  Number(/\w/.test(String.fromCharCode(code))),
);

/**
 * Numbers the keys it meets, and remembers the terms of each word. Code repeats its words, and recognising one by a
 * hash taken on the way, without cutting it from the text, is what makes indexing several times quicker.
 */
export class Vocabulary {
  /** By number. */
  readonly keys: number[] = [];
  private readonly numbers = new Map<number, number>();
  private readonly slots = new Int32Array(SLOT_WORDS << SLOT_BITS);
  private readonly pool = [0];
  private runs = 0;

  get isFull(): boolean {
    return this.runs >= MAX_RUNS;
  }

  numberOf(key: number): number {
    // Signed integers are stored unboxed.
    const known = this.numbers.get(key | 0);
    if (known !== undefined) return known;
    this.numbers.set(key | 0, this.keys.length);
    return this.keys.push(key) - 1;
  }

  /** Reports the number of each term in a text, with its line. */
  scan(text: string, sink: { add(term: number, line: number): void }): void {
    const { slots, pool } = this;
    for (let at = 0, line = 1; at < text.length; at++) {
      const start = at;
      let code = text.charCodeAt(at);
      let first = 0;
      let second = 0;
      while (code >= 128 || IS_WORD_CHAR[code] === 1) {
        first = Math.imul(first ^ code, 0x9e3779b1);
        second = (Math.imul(second, 0x01000193) + code) | 0;
        code = ++at < text.length ? text.charCodeAt(at) : 0;
      }
      if (at - start > 1) {
        let slot = (first >>> (32 - SLOT_BITS)) * SLOT_WORDS;
        while (slots[slot + 2] !== 0 && (slots[slot] !== first || slots[slot + 1] !== second))
          slot = (slot + SLOT_WORDS) % slots.length;
        const isKnown = slots[slot + 2] !== 0;
        const from = isKnown ? slots[slot + 2]! : pool.length;
        const to = isKnown ? slots[slot + 3]! : this.learn(text.slice(start, at), slot, first, second);
        for (let term = from; term < to; term++) sink.add(pool[term]!, line);
      }
      if (code === 10) line++;
    }
  }

  /** Adds a run's terms to the pool, and returns where they end. */
  private learn(run: string, slot: number, first: number, second: number): number {
    const from = this.pool.length;
    for (const term of termsOf(run)) this.pool.push(this.numberOf(term));
    // One file can hold more distinct words than there are slots. The rest are then split each time.
    if (++this.runs < 1.5 * MAX_RUNS) this.slots.set([first, second, from, this.pool.length], slot);
    return this.pool.length;
  }
}
