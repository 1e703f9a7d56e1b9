import * as v from 'valibot';
import { setting, type Section } from '../repo/settings.ts';

export const hintSettings = {
  name: 'hints',
  schema: v.object({
    enabled: setting(v.boolean(), true, 'Add ranked file:line candidates to prompts.'),
    source: setting(
      v.boolean(),
      true,
      'Add the source of one small symbol when it is very likely the answer.',
    ),
  }),
};

export const sections: Section[] = [hintSettings];
