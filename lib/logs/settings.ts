import * as v from 'valibot';
import { setting, type Section } from '../repo/settings.ts';

export const DEFAULT_BUDGET = 2000;
/** Below this not even the first line fits. */
export const MIN_BUDGET = 40;

export const logsSettings = {
  name: 'logs',
  schema: v.object({
    enabled: setting(
      v.boolean(),
      true,
      'Distil long build, test and install output, and whole reads of log files.',
    ),
    budget: setting(
      v.pipe(v.number(), v.integer(), v.minValue(200), v.maxValue(2500)),
      DEFAULT_BUDGET,
      'The most tokens that a hook gives the model of one log.',
    ),
  }),
} satisfies Section;

const fullOutputSettings = {
  name: 'fullOutput',
  schema: v.object({
    enabled: setting(
      v.boolean(),
      false,
      'Keep the full output of a failing command, and give the model the part that the client drops.',
    ),
  }),
} satisfies Section;

export const sections: Section[] = [logsSettings, fullOutputSettings];
