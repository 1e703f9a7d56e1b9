import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LOCAL, runtimeOf, SHOP, snapshot, succeed } from '../support/installed.js';
import { dist, scratch } from '../support/scratch.js';

function installed(files = SHOP) {
  const repo = scratch(files);
  succeed(repo, ['install']);
  return repo;
}

function doctor(repo, options) {
  const { status, stdout } = repo.cli(['doctor', '--json'], options);
  const { findings } = JSON.parse(stdout);
  const details = (wanted) =>
    findings
      .filter(({ status }) => status === wanted)
      .map(({ detail }) => detail)
      .join('\n');
  return { status, findings, ok: details('ok'), warnings: details('warn'), failures: details('fail') };
}

test('fires each installed hook, and leaves the ledger and the memory as they were', () => {
  const repo = installed();
  const before = [snapshot(repo.stateDir), snapshot(repo.home)];
  const { status, findings, ok, failures } = doctor(repo);
  expect({ status, failures }).toEqual({ status: 0, failures: '' });
  const groups = Object.values(JSON.parse(repo.read(LOCAL)).hooks).flat();
  expect(findings.filter(({ check }) => check === 'hook')).toHaveLength(groups.length);
  expect(ok).toContain('UserPromptSubmit pointed to invoice.py:');
  expect([snapshot(repo.stateDir), snapshot(repo.home)]).toEqual(before);
});

test('tells a hook that is silent from one that is gone, and a new install mends it', () => {
  const repo = installed();
  repo.write({ [join(runtimeOf(repo), 'hook-session-start.cjs')]: '' });
  expect(doctor(repo)).toMatchObject({
    status: 1,
    failures: expect.stringContaining('SessionStart did not run'),
  });
  succeed(repo, ['install']);
  expect(doctor(repo).status).toBe(0);
  rmSync(runtimeOf(repo));
  expect(doctor(repo).failures).toContain('is missing, so the hooks do nothing');
});

test('reports an entry that is missing or changed, and does not run the changed one', () => {
  const repo = installed();
  const settings = JSON.parse(repo.read(LOCAL));
  delete settings.hooks.SessionStart;
  settings.hooks.UserPromptSubmit[0].hooks[0].command = `touch '${repo.path('ran')}' # skimline/current/hook.cjs`;
  repo.write({ [LOCAL]: JSON.stringify(settings) });
  expect(doctor(repo).failures).toContain('missing or out of date: SessionStart, UserPromptSubmit');
  expect(existsSync(repo.path('ran'))).toBe(false);
});

test('points from .claudeignore to permissions.deny, and shows logged errors and switches', () => {
  const repo = installed({ ...SHOP, '.claudeignore': '.env\n' });
  repo.hook('UserPromptSubmit', { prompt: 42 });
  const { status, warnings } = doctor(repo, { env: { SKIMLINE_SLASH: '0' } });
  expect(status).toBe(0);
  expect(warnings).toMatch(/\.claudeignore has no effect.*permissions\.deny/);
  expect(warnings).toContain('UserPromptSubmit: an unknown payload');
  expect(warnings).toContain('Turned off: slash');
});

test('fails on disableAllHooks, an empty index, and unknown or wrong settings', () => {
  const repo = installed({});
  repo.write({
    '.claude/settings.json': '{ "disableAllHooks": true }',
    'skimline.json':
      '{ "$schema": "x", "indx": {}, "index": { "exlude": [] }, "slash": { "enabled": "no" } }',
  });
  const { status, failures } = doctor(repo);
  expect(status).toBe(1);
  for (const cause of ['disableAllHooks', 'index is empty', '"indx"', 'index.exlude', 'slash.enabled']) {
    expect(failures).toContain(cause);
  }
  expect(failures).not.toContain('$schema');
});

test('says so when nothing is installed, also where the settings do not parse', () => {
  const { status, failures } = doctor(scratch({ [LOCAL]: '{ "hooks": ', 'skimline.json': '{' }));
  expect(status).toBe(1);
  expect(failures).toContain('not installed');
  expect(failures).toContain('skimline.json:1 is not valid JSON');
});

test('the schema describes every setting, and the defaults in it pass doctor', () => {
  const repo = installed();
  const { $schema, ...sections } = JSON.parse(repo.read(join(dist, 'skimline.schema.json'))).properties;
  expect($schema).toEqual({ type: 'string' });
  expect(sections.slash.properties.enabled).toMatchObject({ type: 'boolean', default: true });
  const defaults = Object.entries(sections).map(([name, { properties }]) => {
    for (const [key, entry] of Object.entries(properties))
      expect(entry.description, `${name}.${key}`).toBeTruthy();
    return [name, Object.fromEntries(Object.entries(properties).map(([key, entry]) => [key, entry.default]))];
  });
  repo.write({
    [join(repo.home, '.config/skimline/skimline.json')]: JSON.stringify(Object.fromEntries(defaults)),
  });
  expect(doctor(repo)).toMatchObject({ failures: '', ok: expect.stringContaining('skimline.json is valid') });
});
