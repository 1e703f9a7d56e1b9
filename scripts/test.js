/** `npm test`: installs what is missing, builds, and runs every check. It uses Node's own modules only. */
import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';

const checkout = join(import.meta.dirname, '..');
const modified = (path) => statSync(join(checkout, 'test/tools', path), { throwIfNoEntry: false })?.mtimeMs;

function run(line) {
  console.log(`\n$ ${line}`);
  const { status } = spawnSync(line, { cwd: checkout, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

run('node scripts/prepare.js');
if (!(modified('node_modules/.package-lock.json') >= modified('package-lock.json'))) {
  run('npm ci --prefix test/tools --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error');
}
run('npm run --silent lint');
run('tsx evals/quality.ts');
run('vitest run');
