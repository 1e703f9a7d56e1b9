import MiniSearch from 'minisearch';
import { stemmer } from 'stemmer';
import { partsOf, termOf, wordsOf } from '../index/words.ts';
import { wordsOfNote, type Memory } from './memories.ts';
import { synonymsOf } from './synonyms.ts';

interface Fields {
  id: number;
  said: string;
  answer: string;
  code: string;
}

/** MiniSearch indexes about this many in a third of a second. More are narrowed down first. */
const MAX_INDEXED = 2500;
const FIELD_BOOST = { said: 1.3, answer: 1, code: 0.5 };
const SYNONYM_WEIGHT = 0.6;
/** Someone chose to write a note down, while a captured answer may be wrong. Set with evals/recall.ts. */
const NOTE_BOOST = 2;
const SUPERSEDED_BOOST = 0.8;

function fieldsOf(memory: Memory, id: number): Fields {
  if (memory.kind !== 'turn')
    return { id, said: wordsOfNote(memory), answer: '', code: memory.code?.path ?? '' };
  const files = [...memory.changed, ...memory.read].flatMap(({ path, symbols = [] }) => [path, ...symbols]);
  const code = [...files, ...memory.commands.map(({ command }) => command)].join(' ');
  return { id, said: memory.asked, answer: memory.answer, code };
}

function stemsOfWord(word: string): string[] {
  const parts = partsOf(word);
  return [...parts, ...(parts.length > 1 ? [parts.join('')] : [])]
    .filter((part) => termOf(part) !== undefined)
    .map(stemmer);
}

/** The documents that hold most of the rarer stems, by a plain search of their text. */
function narrowed(documents: Fields[], stems: readonly string[]): Fields[] {
  if (documents.length <= MAX_INDEXED) return documents;
  const texts = documents.map(({ said, answer, code }) =>
    `${said} ${answer} ${code}`
      .toLowerCase()
      .normalize('NFKD')
      .replace(/[\u0300-\u036f]/g, '')
      .normalize('NFC'),
  );
  const scores = new Float64Array(documents.length);
  for (const stem of stems) {
    // A stem's last letter may be in no word: "retry" gives "retri".
    const start = stem.length > 3 ? stem.replace(/[ie]$/, '') : stem;
    const holders = documents.filter(({ id }) => texts[id]!.includes(start));
    for (const { id } of holders) scores[id]! += Math.log(1 + documents.length / holders.length);
  }
  const matching = documents.filter(({ id }) => scores[id]! > 0);
  return matching.sort((a, b) => scores[b.id]! - scores[a.id]! || b.id - a.id).slice(0, MAX_INDEXED);
}

const MAX_QUERY_STEMS = 64;

/** Best first. */
export function recall(memories: readonly Memory[], query: string, limit: number): Memory[] {
  const known = new Map<string, string[]>();
  const tokenize = (text: string): string[] =>
    wordsOf(text).flatMap((word) => known.get(word) ?? known.set(word, stemsOfWord(word)).get(word)!);
  const stems = [...new Set(tokenize(query))].slice(0, MAX_QUERY_STEMS);
  const index = new MiniSearch<Fields>({
    fields: Object.keys(FIELD_BOOST),
    tokenize,
    processTerm: (term) => term,
  });
  index.addAll(
    narrowed(
      memories.map(fieldsOf),
      stems.flatMap((stem) => [stem, ...synonymsOf(stem)]),
    ),
  );

  // Each word of the query counts once, through its best form. MiniSearch would add up all of them.
  const scores = new Map<number, number>();
  for (const stem of stems) {
    const best = new Map<number, number>();
    for (const form of [stem, ...synonymsOf(stem)]) {
      const isOwn = form === stem;
      const loose = { prefix: isOwn && stem.length > 3, fuzzy: isOwn && stem.length > 5 && 1 };
      for (const { id, score } of index.search(form, {
        tokenize: (term) => [term],
        boost: FIELD_BOOST,
        ...loose,
      }))
        best.set(id, Math.max(best.get(id) ?? 0, score * (isOwn ? 1 : SYNONYM_WEIGHT)));
    }
    for (const [id, score] of best) scores.set(id, (scores.get(id) ?? 0) + Math.sqrt(score));
  }

  const superseded = new Set(memories.map((memory) => memory.kind !== 'turn' && memory.supersedes));
  const boostOf = ({ kind, id }: Memory): number =>
    kind === 'turn' ? 1 : superseded.has(id) ? SUPERSEDED_BOOST : NOTE_BOOST;
  return [...scores]
    .map(([id, score]) => ({ memory: memories[id]!, score: score * boostOf(memories[id]!) }))
    .sort((a, b) => b.score - a.score || b.memory.at - a.memory.at)
    .slice(0, limit)
    .map(({ memory }) => memory);
}
