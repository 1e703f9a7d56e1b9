import { estimateTokens } from '../../host/tokens.ts';
import { roleOf } from '../../index/roles.ts';
import { isSecretFile, redact, REDACTED } from '../../repo/secrets.ts';
import type { Rule } from '../rule.ts';

const PLACEHOLDER =
  /your|example|change[-_ ]?me|dummy|fake|test|sample|placeholder|x{4}|\$\{|localhost|127\.0\.0\.1/i;

/** The first line that holds a secret, or 0. */
function secretLine(text: string): number {
  const lines = text.split('\n');
  return (
    redact(text)
      .split('\n')
      .findIndex(
        (line, at) => line.includes(REDACTED) && !PLACEHOLDER.test(lines[at]!.replace(/^[^=:]*[=:]/, '')),
      ) + 1
  );
}

export const exposedSecrets: Rule = {
  id: 'exposed-secrets',
  summary: 'A secret file has no deny rule',
  severity: 'error',
  per: 'read',
  check({ files, ignoredSecrets, isDenied, read }) {
    // Keys under tests and examples are published on purpose.
    const listed = [...files.keys()].filter(
      (path) => isSecretFile(path) && !/^(?:test|example|vendored)$/.test(roleOf(path)),
    );
    return [...listed, ...ignoredSecrets].flatMap((path) => {
      const text = isDenied(path) ? '' : read(path);
      // A file that is kept out of git, or is named for nothing else, holds secrets whatever they look like.
      const isPrivate =
        (ignoredSecrets.includes(path) || /(?:^|\/)\.env(?:\.local)?$/.test(path)) &&
        /^[ \t]*[^#\s].*(?:KEY|SECRET|TOKEN|PASSW\w+)\w*\s*=\s*[^\s#]/im.test(text);
      const line = secretLine(text) || Number(isPrivate);
      if (!line) return [];
      return {
        path,
        line,
        tokens: estimateTokens(text),
        message: 'This file holds secrets, and no rule keeps the agent from reading them into a request.',
        fix: `Add ${JSON.stringify(`Read(./${path})`)} to permissions.deny in .claude/settings.json.`,
      };
    });
  },
};
