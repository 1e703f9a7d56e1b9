import { moduleSegments } from '../../index/words.ts';
import { neighbourVotes } from '../votes.ts';
import { overall, voted, type Signal } from './signal.ts';

/** A file's name without the words that mark a test. */
function subjectOf(path: string): string {
  return moduleSegments(path)
    .at(-1)!
    .replace(/^tests?_|[._-]?(?:tests?|spec)$/g, '');
}

const namedAlike: Signal = ({ contenders, inPlay }) => {
  const subjects = new Set(inPlay.map(({ file }) => subjectOf(file.path)));
  return contenders.map(({ file }) => Number(subjects.size > 0 && subjects.has(subjectOf(file.path))));
};

/** The files in play are those that the agent has open or the working tree has changed. */
export const conversationSignals: Record<string, Signal> = {
  'has open files': overall(({ background }) => background.open.length > 0),
  'changes with files in play': voted(({ votes }) => votes.companions),
  'used by files in play': voted(({ inPlay, index }) => neighbourVotes(inPlay, (id) => index.imports(id))),
  'uses files in play': voted(({ inPlay, index }) => neighbourVotes(inPlay, (id) => index.importers(id))),
  'named like a file in play': namedAlike,
};
