/** From a fresh clone to a first shortlist. It runs before anything is installed, so it uses Node's own modules only. */
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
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

/** Through a shell, since npm is a .cmd file on Windows. */
const npm = (args) => run(`npm ${args}`, [], { cwd: checkout, shell: true });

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
// `npm run` moves to the checkout, and tells where the user was.
const repository = resolve(process.env.npm_lifecycle_event === 'setup' ? process.env.INIT_CWD : '.', folder);
if (!statSync(repository, { throwIfNoEntry: false })?.isDirectory())
  stop(`${repository} is not a folder.`, 2);
const question = rest[0]?.startsWith('-') ? undefined : rest.shift();

const modified = (path) => statSync(join(checkout, path)).mtimeMs;
const marker = join('node_modules', '.package-lock.json');
if (!existsSync(join(checkout, marker)) || modified(marker) < modified('package-lock.json')) {
  // Only the grammars' .wasm files are used, so no install script has to run, and no compiler.
  npm('ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}
npm('run --silent build');
run(process.execPath, [cli, 'install', repository, ...rest]);

if (!rest.includes('--dry-run')) {
  const text = question ?? sampleQuestion(repository);
  console.log(`\nskimline query ${JSON.stringify(text)}`);
  run(process.execPath, [cli, 'query', '--', text], { cwd: repository });
}
