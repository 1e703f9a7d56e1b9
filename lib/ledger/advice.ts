import { HANDOFF_TOKENS, REREAD_TOKENS } from '../host/cache.ts';
import type { EventOf } from '../host/events.ts';
import { compact, dollars, duration } from '../host/figures.ts';
import type { Outcome, Situation } from '../host/intervention.ts';
import { priceList } from '../host/prices.ts';
import { contextTokens, readSteps } from '../host/transcript.ts';
import { cacheStateOf, coldAt, nextRates, type CacheState } from './cache-state.ts';
import { adviceSection } from './settings.ts';

declare module '../host/conversation.ts' {
  interface Facts {
    /** A prompt was held, in the pause after the request made at this time. */
    promptHeld: { requestAt: number };
  }
}

export function rewritesLargeContext(state: CacheState, now: number, minTokens: number): boolean {
  return now > coldAt(state) && state.contextTokens >= minTokens;
}

const HEAD_BYTES = 2 * 1024 * 1024;

function openingTokens(transcriptPath: string): number {
  for (const step of readSteps(transcriptPath, { offset: 0 }, HEAD_BYTES))
    if (step.kind === 'request') return contextTokens(step.usage);
  return 0;
}

/** Only a person at the terminal can send a prompt again, and an image would not come back with it. */
function canHold({ prompt }: EventOf<'UserPromptSubmit'>, { env }: Situation): boolean {
  return env.CLAUDE_CODE_ENTRYPOINT === 'cli' && !prompt.includes('[Image #');
}

/** Tells the user, and never the model, that this prompt pays for the whole context again. */
export function coldCacheAdvice(
  event: EventOf<'UserPromptSubmit'>,
  situation: Situation,
): Outcome | undefined {
  const { now, settings, conversation } = situation;
  const { hold, minTokens } = settings.of(adviceSection());
  const path = event.transcript_path!;
  const state = cacheStateOf(path);
  if (!state || !rewritesLargeContext(state, now, minTokens)) return undefined;
  const { requestAt, contextTokens: tokens } = state;
  if (conversation.all('promptHeld').some((held) => held.requestAt === requestAt)) return undefined;

  const rates = nextRates(state, priceList(settings));
  const freshTokens = openingTokens(path) + HANDOFF_TOKENS + REREAD_TOKENS;
  const isCheaper = freshTokens < tokens;
  const notice = [
    `Skimline: the prompt cache lasts ${duration(state.lifetimeMs)}, and the last request was ${duration(now - requestAt)} ago.`,
    `This prompt writes up to ${compact(tokens)} tokens to it again`,
    rates
      ? `for about ${dollars(tokens * rates.cold)} (${dollars(tokens * rates.warm)} while warm).`
      : '(the model is unpriced).',
    ...(isCheaper
      ? [
          `After /handoff and /clear it would be about ${rates ? dollars(freshTokens * rates.cold) : `${compact(freshTokens)} tokens`}.`,
        ]
      : []),
  ].join(' ');
  if (!hold || !isCheaper || !canHold(event, situation)) return { notice };
  return {
    block: `${notice}\nYour prompt was not sent. Send it again to go ahead; it will not be held twice:\n\n${event.prompt}`,
    facts: [{ kind: 'promptHeld', requestAt }],
  };
}
