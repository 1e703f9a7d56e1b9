type Numbers = ArrayLike<number> & Iterable<number>;

/** Where each list ends when they are laid one after another. */
export function endsOf(lists: readonly { length: number }[]): Uint32Array {
  let end = 0;
  return Uint32Array.from(lists, (list) => (end += list.length));
}

export function joined<T extends Uint8Array | Uint16Array | Uint32Array>(
  Type: new (length: number) => T,
  lists: readonly Numbers[],
): T {
  const all = new Type(lists.reduce((sum, list) => sum + list.length, 0));
  let at = 0;
  for (const list of lists) {
    all.set(list, at);
    at += list.length;
  }
  return all;
}

/** For each value below `count`, the positions of the lists that hold it. */
export function inverted(lists: readonly Numbers[], count: number): number[][] {
  const holders = Array.from({ length: count }, (): number[] => []);
  lists.forEach((list, at) => {
    for (const value of list) holders[value]!.push(at);
  });
  return holders;
}

/** The least number from 0 to `most` that holds, where those above it hold too. Undefined when `most` does not. */
export function leastThat(holds: (count: number) => boolean, most: number): number | undefined {
  if (!holds(most)) return undefined;
  let [low, high] = [0, most];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return high;
}
