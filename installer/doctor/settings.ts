import * as v from 'valibot';
import { messageOf } from '../../lib/repo/failure.ts';
import { userSettingsPath, type Environment } from '../../lib/repo/home.ts';
import { readJsonc } from '../../lib/repo/jsonc.ts';
import type { Repo } from '../../lib/repo/root.ts';
import { isSwitchedOff, loadSettings, settingsPaths } from '../../lib/repo/settings.ts';
import { allSections } from '../settings-schema.ts';
import { findingsOf, type Finding } from './finding.ts';

const { ok, warn, fail } = findingsOf('settings');

const isObject = (value: unknown): value is object =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function checkSection(path: string, name: string, values: unknown, isUsers: boolean): Finding[] {
  const section = allSections().find((each) => each.name === name);
  if (!section)
    return name === '$schema' ? [] : [fail(`${path}: "${name}" is not a section, and has no effect.`)];
  if (section.userOnly && !isUsers)
    return [warn(`${path}: "${name}" counts only in your own settings file.`)];
  if (!isObject(values)) return [fail(`${path}: ${name} must be an object.`)];
  const known = Object.keys(section.schema.entries);
  const unknown = Object.keys(values).filter((key) => !known.includes(key));
  const issues = v.safeParse(section.schema, values).issues ?? [];
  return [
    ...unknown.map((key) =>
      fail(`${path}: ${name}.${key} is not a setting. There are: ${known.join(', ')}.`),
    ),
    ...issues.map((issue) => fail(`${path}: ${name}.${v.getDotPath(issue)}: ${issue.message}`)),
  ];
}

function checkFile(path: string, env: Environment): Finding[] {
  try {
    const values = readJsonc(path);
    if (values === undefined) return [];
    if (!isObject(values)) return [fail(`${path} must hold an object.`)];
    const isUsers = path === userSettingsPath(env);
    const findings = Object.entries(values).flatMap(([name, each]) =>
      checkSection(path, name, each, isUsers),
    );
    return findings.length > 0 ? findings : [ok(`${path} is valid.`)];
  } catch (error) {
    return [fail(messageOf(error))];
  }
}

function switchedOff(repo: Repo | undefined, env: Environment): Finding[] {
  if (isSwitchedOff(env.SKIMLINE)) return [fail(`SKIMLINE=${env.SKIMLINE} turns every hook off.`)];
  const settings = loadSettings(repo?.root, env);
  const off = allSections().filter(
    ({ name, schema }) => v.getDefaults(schema).enabled === true && !settings.enabled(name),
  );
  return off.length > 0 ? [warn(`Turned off: ${off.map(({ name }) => name).join(', ')}.`)] : [];
}

export function checkSettings(repo: Repo | undefined, env: Environment): Finding[] {
  const findings = settingsPaths(repo?.root, env).flatMap((path) => checkFile(path, env));
  return findings.some(({ status }) => status === 'fail')
    ? findings
    : [...findings, ...switchedOff(repo, env)];
}
