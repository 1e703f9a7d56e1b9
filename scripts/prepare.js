/**
 * Builds dist/, and first installs the build's libraries where they are missing or out of date: on a fresh clone, and
 * in a global install from a git URL, where npm leaves them out. It uses Node's own modules only.
 */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, realpathSync, statSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';

const checkout = join(import.meta.dirname, '..');
const modified = (path) => statSync(join(checkout, path), { throwIfNoEntry: false })?.mtimeMs;

/** Through a shell, since npm is a .cmd file on Windows. The flags undo those inherited from an outer npm. */
function npm(args) {
  const line = `npm --global=false --prefix . ${args}`;
  const { status } = spawnSync(line, { cwd: checkout, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * For a global install from a git URL, npm first links its temporary clone into place, then unpacks the package
 * through that link, and deletes the clone. A real folder in place of the link keeps the package.
 */
function replaceTemporaryLink({ npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isLinking }) {
  if (!prefix || isLinking || !basename(checkout).startsWith('git-clone')) return;
  const link = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'skimline');
  if (!existsSync(link) || realpathSync(link) !== realpathSync(checkout)) return;
  unlinkSync(link);
  mkdirSync(link);
}

// npm runs this script before it writes its own marker, and a second install must not start inside the first.
const isPresent =
  process.env.npm_lifecycle_event === 'prepare'
    ? modified('node_modules/esbuild')
    : modified('node_modules/.package-lock.json') >= modified('package-lock.json');
// Only the grammars' .wasm files are used, so no install script has to run, and no compiler.
if (!isPresent)
  npm('ci --include=dev --ignore-scripts --dry-run=false --no-audit --no-fund --loglevel=error');
npm('run --silent build');
replaceTemporaryLink(process.env);
