import { expect, test } from 'vitest';
import { isLogFile, printsLog } from '../../lib/logs/log-commands.ts';

test.each([
  'npm test',
  'cd web && CI=1 npm run test:unit 2>&1',
  'pnpm --filter api build',
  'pnpm vitest run',
  'npm ci && npx tsc',
  'python3 -m pytest -v tests/',
  'uv run pytest',
  'timeout 60 go test -v ./...',
  'cargo build --release | tee build.txt',
  './gradlew :app:test',
  'mvn clean install',
  'make -j 4',
  'pip install -r requirements.txt',
  'docker build .',
  'gh run view 12 --log-failed',
])('%s prints a log', (line) => expect(printsLog(line)).toBe(true));

test.each([
  'git diff',
  'npm test && git diff',
  'npm test | tail -500',
  'npm test | node report.js',
  'npm test > out.txt',
  'npm run export',
  'npm ls',
  'go test -json ./...',
  'eslint --format json .',
  'pytest --collect-only',
  'pytest -s',
  'go test -bench=.',
  'make -n',
  'make report',
  'gh run view 12 --json jobs',
  'cat src/test.ts',
  'echo npm test',
  '',
])('%j is left alone', (line) => expect(printsLog(line)).toBe(false));

test('a log is known by its name, unless a test compares with it', () => {
  const names = ['a.log', 'var/app.log.3', 'nohup.out', 'log.ts', 'CHANGELOG', 'a.log.ts', 'testdata/a.log'];
  expect(names.filter(isLogFile)).toEqual(names.slice(0, 3));
});
