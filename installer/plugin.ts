import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { description, license } from '../package.json';
import { Failure, ifPresent } from '../lib/repo/failure.ts';
import { runtimeDir } from '../lib/repo/runtime.ts';
import { readText } from '../lib/repo/text.ts';
import { relativeInside } from '../lib/repo/tree.ts';
import { slashSkills } from './claude/skills.ts';
import { isOwnFile, OWN_MARK } from './edit.ts';
import { hookGroups, shellLaunch, type Launch } from './hook-entries.ts';
import { buildOf, copyRuntime } from './runtime.ts';

const LAUNCHER = `#!/bin/sh\n# ${OWN_MARK}\nexec node "$(dirname "$0")/../runtime/cli.cjs" "$@"\n`;

const README = `<!-- ${OWN_MARK} -->

# Skimline

${description}.

It needs Node 20.17 or later on the PATH. It makes no network request and calls no model. Its index, ledger and memory
stay in each repository's git directory. \`skimline doctor\`, run by the agent, checks the hooks.

    claude plugin marketplace add THIS_FOLDER
    claude plugin install skimline@skimline
`;

function pluginFiles(hasShell: boolean): Record<string, string> {
  const standby = '${CLAUDE_PLUGIN_ROOT}/runtime/standby.cjs';
  const launch = (event: string, args: string[]): Launch =>
    hasShell
      ? shellLaunch(`f="${standby}"`, [event, ...args])
      : { command: 'node', args: [standby, event, ...args] };
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  const [name, author] = ['skimline', { name: 'Skimline' }];
  return {
    // The client updates a plugin only when its version changes.
    '.claude-plugin/plugin.json': json({ name, version: buildOf(runtimeDir), description, author, license }),
    '.claude-plugin/marketplace.json': json({
      name,
      owner: author,
      metadata: { description },
      plugins: [{ name, source: './', description }],
    }),
    'hooks/hooks.json': json({ hooks: hookGroups(launch) }),
    ...Object.fromEntries(
      slashSkills().map((skill) => [`skills/${skill.name}/SKILL.md`, skill.text(skill.name)]),
    ),
  };
}

/** Writes a plugin that is its own marketplace, into an empty folder or over an earlier one of ours. */
export function writePlugin(folder: string, hasShell: boolean): void {
  if (ifPresent(() => statSync(folder))?.isDirectory() === false)
    throw new Failure(`${folder} is not a folder`, 2);
  if (relativeInside(folder, runtimeDir) !== undefined)
    throw new Failure(`${folder} holds the Skimline that is running`, 2);
  const isOurs = isOwnFile(readText(join(folder, 'bin', 'skimline')));
  if (!isOurs && ifPresent(() => readdirSync(folder))?.some((name) => name !== '.git')) {
    throw new Failure(`${folder} is not empty. Name a new folder, or one that \`skimline plugin\` wrote.`);
  }

  for (const [name, text] of Object.entries({ 'bin/skimline': LAUNCHER, ...pluginFiles(hasShell) })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text, { mode: text === LAUNCHER ? 0o755 : 0o644 });
  }
  const readme = join(folder, 'README.md');
  if (isOwnFile(readText(readme) ?? README)) writeFileSync(readme, README);
  rmSync(join(folder, 'runtime'), { recursive: true, force: true });
  copyRuntime(join(folder, 'runtime'));
}
