/** From a fresh clone to a first shortlist. It runs before anything is installed, so it uses Node's own modules only. */
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

const USAGE =
  'Usage: node scripts/setup.js REPOSITORY ["a question about its code"] [options of skimline install]';
const checkout = fileURLToPath(new URL('..', import.meta.url));
const cli = join(checkout, 'dist', 'cli.cjs');

function stop(message, code) {
  (code === 0 ? console.log : console.error)(message);
  process.exit(code);
}

function run(command, args, options) {
  const { status } = spawnSync(command, args, { stdio: 'inherit', ...options });
  if (status !== 0) process.exit(status ?? 1);
}

/** The latest commit subject that leads somewhere, or else the names in the top folder. */
function sampleQuestion(cwd) {
  const read = (command, args) => spawnSync(command, args, { cwd, encoding: 'utf8' }).stdout ?? '';
  const subjects = read('git', ['log', '--no-merges', '-10', '--format=%s']).split('\n').filter(Boolean);
  const speaks = (text) =>
    JSON.parse(read(process.execPath, [cli, 'query', '--json', '--', text]) || '{}').speaks;
  const names = readdirSync(cwd).filter((name) => !name.startsWith('.'));
  return subjects.find(speaks) ?? (names.slice(0, 10).join(' ') || 'main');
}

const [folder, ...rest] = process.argv.slice(2);
const [major, minor] = process.versions.node.split('.').map(Number);
if (folder === '--help' || folder === '-h') stop(USAGE, 0);
if (!folder || folder.startsWith('-')) stop(USAGE, 2);
if (major < 20 || (major === 20 && minor < 17))
  stop(`Skimline needs Node 20.17 or later, not ${process.version}.`, 1);
const repository = resolve(folder);
if (!statSync(repository, { throwIfNoEntry: false })?.isDirectory())
  stop(`${repository} is not a folder.`, 2);
const question = rest[0]?.startsWith('-') ? undefined : rest.shift();

run(process.execPath, [join(checkout, 'scripts', 'prepare.js')]);
run(process.execPath, [cli, 'install', repository, ...rest]);

if (!rest.includes('--dry-run')) {
  const text = question ?? sampleQuestion(repository);
  console.log(`\nskimline query ${JSON.stringify(text)}`);
  run(process.execPath, [cli, 'query', '--', text], { cwd: repository });
}
