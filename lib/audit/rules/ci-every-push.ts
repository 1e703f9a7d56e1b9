import { ASSUMED_TOKENS, type Rule } from '../rule.ts';
import { agentJobsOf, pushEvents } from '../workflows.ts';

/** A condition that only keeps out drafts, forks or bots still lets ordinary pushes through. */
const NARROWS =
  /label|event\.action|event_name|contains\(|startsWith\(|outputs\.|failure\(\)|vars\.|inputs\./;

export const ciEveryPush: Rule = {
  id: 'ci-every-push',
  summary: 'A workflow runs an agent on every push',
  severity: 'warning',
  per: 'run',
  check: (snapshot) =>
    agentJobsOf(snapshot).flatMap((each) => {
      const { place, name, job, triggers, steps } = each;
      const event = pushEvents(each).find((trigger) => !triggers[trigger]!.paths);
      const isNarrowed = ({ if: condition }: Record<string, unknown>): boolean =>
        NARROWS.test(String(condition));
      if (!event || isNarrowed(job) || steps.every(({ step }) => isNarrowed(step))) return [];
      const where =
        event !== 'push' ? ' to a pull request' : triggers.push!.branches ? ' to its branches' : '';
      return {
        ...place,
        tokens: ASSUMED_TOKENS.agentRun,
        message: `The job "${name}" runs an agent on every push${where}.`,
        fix: 'Run it when a pull request is opened or ready for review, on a label or a comment, or only for some `paths`.',
      };
    }),
};
