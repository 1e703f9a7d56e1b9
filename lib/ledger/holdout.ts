import * as v from 'valibot';
import { setting, type Section, type Settings } from '../repo/settings.ts';
import { hashText } from '../repo/text.ts';

export function holdoutSection(): Section<{ share: number }> {
  const share = setting(
    v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    0,
    'The share of conversations, from 0 to 1, in which Skimline gives the model nothing, for comparison.',
  );
  return { name: 'holdout', schema: v.object({ share }) };
}

/** Undefined when no holdout runs. Session ids are random, so their hash is a fair draw that every hook repeats. */
export function isHeldOut(session: string, settings: Settings): boolean | undefined {
  const { share } = settings.of(holdoutSection());
  return share > 0 ? (hashText(session) % 1000) / 1000 < share : undefined;
}
