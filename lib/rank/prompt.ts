import { definitionKey, partsOf, termOf, termsOfWord, wordsOf } from '../index/words.ts';
import { mentionsIn, type Mention } from './mentions.ts';

/** One term of a prompt, and how it was written. */
export interface PromptTerm {
  term: number;
  count: number;
  codeCount: number;
  /** On lines of an issue form or a list of versions. */
  formCount: number;
  /** The number of words before its first use. */
  position: number;
  inTitle: boolean;
  /** In the `scope:` or `fix(scope):` that opens the title. */
  inScope: boolean;
  /** It is the whole of an identifier such as `parse_date`. */
  isCompound: boolean;
  /** It is two neighbouring words run together, and is never written so. */
  isJoined: boolean;
  isQuoted: boolean;
  isCapitalised: boolean;
  letters: number;
  /** The keys of the definitions that its spellings could name. */
  definitions: number[];
}

export function newTerm(term: number, position: number, inTitle: boolean): PromptTerm {
  return {
    term,
    count: 0,
    codeCount: 0,
    formCount: 0,
    position,
    letters: 0,
    definitions: [],
    inTitle,
    inScope: false,
    isCompound: false,
    isJoined: true,
    isQuoted: false,
    isCapitalised: false,
  };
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

/** A heading, a check box, or a short `name: value` or version line. */
const FORM_LINE =
  /^\s*(?:#{1,6} |\*\*[^*]+\*\*:?\s*$|[-*] \[[ xX]\]|<\/?(?:details|summary)|(?:[-*] )?(?![\w.]*(?:Error|Exception))[\w. -]{1,24}: {1,9}[^\s,;{]{1,40}\s*$|.{0,40}\b\d+\.\d+\.\d+\b.{0,60}$)/;
const SCOPE = /^(?:\w+\(([^)]+)\)!?|(?!fix|feat|chore|refactor|perf|bug)([\w/.-]+)):|^\[([^\]]+)\]/i;

type LineKind = 'title' | 'prose' | 'code' | 'form';

function kindOf(line: string, isFenced: boolean): LineKind {
  if (FORM_LINE.test(line)) return 'form';
  return isFenced || CODE_LINE.test(line) ? 'code' : 'prose';
}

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

  function note(term: number, spelling: string | undefined, kind: LineKind): PromptTerm {
    let noted = prompt.terms.get(term);
    if (!noted) prompt.terms.set(term, (noted = newTerm(term, prompt.wordCount, kind === 'title')));
    noted.count++;
    if (kind === 'code') noted.codeCount++;
    if (kind === 'form') noted.formCount++;
    if (spelling) {
      const key = definitionKey(spelling);
      if (!noted.definitions.includes(key)) noted.definitions.push(key);
      noted.letters = spelling.length;
    }
    return noted;
  }

  function readLine(line: string, kind: LineKind): void {
    const phrase: number[] = [];
    let before = '';
    for (const word of wordsOf(line)) {
      const terms = termsOf(word);
      terms.forEach((term, at) => {
        const isWhole = at === terms.length - 1;
        const noted = note(term, isWhole ? word : undefined, kind);
        noted.isJoined = false;
        noted.isCompound ||= isWhole && at > 0;
        noted.isCapitalised ||= isWhole && before !== '' && word[0] !== word[0]!.toLowerCase();
        if (!isWhole || at === 0) phrase.push(term);
      });
      if (
        before &&
        terms.length > 0 &&
        (kind === 'title' || kind === 'prose') &&
        prompt.wordCount < MAX_JOINED_WORDS &&
        termsOf(before).length > 0
      ) {
        const joined = termOf([...partsOf(before), ...partsOf(word)].join(''));
        if (joined !== undefined) note(joined, before + word, kind);
      }
      before = word;
      prompt.wordCount++;
    }
    if (phrase.length > 1 && kind !== 'form') prompt.phrases.push(phrase);
  }

  function readQuotations(line: string): void {
    for (const quotation of line.matchAll(QUOTATION)) {
      const terms = wordsOf(quotation[0]).flatMap(termsOf);
      for (const term of terms) prompt.terms.get(term)!.isQuoted = true;
      if (terms.length > 2) prompt.phrases.push(terms);
    }
  }

  const termsOfAll = (words = ''): PromptTerm[] =>
    wordsOf(words)
      .flatMap(termsOf)
      .flatMap((term) => prompt.terms.get(term) ?? []);

  let isFenced = false;
  [title, ...text.slice(title.length).split('\n')].forEach((line, at) => {
    if (at > 0 && /^\s*(?:```|~~~|\{\{\{|\}\}\})\w*\s*$/.test(line)) return void (isFenced = !isFenced);
    const words = line.replace(/https?:\/\/\S+/g, ' ');
    readLine(words, at === 0 ? 'title' : kindOf(line, isFenced));
    readQuotations(words);
  });
  for (const term of termsOfAll(SCOPE.exec(title)?.slice(1).join(' '))) term.inScope = true;
  return prompt;
}
