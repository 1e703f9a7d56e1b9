import type { IndexedFile } from '../../index/reader.ts';
import { moduleSegments } from '../../index/words.ts';
import type { Search } from '../search.ts';
import { companionVotes, neighbourVotes } from '../votes.ts';
import { each, overall, voted, type Signal } from './signal.ts';

type Seeds = [IndexedFile, number][];

const LEADERS = 4;

/** The best matches of some roles, weighted steeply by how near the very best they come. */
function leading({ contenders }: Search, isOfKind: (file: IndexedFile) => boolean): Seeds {
  const best = contenders[0]!.score || 1;
  const leaders = contenders.filter(({ file }) => isOfKind(file)).slice(0, LEADERS);
  return leaders.map(({ file, score }) => [file, (score / best) ** 3]);
}

const leadingSource = (search: Search): Seeds => leading(search, ({ role }) => role === 'source');
const leadingOthers = (search: Search): Seeds => leading(search, ({ role }) => role !== 'source');
const inPlay = (search: Search): Seeds => search.inPlay;

/** A file's name without the words that mark a test. */
function subjectOf(path: string): string {
  const segments = moduleSegments(path).map((name) => name.replace(/^tests?_|[._-]?(?:tests?|spec)$/g, ''));
  return segments.findLast(Boolean) ?? '';
}

const folderOf = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

/** The weight of the seeds that agree with a file in some part of their path. */
function sharing(partOf: (path: string) => string, seedsOf: (search: Search) => Seeds): Signal {
  return (search) => {
    const seeds = seedsOf(search).map(([file, weight]) => ({ id: file.id, part: partOf(file.path), weight }));
    return each(({ file }) => {
      const part = seeds.length > 0 ? partOf(file.path) : '';
      return Math.sqrt(
        seeds.reduce((sum, seed) => sum + (seed.part === part && seed.id !== file.id ? seed.weight : 0), 0),
      );
    })(search);
  };
}

const importedBy = (seedsOf: (search: Search) => Seeds): Signal =>
  voted((search) => neighbourVotes(seedsOf(search), (id) => search.index.imports(id)));
const importing = (seedsOf: (search: Search) => Seeds): Signal =>
  voted((search) => neighbourVotes(seedsOf(search), (id) => search.index.importers(id)));

export const graphSignals: Record<string, Signal> = {
  centrality: each(({ file }, { index }) => Math.log1p(index.centrality(file.id)) / 3),
  'used by a match': importedBy(leadingSource),
  'uses a match': importing(leadingSource),
  'used by a matching test': importedBy(leadingOthers),
  'named like a matching test': sharing(subjectOf, leadingOthers),
  'changes with a matching test': voted((search) => companionVotes(leadingOthers(search), search.index)),
  'changes with a match': voted((search) => companionVotes(leadingSource(search), search.index)),
  'beside a match': sharing(folderOf, leadingSource),
};

export const conversationSignals: Record<string, Signal> = {
  'has open files': overall(({ background }) => background.open.length > 0),
  'changes with files in play': voted(({ votes }) => votes.companions),
  'used by files in play': importedBy(inPlay),
  'uses files in play': importing(inPlay),
  'named like a file in play': sharing(subjectOf, inPlay),
  'beside files in play': sharing(folderOf, inPlay),
};
