import { fieldsOf } from '../../host/transcript.ts';
import { ASSUMED_TOKENS, type Rule } from '../rule.ts';
import { agentJobsOf } from '../workflows.ts';

/** Before v1 the action stopped by itself. */
const HAS_OWN_LIMIT = /^anthropics\/.*@(?:beta|v0)/;

function isLimited({
  uses,
  run,
  with: inputs,
  'timeout-minutes': minutes,
}: Record<string, unknown>): boolean {
  return (
    Boolean(minutes ?? fieldsOf(inputs).timeout_minutes) ||
    HAS_OWN_LIMIT.test(String(uses)) ||
    /\btimeout +\S*\d/.test(String(run))
  );
}

export const ciTimeLimit: Rule = {
  id: 'ci-time-limit',
  summary: 'A workflow runs an agent with no time limit',
  severity: 'warning',
  per: 'run',
  check: (snapshot) =>
    agentJobsOf(snapshot)
      .filter(({ job, steps }) => !job['timeout-minutes'] && !steps.every(({ step }) => isLimited(step)))
      .map(({ place, name }) => ({
        ...place,
        tokens: ASSUMED_TOKENS.agentRun,
        message: `The job "${name}" runs an agent, and only GitHub's own limit of six hours stops it.`,
        fix: 'Set `timeout-minutes` on the job.',
      })),
};
