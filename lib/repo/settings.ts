import { existsSync, realpathSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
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

/** Where the user has turned one of these off, no repository's file turns it on again. */
const STORES_PRIVATE_TEXT = ['memory', 'capture', 'handoff', 'fullOutput'];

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

/** The user's file, then the repository's. */
export function settingsPaths(root: string | undefined, env: Environment): string[] {
  if (!root) return [userSettingsPath(env)];
  const path = join(root, 'skimline.json');
  // Its values are quoted in errors, so a link could have any JSON file of the user's shown.
  const real = existsSync(path) && statSync(path).isFile() && realpathSync.native(path);
  if (real && !real.startsWith(realpathSync.native(root) + sep))
    throw new Failure(`${path} is a link that leaves the repository. Remove it.`);
  return [userSettingsPath(env), path];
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
    const switchOf = (fallback: boolean) => v.object({ enabled: v.optional(v.boolean(), fallback) });
    const isAllowed =
      !STORES_PRIVATE_TEXT.includes(feature) ||
      of({ name: feature, schema: switchOf(true), userOnly: true }).enabled;
    return isAllowed && of({ name: feature, schema: switchOf(byDefault) }).enabled;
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
