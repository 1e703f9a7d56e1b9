import type { Contender, Search } from '../search.ts';
import type { Votes } from '../votes.ts';

/** One piece of evidence: a value for each contender, mostly from 0 to 1. */
export type Signal = (search: Search) => number[];

type Measure = (contender: Contender, search: Search) => number | boolean;

export function each(measure: Measure): Signal {
  return (search) => search.contenders.map((contender) => Number(measure(contender, search)));
}

/** As a share of the best contender's value. Where even that is slight beside the whole prompt, all stay small. */
export function relative(measure: Measure): Signal {
  return (search) => {
    const values = each(measure)(search);
    const scale = Math.max(...values) + search.weight / 20;
    return values.map((value) => value && value / scale);
  };
}

export function voted(votesOf: (search: Search) => Votes): Signal {
  return (search) => {
    const votes = votesOf(search);
    return search.contenders.map(({ file }) => Math.sqrt(votes.get(file.id) ?? 0));
  };
}

/** The same for every contender: it tells the model how to read the other signals. */
export function overall(measure: (search: Search) => number | boolean): Signal {
  return (search) => new Array<number>(search.contenders.length).fill(Number(measure(search)));
}
