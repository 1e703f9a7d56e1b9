import type { Situation } from '../../host/intervention.ts';
import { priceList } from '../../host/prices.ts';

// All set on the tuning half of evals/outlines.ts.
const CHARS_PER_TOKEN = 3;
/** The usual context at a large read, for an agent that has not finished a turn yet. */
const USUAL_CONTEXT_TOKENS = 55_000;
/** A result is sent again with each later request. The fuller the context, the sooner a compaction ends that. */
const LATER_REQUESTS = { most: 50, least: 15, noneAtTokens: 200_000, tokensEach: 3000 };
/** Follow-up reads when the outline shows all that is needed, and how many more when it shows nothing of it. */
const FOLLOW_UPS = { always: 0.25, whenMissed: 4 };
const FOLLOW_UP_READ_TOKENS = 1300;
const FOLLOW_UP_CALL_TOKENS = 150;
/** For a model without a known price, as multiples of its input price. */
const USUAL_PRICE = { cacheRead: 0.1, cacheWrite5m: 1.25, output: 5 };

/**
 * What keeping some characters out of the context saves, over what the follow-up reads are expected to cost.
 * `covered` is the share of the agent's need that is shown. Above 1 is a gain.
 */
export function payoff(keptOutChars: number, covered: number, { conversation, settings }: Situation): number {
  const context = conversation.recent('usage').at(-1)?.contextTokens ?? USUAL_CONTEXT_TOKENS;
  const model = conversation.all('usage').at(-1)?.model ?? '';
  const { cacheRead, cacheWrite5m, output } = priceList(settings)(model, context) ?? USUAL_PRICE;

  const { most, least, noneAtTokens, tokensEach } = LATER_REQUESTS;
  const requests = Math.max(least, Math.min(most, (noneAtTokens - context) / tokensEach));
  const carriedToken = cacheWrite5m + requests * cacheRead;
  const followUp =
    context * cacheRead + FOLLOW_UP_CALL_TOKENS * output + FOLLOW_UP_READ_TOKENS * carriedToken;
  const followUps = FOLLOW_UPS.always + FOLLOW_UPS.whenMissed * (1 - covered);
  return ((keptOutChars / CHARS_PER_TOKEN) * carriedToken) / (followUps * followUp);
}
