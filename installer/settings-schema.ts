import { toJsonSchema } from '@valibot/to-json-schema';
import * as v from 'valibot';
import { slashCommands } from '../commands/cli/slash.ts';
import { byEvent } from '../lib/interventions.ts';
import { setting, type Section } from '../lib/repo/settings.ts';
import { sections } from '../lib/sections.ts';
import { agentPath } from './agent-path.ts';

type FullSection = Omit<Section, 'schema'> & { schema: v.ObjectSchema<v.ObjectEntries, undefined> };

/** The declared sections, and an `enabled` switch for each feature that declares none. */
export function allSections(): FullSection[] {
  const interventions = [...Object.values(byEvent).flat(2), ...slashCommands, ...agentPath];
  const names = new Set([
    ...sections.map(({ name }) => name),
    ...interventions.map(({ feature }) => feature),
  ]);
  return [...names].sort().map((name) => {
    const declared = sections.find((section) => section.name === name);
    const feature = interventions.find((intervention) => intervention.feature === name);
    const enabled = feature && setting(v.boolean(), !feature.optIn, `Turns the ${name} feature on or off.`);
    const { entries } = (declared?.schema ?? {}) as { entries?: v.ObjectEntries };
    return { ...declared, name, schema: v.object({ ...(enabled && { enabled }), ...entries }) };
  });
}

export function settingsSchema(): object {
  const entries = allSections().map(({ name, schema }) => [name, v.optional(v.strictObject(schema.entries))]);
  const file = v.strictObject({ $schema: v.optional(v.string()), ...Object.fromEntries(entries) });
  // Checks that JSON Schema cannot express are left to `doctor`.
  return { title: 'skimline.json', ...toJsonSchema(file, { errorMode: 'ignore', typeMode: 'input' }) };
}
