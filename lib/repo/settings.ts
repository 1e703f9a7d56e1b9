import { join } from 'node:path';
import * as v from 'valibot';
import { Failure } from './failure.ts';
import { userSettingsPath, type Environment } from './home.ts';
import { readJsonc } from './jsonc.ts';

/**
 * One top-level key of skimline.json. Each feature declares its own, with a default and a description for every
 * entry. A `userOnly` section is not read from the repository's file, which anyone may have written.
 */
export interface Section<T = unknown> {
  name: string;
  schema: v.GenericSchema<Record<string, unknown>, T>;
  userOnly?: boolean;
}

export interface Settings {
  /** The section's values: the repository's over the user's over the defaults. */
  of<T>(section: Section<T>): T;
  /** False when `SKIMLINE_<FEATURE>=0` is set, or `<feature>.enabled` is false. */
  enabled(feature: string, byDefault?: boolean): boolean;
}

const SettingsFile = v.optional(v.record(v.string(), v.unknown()), {});

export function isSwitchedOff(value: string | undefined): boolean {
  return /^(?:0|false|off|no)$/i.test(value?.trim() ?? '');
}

/** Throws a Failure that names the file and the entry when the value does not fit. */
function check<T>(
  schema: v.GenericSchema<never, T> | v.GenericSchema<unknown, T>,
  value: unknown,
  where: string,
): T {
  const result = v.safeParse(schema as v.GenericSchema<unknown, T>, value);
  if (result.success) return result.output;
  const [issue] = result.issues;
  throw new Failure(`${[where, v.getDotPath(issue)].filter(Boolean).join('.')}: ${issue.message}`);
}

export function settingsPaths(root: string | undefined, env: Environment): string[] {
  return root ? [userSettingsPath(env), join(root, 'skimline.json')] : [userSettingsPath(env)];
}

export function loadSettings(root: string | undefined, env: Environment): Settings {
  const files = settingsPaths(root, env).map((path) => ({
    path,
    values: check(SettingsFile, readJsonc(path), path),
  }));

  function of<T>({ name, schema, userOnly }: Section<T>): T {
    const merged = {};
    for (const { path, values } of userOnly ? files.slice(0, 1) : files) {
      if (values[name] === undefined) continue;
      check(schema as v.GenericSchema<unknown, T>, values[name], `${path}: ${name}`);
      Object.assign(merged, values[name]);
    }
    return v.parse(schema, merged);
  }

  function enabled(feature: string, byDefault = true): boolean {
    const variable = env[`SKIMLINE_${feature.replace(/[A-Z]/g, '_$&').toUpperCase()}`];
    if (variable) return !isSwitchedOff(variable);
    return of({ name: feature, schema: v.object({ enabled: v.optional(v.boolean(), byDefault) }) }).enabled;
  }

  return { of, enabled };
}

/** An entry of a section: `setting(v.number(), 5, 'How many candidates to list.')`. */
export function setting<T>(schema: v.GenericSchema<T>, fallback: NoInfer<T>, description: string) {
  return v.optional(v.pipe(schema, v.description(description)), fallback as T & {}) as v.GenericSchema<
    T | undefined,
    T
  >;
}
