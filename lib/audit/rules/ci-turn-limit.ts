import { fieldsOf } from '../../host/transcript.ts';
import { ASSUMED_TOKENS, type Rule } from '../rule.ts';
import { agentJobsOf } from '../workflows.ts';

const LIMIT = /max[-_]turns|max[-_]budget|maxSessionTurns/i;
/** Arguments that are put together elsewhere may hold a limit. */
const UNKNOWN = /^\s*\$\{\{[^}]*\}\}\s*$/m;

const FIXES: Record<string, string> = {
  claude: 'Pass `--max-turns` or `--max-budget-usd`; the action takes them in `claude_args`.',
  gemini: 'Set `model.maxSessionTurns` in the settings.',
};

export const ciTurnLimit: Rule = {
  id: 'ci-turn-limit',
  summary: 'A workflow runs an agent with no limit on its turns',
  severity: 'warning',
  per: 'run',
  check: (snapshot) =>
    agentJobsOf(snapshot).flatMap(({ place, name, workflow, job, steps }) =>
      steps
        .filter(({ agent, step }) => {
          const settings = agent === 'gemini' ? snapshot.read('.gemini/settings.json') : '';
          const isLimited = LIMIT.test(JSON.stringify([step, job.env, workflow.env, settings]));
          return agent in FIXES && !isLimited && !UNKNOWN.test(String(fieldsOf(step.with).claude_args));
        })
        .slice(0, 1)
        .map(({ agent, line }) => ({
          ...place,
          line,
          tokens: ASSUMED_TOKENS.agentRun,
          message: `The job "${name}" runs ${agent} with no limit on its turns or its spend.`,
          fix: FIXES[agent]!,
        })),
    ),
};
