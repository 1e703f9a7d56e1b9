import * as v from 'valibot';
import { setting, type Section } from '../repo/settings.ts';

/** It deletes the user's data, so a repository's own file has no say in it. */
export function retentionSection(): Section<{ days: number }> {
  const days = v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(36_500));
  const description = 'How long captured turns are kept. Decisions and notes are kept for good.';
  return { name: 'retention', userOnly: true, schema: v.object({ days: setting(days, 90, description) }) };
}

function switchSection(name: string, description: string): Section {
  return { name, schema: v.object({ enabled: setting(v.boolean(), true, description) }) };
}

export const sections: Section[] = /* @__PURE__ */ (() => [
  switchSection('memory', 'Add decisions and notes to the prompts that they match. Off also stops capture.'),
  switchSection('capture', 'Keep each turn: the request, files, commands and the gist of the answer.'),
  switchSection('handoff', 'Start from /handoff after /clear, and restore what a compaction leaves out.'),
  retentionSection(),
])();
