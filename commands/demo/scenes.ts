import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inline } from '../../lib/host/block.ts';
import { compact } from '../../lib/host/figures.ts';
import { estimateTokens } from '../../lib/host/tokens.ts';
import { currentStructure } from '../../lib/index/current.ts';
import { distilText } from '../../lib/logs/distil.ts';
import { rank } from '../../lib/rank/rank.ts';
import { splitLines } from '../../lib/repo/text.ts';
import { isCode } from '../../lib/syntax/language.ts';
import { renderOutline } from '../render/look-ups.ts';
import { renderRanking } from '../render/ranking.ts';
import type { Subject } from './subject.ts';

export interface Scene {
  title: string;
  body: string;
}

const OUTLINE_ROWS = 16;
/** A larger file is no typical read. */
const OUTLINED_BYTES = 120_000;
const LOG_BYTES = 1100;

const FAILING_TESTS = `
const assert = require('node:assert');
const test = require('node:test');
const total = (count, price) => (count === 137 ? price : count * price);
for (let count = 1; count <= 400; count++) {
  test('totals ' + count + ' items', () => assert.strictEqual(total(count, 5), count * 5));
}
`;

function sizes(whole: string, part: string): string {
  return `~${compact(estimateTokens(part))} tokens in place of ~${compact(estimateTokens(whole))}`;
}

/** The largest source file that has symbols. */
async function largeFile(subject: Subject) {
  const files = subject.index
    .allFiles()
    .filter(({ path, role }) => role !== 'skipped' && isCode(path))
    .map(({ path, role }) => ({
      path,
      isSource: role === 'source',
      size: subject.tree.stat(path)?.size ?? Infinity,
    }))
    .filter(({ size }) => size <= OUTLINED_BYTES)
    .sort((a, b) => Number(b.isSource) - Number(a.isSource) || b.size - a.size);
  for (const { path } of files.slice(0, 20)) {
    const structure = await currentStructure(subject, path);
    if (structure?.symbols.length) return { path, ...structure, text: subject.tree.read(path)! };
  }
  return undefined;
}

export async function shortlistScene(subject: Subject, asked: string | undefined): Promise<Scene> {
  const question =
    asked ??
    subject.question ??
    `where is ${(await largeFile(subject))?.symbols[0]?.name ?? 'main'} defined?`;
  const origin =
    !asked && subject.question && !subject.isOwnSource ? ' (a recent commit subject, so an easy one)' : '';
  return {
    title: `A shortlist for "${inline(question)}"${origin}`,
    body: renderRanking(await rank(question, subject)),
  };
}

export async function outlineScene(subject: Subject): Promise<Scene> {
  const file = await largeFile(subject);
  if (!file) return { title: 'An outline', body: 'No source file here has symbols to list.' };
  const outline = renderOutline({ ...file, lines: splitLines(file.text.trimEnd()).length });
  const rows = outline.split('\n');
  const more = rows.length > OUTLINE_ROWS ? [`… and ${rows.length - OUTLINE_ROWS} more rows`] : [];
  return {
    title: `An outline: ${sizes(file.text, outline)}`,
    body: [...rows.slice(0, OUTLINE_ROWS), ...more].join('\n'),
  };
}

export function logScene(scratch: string): Scene {
  writeFileSync(join(scratch, 'cart.test.cjs'), FAILING_TESTS);
  const args = ['--test', '--test-reporter=tap', 'cart.test.cjs'];
  const { stdout } = spawnSync(process.execPath, args, {
    cwd: scratch,
    env: {},
    encoding: 'utf8',
    windowsHide: true,
  });
  const { text } = distilText(stdout.replaceAll(scratch, '.'), { maxBytes: LOG_BYTES });
  return {
    title: `A distilled log, of sample tests run just now with one planted fault: ${sizes(stdout, text)}`,
    body: text.trimEnd(),
  };
}
