import { compact } from '../../host/figures.ts';
import { roleOf } from '../../index/roles.ts';
import { isSkippedText } from '../../index/skipping.ts';
import { RECENT_COMMITS } from '../history.ts';
import { ASSUMED_TOKENS, tokensIn, type Rule } from '../rule.ts';

export const hotSource: Rule = {
  id: 'hot-source',
  summary: 'A source file is both large and often changed',
  severity: 'warning',
  per: 'read',
  check: ({ files, history, read }, { maxSourceTokens, hotCommits }) =>
    [...files]
      .filter(([path, size]) => tokensIn(size) > maxSourceTokens && roleOf(path) === 'source')
      .filter(([path]) => history.changesTo(path) >= hotCommits && !isSkippedText(path, read(path)))
      .map(([path, size]) => ({
        path,
        line: 1,
        tokens: Math.min(tokensIn(size), ASSUMED_TOKENS.fullRead),
        message: `It has ${compact(tokensIn(size))} tokens, and ${history.changesTo(path)} of the last ${RECENT_COMMITS} commits changed it.`,
        fix: 'Split it by subject, so that a task reads only its own part.',
      })),
};
