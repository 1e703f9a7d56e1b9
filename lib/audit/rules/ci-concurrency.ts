import { ASSUMED_TOKENS, type Rule } from '../rule.ts';
import { agentJobsOf, pushEvents } from '../workflows.ts';

/** Events that can come in quick succession about one issue or pull request. */
const COMMENT = /^(?:issue_comment|pull_request_review(?:_comment)?|discussion_comment)$/;

export const ciConcurrency: Rule = {
  id: 'ci-concurrency',
  summary: 'Agent runs of a workflow can pile up',
  severity: 'warning',
  per: 'run',
  check: (snapshot) =>
    agentJobsOf(snapshot).flatMap((each) => {
      const { place, name, workflow, job, triggers } = each;
      const [event] = [
        ...pushEvents(each),
        ...Object.keys(triggers).filter((trigger) => COMMENT.test(trigger)),
      ];
      if (!event || workflow.concurrency || job.concurrency) return [];
      return {
        ...place,
        tokens: ASSUMED_TOKENS.agentRun,
        message: `Each ${event} event can start another agent in "${name}" while the last is still running.`,
        fix: 'Add a `concurrency` group for the branch, issue or pull request; for pushes, with `cancel-in-progress: true`.',
      };
    }),
};
