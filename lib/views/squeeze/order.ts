import type { FileRecord } from '../../index/record.ts';
import { namedBy, relevanceOf } from '../relevance.ts';
import { STAGES, type Omission } from './cut.ts';

/** What matches the focus this well outlasts all but the signatures. */
const IN_FOCUS = 0.7;

function heightOf({ about: [start, end] }: Omission): number {
  return end - start;
}

/** First to go first: by stage, and within one the least relevant. */
export function inOrder(
  omissions: readonly Omission[],
  record: FileRecord | undefined,
  terms: ReadonlySet<number>,
): Omission[] {
  const ranked = STAGES.flatMap((stage, place) => {
    const own = omissions.filter((omission) => omission.stage === stage);
    // Where ranges nest, a line counts for the innermost.
    const outerFirst = own.toSorted((a, b) => heightOf(b) - heightOf(a));
    const relevances = record
      ? relevanceOf(
          record,
          outerFirst.map(({ about }) => about),
          terms,
        )
      : [];
    return outerFirst.map((omission, at) => {
      const relevance = (relevances[at] ?? 0) + 2 * namedBy(terms, omission.name ?? '');
      const isKeptLonger = stage !== 'definition' && relevance >= IN_FOCUS;
      const size = stage === 'body' || stage === 'comment' ? heightOf(omission) : 0;
      return { omission, relevance, size, place: isKeptLonger ? STAGES.length - 1.5 : place };
    });
  });

  // Among equals the largest body goes first, which keeps most of them whole. Definitions go from the end.
  const sorted = ranked
    .sort(
      (a, b) =>
        a.place - b.place ||
        a.relevance - b.relevance ||
        b.size - a.size ||
        b.omission.about[0] - a.omission.about[0],
    )
    .map(({ omission }) => omission);
  return [
    ...sorted.filter(({ stage }) => stage !== 'definition'),
    ...innerFirst(sorted.filter(({ stage }) => stage === 'definition')),
  ];
}

/** A class goes only after its last method. */
function innerFirst(definitions: readonly Omission[]): Omission[] {
  const places = new Map(definitions.map((omission, place) => [omission, place]));
  const open: Omission[] = [];
  for (const omission of definitions.toSorted((a, b) => a.about[0] - b.about[0] || b.about[1] - a.about[1])) {
    while (open.length > 0 && open.at(-1)!.about[1] < omission.about[0]) open.pop();
    for (const outer of open) places.set(outer, Math.max(places.get(outer)!, places.get(omission)!));
    open.push(omission);
  }
  return definitions.toSorted((a, b) => places.get(a)! - places.get(b)! || heightOf(a) - heightOf(b));
}
