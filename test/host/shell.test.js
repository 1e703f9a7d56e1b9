import fc from 'fast-check';
import { quote } from 'shell-quote';
import { expect, test } from 'vitest';
import { classifyShell } from '../../lib/host/shell.ts';

test.each([
  ['cat src/a.ts', 'src/a.ts'],
  ['cd src && cat -n "my file.ts" 2>/dev/null', 'src/my file.ts'],
  ['LC_ALL=C /bin/cat /tmp/a.ts 2>&1', '/tmp/a.ts'],
  ['# look\ncat a.ts\n', 'a.ts'],
  ['cat a.ts b.ts', undefined],
  ['cat *.ts', undefined],
  ['cat $FILE', undefined],
  ['cat a.ts | head', undefined],
  ['cat a.ts > b.ts', undefined],
  ['cat a.ts\nrm a.ts', undefined],
  ['echo "$(cat a.ts)"', undefined],
])('the whole file of %j is %j', (line, path) => {
  expect(classifyShell(line).wholeFile).toBe(path);
});

test.each([
  ['head -n 40 a.ts', [1, 40]],
  ['head -40 a.ts', [1, 40]],
  ["sed -n '10,25p' a.ts", [10, 25]],
  ["nl -ba a.ts | sed -n '3,9p'", [3, 9]],
  ['tail -n 5 a.ts', undefined],
])('%j is a partial read', (line, lines) => {
  expect(classifyShell(line)).toMatchObject({ kind: 'read' });
  expect(classifyShell(line).reads).toEqual([{ path: 'a.ts', whole: false, lines }]);
});

test.each([
  ['grep -rn -A 3 "func Save" src --include=*.go | head -20', 'content', 'func Save', ['src']],
  ["cd lib; rg -t ts -e 'a$' -e b", 'content', 'a$|b', ['lib']],
  ['git --no-pager grep -n save -- src', 'content', 'save', ['src']],
  ["find src -type f -name '*.ts' 2>/dev/null", 'names', '*.ts', ['src']],
])('searches through Bash are recognised: %j', (line, target, pattern, paths) => {
  expect(classifyShell(line)).toMatchObject({ kind: 'search', searches: [{ target, pattern, paths }] });
});

test('a filter that the agent added is no search', () => {
  const call = classifyShell('CI=1 timeout 60 npm test 2>&1 |\n grep FAIL');
  expect(call).toMatchObject({ kind: 'other', filtered: true, searches: [], overwrites: [] });
  expect(call.commands.map(({ program }) => program)).toEqual(['npm', 'grep']);
  expect(classifyShell('npm test 2>&1').filtered).toBe(false);
});

test.each([
  ["cat > a.ts <<'EOF'\nit's > b.ts\nEOF\necho done >> c.ts", ['a.ts'], ['c.ts']],
  ['(cd src && make | tee out.log); echo 2 > b', ['src/out.log', 'b'], []],
  ['mv new.ts old.ts 2>/dev/null', ['old.ts'], []],
  ["sed -i '' 's/a/b/' a.ts", [], ['a.ts']],
  ['echo "a > b"', [], []],
])('files written by %j', (line, overwrites, edits) => {
  expect(classifyShell(line)).toMatchObject({ overwrites, edits });
});

test('quoted arguments come back as they were, and no text throws', () => {
  const words = fc.array(fc.string({ minLength: 1 }), { maxLength: 4 });
  const property = fc.property(words, fc.string(), (args, noise) => {
    expect(classifyShell(quote(['run', ...args])).commands).toMatchObject([{ program: 'run', args }]);
    classifyShell(noise);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

test('a long here-document or quoted text still shows what it overwrites, and a flood of words is not parsed', () => {
  const body = 'cout << total;\n'.repeat(2000);
  expect(classifyShell(`cat > a.cc <<'EOF'\n${body}EOF`).overwrites).toEqual(['a.cc']);
  expect(classifyShell(`echo '${body}' > a.cc`).overwrites).toEqual(['a.cc']);
  expect(classifyShell(`cat ${'a '.repeat(9000)}`)).toMatchObject({ commands: [], dynamic: true });
});
