import type { Block } from './blocks.ts';
import type { Line, Repeats } from './line.ts';
import { LOCATION, RECORD } from './roles.ts';
import { shapeOf } from './template.ts';

/** Blocks that say the same thing, of which one is shown. */
export interface LogEvent {
  shown: Block;
  blocks: Block[];
  /** The same for events that differ only in names and values, such as one compiler error in many files. */
  family: string;
}

/** With more variants than this, a record's values are data, such as user names, and no longer causes. */
const MAX_VARIANTS = 8;

const VOLATILE = /\b\d+(?:\.\d+)? ?m?s\b|0x[\da-f]+|\s+/g;

/** The lines that say what happened. */
export function keyLines({ lines }: Block): Line[] {
  return lines.filter(({ role }, at) => at === 0 || role === 'error' || role === 'detail');
}

function identityOf(block: Block): string {
  const words = keyLines(block).map(({ role, text, template }) =>
    role === 'heading' || role === 'detail' || (LOCATION.test(text) && !RECORD.test(text))
      ? text.replace(VOLATILE, '')
      : `${template}${LOCATION.exec(text)?.[0] ?? ''}`,
  );
  return [...words, block.lines[0]!.under?.text, block.lines.find(({ role }) => role === 'frame')?.text].join(
    '\n',
  );
}

function familyOf(block: Block): string {
  const [head, ...rest] = keyLines(block) as [Line, ...Line[]];
  const lines = head.role === 'heading' && rest.length > 0 ? rest : [head, ...rest];
  const words = lines
    .filter(({ text }) => !text.startsWith('>'))
    .slice(0, 6)
    .map(({ text }) => shapeOf(text));
  return [head.role, ...words].join();
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

function eventOf(blocks: Block[]): LogEvent {
  const shown = blocks.reduce((best, block) =>
    block.lines[0]!.weight > best.lines[0]!.weight ? block : best,
  );
  return { shown, blocks, family: familyOf(shown) };
}

/** Notes on the event's most telling line how often it occurred. */
function markRepeats({ shown, blocks }: LogEvent, dropped: Map<number, Repeats>): void {
  const rarest = (block: Block): Line =>
    keyLines(block).reduce((best, line) =>
      (dropped.get(line.template)?.count ?? 0) < (dropped.get(best.template)?.count ?? 0) ? line : best,
    );
  const unseen = [...new Set(blocks.map((block) => rarest(block).template))].flatMap(
    (template) => dropped.get(template) ?? [],
  );
  const count = unseen.reduce((sum, each) => sum + each.count, blocks.length);
  const last = unseen.reduce((most, each) => Math.max(most, each.last), blocks.at(-1)!.lines[0]!.number);
  // Many runners print a failed test's name twice.
  if (count > (shown.lines[0]!.role === 'heading' ? 2 : 1)) rarest(shown).repeats = { count, last };
}

/** Folds the blocks into events, in the order of the log. */
export function foldBlocks(blocks: readonly Block[], dropped: Map<number, Repeats>): LogEvent[] {
  const distinct = [...groupBy(blocks, identityOf).values()].map(eventOf);
  const events = [...groupBy(distinct, ({ family }) => family).values()].flatMap((variants) => {
    const { text, role } = variants[0]!.shown.lines[0]!;
    const places = new Set(variants.map(({ shown }) => LOCATION.exec(shown.lines[0]!.text)?.[0]));
    const isData = role === 'warning' || (RECORD.test(text) && places.size === 1);
    if (variants.length <= MAX_VARIANTS || !isData) return variants;
    return [eventOf(variants.flatMap((each) => each.blocks).sort((a, b) => a.at - b.at))];
  });
  for (const event of events) markRepeats(event, dropped);
  return events.sort((a, b) => a.shown.at - b.shown.at);
}
