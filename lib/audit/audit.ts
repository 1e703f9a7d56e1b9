import ignore from 'ignore';
import { Failure } from '../repo/failure.ts';
import type { Finding, Rule } from './rule.ts';
import { RULES } from './rules/all.ts';
import type { Limits } from './settings.ts';
import type { Snapshot } from './snapshot.ts';

/** A known finding counts as added once it has grown by this many tokens. */
const MIN_GROWTH = 250;

function ignoredBy(entries: Limits['ignore']): (finding: Finding) => boolean {
  const tests = entries.map(({ rule, path }) => {
    if (rule !== undefined && !RULES.some(({ id }) => id === rule)) {
      throw new Failure(
        `audit.ignore names the rule "${rule}". The rules are: ${RULES.map(({ id }) => id).join(', ')}.`,
      );
    }
    if (!rule && !path) throw new Failure('Each entry of audit.ignore needs a rule, a path or both.');
    const paths = ignore().add(path?.replace(/^\.\//, '/') ?? '*');
    return (finding: Finding) => (!rule || rule === finding.rule) && paths.ignores(finding.path);
  });
  return (finding) => tests.some((test) => test(finding));
}

function findingsOf(rule: Rule, snapshot: Snapshot, limits: Limits): Finding[] {
  const { id, severity, per } = rule;
  return rule.check(snapshot, limits).map((leak) => ({ rule: id, severity, ...leak, per }));
}

/** Stays the same from one commit to the next. A sum over many files is reported at whichever is largest. */
export function identityOf({ rule, path, subject = '' }: Finding): string {
  return [rule, RULES.find(({ id }) => id === rule)!.grows ? '' : path, subject].join(':');
}

function addedTo(before: Finding[], findings: Finding[], { grows }: Rule): Finding[] {
  const known = new Map(before.map((finding) => [identityOf(finding), finding.tokens]));
  return findings.flatMap((finding) => {
    const tokens = known.get(identityOf(finding));
    if (tokens === undefined) return finding;
    const growth = finding.tokens - tokens;
    return grows && growth >= MIN_GROWTH
      ? { ...finding, message: `${finding.message} This change adds ${growth}.` }
      : [];
  });
}

/** The findings, errors first and then by place. With a `base`, only those that it does not have. */
export function audit(snapshot: Snapshot, limits: Limits, base?: Snapshot): Finding[] {
  const isIgnored = ignoredBy(limits.ignore);
  // What git ignores is no part of a change.
  const now = base ? { ...snapshot, ignoredSecrets: [] } : snapshot;
  return RULES.flatMap((rule) => {
    const findings = findingsOf(rule, now, limits).filter((finding) => !isIgnored(finding));
    return base && findings.length > 0 ? addedTo(findingsOf(rule, base, limits), findings, rule) : findings;
  }).sort(
    (a, b) =>
      a.severity.localeCompare(b.severity) || (a.path < b.path ? -1 : +(a.path > b.path)) || a.line - b.line,
  );
}
