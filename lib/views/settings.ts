import * as v from 'valibot';
import { setting, type Section } from '../repo/settings.ts';

export function outlineSettings() {
  return {
    name: 'outlines',
    schema: v.object({
      enabled: setting(v.boolean(), true, 'Give an outline in place of a whole read of a large file.'),
      minPayoff: setting(
        v.pipe(v.number(), v.minValue(0)),
        1.25,
        'How many times an outline must save what its follow-up reads are expected to cost. Higher gives fewer outlines.',
      ),
    }),
  };
}

function switchFor(name: string, byDefault: boolean, description: string): Section {
  return { name, schema: v.object({ enabled: setting(v.boolean(), byDefault, description) }) };
}

export const sections: Section[] = /* @__PURE__ */ (() => [
  outlineSettings(),
  switchFor(
    'searchNotes',
    false,
    'After a search, add the symbols that its hits lie in, and a small definition in full.',
  ),
  switchFor(
    'repeats',
    true,
    'Tell the agent when a command fails in the same way three times with no change between.',
  ),
  switchFor(
    'strict',
    false,
    'Outline every sizeable source file first, whether or not that is expected to pay.',
  ),
  switchFor('commandHint', true, 'Tell the agent of the look-up commands that your permission rules allow.'),
])();
