import { inline } from '../../lib/host/block.ts';
import { counted, percent } from '../../lib/host/figures.ts';
import { clip } from '../../lib/repo/text.ts';
import type { CodeSymbol } from '../../lib/syntax/structure.ts';
import { listingOf, numbered, rangeText } from '../../lib/views/listing.ts';
import type { Located } from '../../lib/views/lookup/definitions.ts';
import type { Dependencies, Hotspot } from '../../lib/views/lookup/files.ts';
import type { Related, User } from '../../lib/views/lookup/related.ts';

const MAX_SIGNATURE = 140;
const MAX_OTHERS = 10;
/** A smaller share is a token or two that the grammar does not know. */
const NOTABLE_DAMAGE = 0.005;

function placeOf({ path, start, end }: Located): string {
  return `${inline(path)}:${rangeText(start, end)}`;
}

function withSignature(located: Located): string {
  const { symbol, signature } = located;
  const owner = symbol.includes('.') && !signature.includes(symbol.split('.')[0]!) ? `${symbol}: ` : '';
  return `${placeOf(located)}  ${inline(owner + clip(signature, MAX_SIGNATURE))}`;
}

function withName(user: User): string {
  return 'symbol' in user ? `${placeOf(user)}  ${inline(user.symbol)}` : inline(user.path);
}

function section(title: string, rows: string[], limit: number): string[] {
  const more = rows.length > limit ? [`… ${rows.length - limit} more`] : [];
  return rows.length > 0
    ? [`${title} (${rows.length})`, ...[...rows.slice(0, limit), ...more].map((row) => `  ${row}`)]
    : [];
}

export function renderOutline(file: {
  path: string;
  lines: number;
  damage: number;
  symbols: CodeSymbol[];
  shape?: string[];
}): string {
  const damage =
    file.damage > NOTABLE_DAMAGE ? `; ${percent(file.damage)} did not parse, so symbols may be missing` : '';
  return [
    `${inline(file.path)} (${counted(file.lines, 'line')}${damage})`,
    ...(file.shape ?? listingOf(file.symbols)),
  ].join('\n');
}

export function renderFound({
  query,
  exact,
  definitions,
  total,
}: {
  query: string;
  exact: boolean;
  definitions: Located[];
  total: number;
}): string {
  const miss = exact ? [] : [`No symbol is named "${inline(query)}".${total > 0 ? ' Similar:' : ''}`];
  const more = total > definitions.length ? [`… ${total - definitions.length} more`] : [];
  return [...miss, ...definitions.map(withSignature), ...more].join('\n');
}

export function renderShown({
  definitions,
  others,
}: {
  definitions: (Located & { source: string })[];
  others: Located[];
}): string {
  const sources = definitions.map((each) =>
    [withName(each), ...numbered(each.source.split('\n'), each.start)].join('\n'),
  );
  return [...sources, section('Other definitions', others.map(withName), MAX_OTHERS).join('\n')]
    .join('\n\n')
    .replace(/\n+$/, '');
}

export function renderRelated(related: Related & { others: Located[] }, limit: number): string {
  const together = related.changesWith.map(
    ({ path, commits }) => `${inline(path)}  ${counted(commits, 'commit')}`,
  );
  const sections = [
    ...section('Callers', related.callers.map(withName), limit),
    ...section('Callees', related.callees.map(withName), limit),
    ...section('Subclasses', related.subclasses.map(withName), limit),
    ...section('Tests', related.tests.map(withName), limit),
    ...section('Changes with', together, limit),
  ];
  return [
    withSignature(related.definition),
    ...(sections.length > 0 ? sections : ['No callers, callees, subclasses or tests were found.']),
    ...section('Other definitions, which --file selects', related.others.map(withName), limit),
  ].join('\n');
}

export function renderDependencies({ path, imports, importedBy }: Dependencies, limit: number): string {
  const list = (title: string, paths: string[]): string[] =>
    paths.length > 0 ? section(title, paths.map(inline), limit) : [`${title} no file of this repository`];
  return [inline(path), ...list('Imports', imports), ...list('Imported by', importedBy)].join('\n');
}

export function renderHotspots({ commits, files }: { commits: number; files: Hotspot[] }): string {
  if (files.length === 0) return 'No recent commit changed a file here.';
  const width = String(files[0]!.commits).length;
  const rows = files.map(
    (file) =>
      `${String(file.commits).padStart(width)}  ${inline(file.path)}  (${file.lastChanged}: ${inline(clip(file.lastSubject, 60))})`,
  );
  return [`Changes in the last ${counted(commits, 'commit')}:`, ...rows].join('\n');
}
