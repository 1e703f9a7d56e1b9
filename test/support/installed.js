import { chmodSync, readdirSync, readFileSync } from 'node:fs';
import { delimiter, join, relative } from 'node:path';
import { currentRuntime } from '../../installer/locations.ts';
import { scratch } from './scratch.js';

export const LOCAL = '.claude/settings.local.json';

export const SHOP = {
  'billing/invoice.py':
    'TAX = 0.2\n\n\ndef compute_invoice_total(lines):\n    return sum(lines) * (1 + TAX)\n',
  'billing/cart.py': 'def add_to_cart(cart, item):\n    cart.append(item)\n',
  'users/login.py': 'def check_password(user, given):\n    return user.hash == given\n',
};
export const QUESTION = 'Fix the rounding in compute_invoice_total';
export const ANSWER = 'billing/invoice.py:4-5';

/** A scratch repository whose hooks start no refresh, which could still be writing when the test ends. */
export function shop(files = SHOP, options) {
  const repo = scratch(files, options);
  repo.env.SKIMLINE_INDEX = '0';
  return repo;
}

/** How many of our blocks in a text name the answer. */
export const timesAnswered = (text) =>
  text.split(/(?:<|&lt;)skimline/).filter((part) => part.includes(ANSWER)).length;

export const runtimeOf = (repo) => currentRuntime(repo.env);

/** Runs a command that must succeed, and returns what it printed. */
export function succeed(repo, args, options) {
  const { status, stdout, stderr } = repo.cli(args, options);
  if (status !== 0) throw new Error(`skimline ${args.join(' ')} exited with ${status}: ${stderr}${stdout}`);
  return stdout;
}

/** Every file and folder below `root` with its bytes, but for git's own and Skimline's state. */
export function snapshot(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    return [
      relative(root, path).replaceAll('\\', '/'),
      entry.isFile() ? readFileSync(path, 'latin1') : 'folder',
    ];
  });
  return Object.fromEntries(entries.filter(([path]) => !/^\.git\/(?!info\/exclude)|^\.skimline/.test(path)));
}

/** Starts the first hook of an event exactly as the settings file has it. */
export function fireInstalled(repo, event, fields, { settings = LOCAL, ...options } = {}) {
  const { command, args } = JSON.parse(repo.read(settings)).hooks[event].at(-1).hooks[0];
  const input = JSON.stringify({
    session_id: crypto.randomUUID(),
    cwd: options.cwd ?? repo.root,
    hook_event_name: event,
    ...fields,
  });
  return args
    ? repo.run(command, args, { input, ...options })
    : repo.run('sh', ['-c', command], { input, ...options });
}

/** An environment whose PATH starts with a shell script of this name. */
export function withProgram(repo, name, script) {
  const path = join(repo.base, 'programs', name);
  repo.write({ [path]: `#!/bin/sh\n${script}\n` });
  chmodSync(path, 0o755);
  return { PATH: `${join(path, '..')}${delimiter}${repo.env.PATH}` };
}
