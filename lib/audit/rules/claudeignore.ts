import ignore from 'ignore';
import { ASSUMED_TOKENS, sum, tokensIn, type Rule } from '../rule.ts';

export const claudeignore: Rule = {
  id: 'claudeignore',
  summary: 'A .claudeignore does nothing',
  severity: 'warning',
  per: 'read',
  check: ({ files, read }) =>
    [...files.keys()]
      .filter((path) => path === '.claudeignore')
      .map((path) => {
        const rules = ignore().add(read(path));
        const named = [...files].filter(([each]) => rules.ignores(each));
        return {
          path,
          line: 1,
          tokens: Math.min(tokensIn(sum(named.map(([, size]) => size))), ASSUMED_TOKENS.fullRead),
          message:
            'Claude Code does not read .claudeignore: all that it lists can still be read and searched.',
          fix: 'Move secrets to permissions.deny in .claude/settings.json, and bulk to `.ignore`. Then delete it.',
        };
      }),
};
