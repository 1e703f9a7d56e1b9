/** What users opt into at install. None of it is counted as a saving. */
import { join } from 'node:path';
import { parse } from 'shell-quote';
import { catalogue } from '../../commands/cli/catalogue.ts';
import { readText } from '../../lib/repo/text.ts';
import { STYLES, type Choices } from '../choices.ts';
import { ownFile, ownMarkdown, type Edit } from '../edit.ts';
import { COMMAND_GUIDE } from '../instructions.ts';
import { listItems, slot, valueAt } from '../json-edits.ts';
import { currentRuntime, NAMES_OUR_HOOK, shellWord } from '../locations.ts';
import { readReceipt } from '../receipt.ts';
import { claudeFolder, claudeSettings, type Target } from '../target.ts';
import { targetsAround } from './installs.ts';

const STYLE_RULES: Record<(typeof STYLES)[number], string> = {
  concise:
    'Lead with the result. Leave out greetings, restatements of the request and closing offers. Write full sentences.',
  terse:
    'Answer in a few short sentences or a short list. Do not announce tool calls, and do not repeat what a diff shows.',
  minimal:
    'Answer in as few words as carry the facts; fragments are fine. Write nothing between tool calls. Explain only when asked.',
};
const OUR_STYLE = new RegExp(`^"skimline-(?:${STYLES.join('|')})"$`);
const ALWAYS_IN_FULL =
  'Never shorten code, commands, paths or error messages. Always say what failed, what you did not check, and what cannot be undone.';

const EXPLORER = ownMarkdown(
  {
    name: 'skimline-explorer',
    description:
      'Finds where something is defined or used in this repository, and reports path:line ranges. Changes nothing.',
    tools: 'Bash, Read, Grep, Glob',
    model: 'haiku',
  },
  `You locate code, and you change no file.\n\n${COMMAND_GUIDE}\n\nStart with \`skimline query\`, and read only the ranges that you need. Report each finding as path:start-end with one line on why it matters, and say what you did not find.`,
);

/** Templates such as .env.example stay readable, so each kind of .env file is named. */
const SECRET_FILES = [
  ...['.env', '.envrc', '.env.local', '.env.*.local', '.env.dev*', '.env.prod*', '.env.staging'],
  ...[
    '*.pem',
    '*.key',
    '*.p12',
    '*.pfx',
    'id_rsa',
    'id_ecdsa',
    'id_ed25519',
    'credentials.json',
    '*.tfstate',
  ],
];

function styleEdits(target: Target, chosen: Choices['style']): Edit[] {
  const files = STYLES.map((level) => {
    const name = `skimline-${level}`;
    const fields = { name, description: `Shorter replies: ${level}`, 'keep-coding-instructions': true };
    const path = join(claudeFolder(target), 'output-styles', `${name}.md`);
    return ownFile(
      path,
      ownMarkdown(fields, `${STYLE_RULES[level]}\n\n${ALWAYS_IN_FULL}`),
      chosen === undefined ? undefined : level === chosen,
    );
  });
  return [...files, slot(claudeSettings(target), 'outputStyle', chosen && `skimline-${chosen}`, OUR_STYLE)];
}

/** The user's own command, also when one of ours wraps it by now. */
function unwrapped(command = ''): string {
  if (!/skimline(?:[\\/]current[\\/]cli\.cjs')? statusline(?:$| --with )/.test(command)) return command;
  const words = parse(command);
  return words.includes('--with') ? String(words[words.indexOf('--with') + 1]) : '';
}

/** The client has one status line, so ours runs the one that it takes the place of. */
function statusLine({ repo, env }: Target): object {
  const lines = targetsAround(repo, env).flatMap(
    (target) =>
      (valueAt(readText(claudeSettings(target)), ['statusLine']) as { command?: string } | undefined) ?? [],
  );
  const own = unwrapped(lines.at(-1)?.command);
  const cli = join(currentRuntime(env), 'cli.cjs');
  const command = `node ${shellWord(cli)} statusline${own && ` --with ${shellWord(own)}`}`;
  return { ...lines.at(-1), type: 'command', command };
}

export function extraEdits(target: Target, choices: Choices): Edit[] {
  const settings = claudeSettings(target);
  const earlier = readReceipt(target)?.choices;
  const state = (extra: 'denySecrets' | 'allowCommands') => ({
    wanted: choices[extra],
    wasAdded: earlier?.[extra],
  });
  const readOnly = catalogue().flatMap(({ name, readOnly }) => (readOnly ? name : []));
  const [denied, allowed] = [
    SECRET_FILES.map((name) => `Read(**/${name})`),
    readOnly.map((name) => `Bash(skimline ${name} *)`),
  ];
  return [
    ...styleEdits(target, choices.style),
    ownFile(join(claudeFolder(target), 'agents', 'skimline-explorer.md'), EXPLORER, choices.explorer),
    listItems(settings, ['permissions', 'deny'], denied, state('denySecrets')),
    listItems(settings, ['permissions', 'allow'], allowed, state('allowCommands')),
    slot(settings, 'statusLine', choices.statusline && statusLine(target), NAMES_OUR_HOOK),
  ];
}
