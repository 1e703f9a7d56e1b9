import { definitionKey, partsOf, termOf, termsOfWord, wordsOf } from '../index/words.ts';
import { mentionsIn, type Mention } from './mentions.ts';

/** One term of a prompt, and how it was written. */
export interface PromptTerm {
  term: number;
  count: number;
  codeCount: number;
  /** The number of words before its first use. */
  position: number;
  inTitle: boolean;
  /** It is the whole of an identifier such as `parse_date`. */
  isCompound: boolean;
  /** It is two neighbouring words run together, and is never written so. */
  isJoined: boolean;
  /** It stands alone somewhere, and not only inside identifiers. */
  isWord: boolean;
  isQuoted: boolean;
  isCapitalised: boolean;
  letters: number;
  /** The keys of the definitions that its spellings could name. */
  definitions: number[];
}

export interface Prompt {
  text: string;
  title: string;
  wordCount: number;
  terms: Map<number, PromptTerm>;
  /** The terms of each line and quotation, in order. */
  phrases: number[][];
  mentions: Mention[];
}

/** Of a longer prompt, the start and the end are read: the request, and the last frames of what was pasted. */
const HEAD_CHARS = 6000;
const TAIL_CHARS = 2000;
const MAX_TITLE_CHARS = 200;
const MAX_JOINED_WORDS = 60;

const CODE_LINE =
  /^(?:\t| {2,}(?![-*\d])|>>>|\$ |File "|at \S+\()|[;{}]\s*$|^\s*[\w.[\]]+ ?= ?\S|^(?:import|from \S+ import|def|class|func|fn) /;
const QUOTATION = /`([^`]+)`|"([^"]+)"|(?<!\w)'([^']+)'(?!\w)|“([^”]+)”/g;

function readable(text: string): string {
  const kept =
    text.length > HEAD_CHARS + TAIL_CHARS ? `${text.slice(0, HEAD_CHARS)}\n${text.slice(-TAIL_CHARS)}` : text;
  return kept.replace(/<!--[^]*?-->/g, '').trim();
}

function titleOf(text: string): string {
  const [line = ''] = text.split('\n', 1);
  return line.length <= MAX_TITLE_CHARS
    ? line
    : line.slice(0, MAX_TITLE_CHARS).replace(/(?<=.{40}[.?!]) .*/, '');
}

export function readPrompt(whole: string): Prompt {
  const text = readable(whole);
  const title = titleOf(text);
  const prompt: Prompt = {
    text,
    title,
    wordCount: 0,
    terms: new Map(),
    phrases: [],
    mentions: mentionsIn(text),
  };
  const known = new Map<string, number[]>();
  const termsOf = (word: string): number[] =>
    known.get(word) ?? known.set(word, termsOfWord(word)).get(word)!;

  function note(term: number, spelling: string | undefined, inTitle: boolean, isCode: boolean): PromptTerm {
    let noted = prompt.terms.get(term);
    if (!noted) {
      const flags = {
        inTitle,
        isCompound: false,
        isJoined: true,
        isWord: false,
        isQuoted: false,
        isCapitalised: false,
      };
      noted = {
        term,
        count: 0,
        codeCount: 0,
        position: prompt.wordCount,
        letters: 0,
        definitions: [],
        ...flags,
      };
      prompt.terms.set(term, noted);
    }
    noted.count++;
    if (isCode) noted.codeCount++;
    if (spelling) {
      const key = definitionKey(spelling);
      if (!noted.definitions.includes(key)) noted.definitions.push(key);
      noted.letters = spelling.length;
    }
    return noted;
  }

  function readLine(line: string, inTitle: boolean, isCode: boolean): void {
    const phrase: number[] = [];
    let before = '';
    for (const word of wordsOf(line)) {
      const terms = termsOf(word);
      terms.forEach((term, at) => {
        const isWhole = at === terms.length - 1;
        const noted = note(term, isWhole ? word : undefined, inTitle, isCode);
        noted.isJoined = false;
        noted.isWord ||= isWhole;
        noted.isCompound ||= isWhole && at > 0;
        noted.isCapitalised ||= isWhole && before !== '' && word[0] !== word[0]!.toLowerCase();
        if (!isWhole || at === 0) phrase.push(term);
      });
      if (
        before &&
        terms.length > 0 &&
        !isCode &&
        prompt.wordCount < MAX_JOINED_WORDS &&
        termsOf(before).length > 0
      ) {
        const joined = termOf([...partsOf(before), ...partsOf(word)].join(''));
        if (joined !== undefined) note(joined, before + word, inTitle, false);
      }
      before = word;
      prompt.wordCount++;
    }
    if (phrase.length > 1) prompt.phrases.push(phrase);
  }

  function readQuotations(line: string): void {
    for (const quotation of line.matchAll(QUOTATION)) {
      const terms = wordsOf(quotation[0]).flatMap(termsOf);
      for (const term of terms) prompt.terms.get(term)!.isQuoted = true;
      if (terms.length > 2) prompt.phrases.push(terms);
    }
  }

  let isFenced = false;
  [title, ...text.slice(title.length).split('\n')].forEach((line, at) => {
    if (at > 0 && /^\s*(?:```|~~~|\{\{\{|\}\}\})\w*\s*$/.test(line)) return void (isFenced = !isFenced);
    const words = line.replace(/https?:\/\/\S+/g, ' ');
    readLine(words, at === 0, at > 0 && (isFenced || CODE_LINE.test(line)));
    readQuotations(words);
  });
  return prompt;
}
