import fc from 'fast-check';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COLUMNS } from '../../lib/index/format.ts';
import { indexPath, openIndex } from '../../lib/index/reader.ts';
import { refreshIndex } from '../../lib/index/refresh.ts';
import { rank } from '../../lib/rank/rank.ts';
import { findRepo } from '../../lib/repo/root.ts';
import { workingTree } from '../../lib/repo/tree.ts';
import { countOf, LONG, SEED } from '../faults/runs.js';
import { scratch } from '../support/scratch.js';
import { SHOP, shop } from '../support/shop.js';

/** Everything but where the records happen to lie. */
function contentsOf(repo) {
  const index = openIndex(repo);
  const names = Object.keys(COLUMNS).filter((name) => !name.startsWith('entry'));
  const columns = Object.fromEntries(names.map((name) => [name, index.columns.all(name).join()]));
  const records = index
    .allFiles()
    .map((file) => [file.path, file.bytes > 0 && index.record(file).places.join()]);
  index.close();
  return { summary: index.summary, columns, records };
}

function dependenciesOf(scratchRepo, path) {
  const index = openIndex(findRepo(scratchRepo.root, scratchRepo.env));
  const paths = Array.from(index.imports(index.find(path).id), (id) => index.file(id).path);
  index.close();
  return paths;
}

const name = fc.constantFrom('Alpha', 'Beta', 'Gamma', 'Is');
const stem = fc.constantFrom('one', 'two', 'three');
const edit = fc.oneof(
  fc
    .tuple(stem, name, name)
    .map(([file, own, used]) => [`pkg/${file}.go`, `package pkg\n\nfunc ${own}() { ${used}() }\n`]),
  fc
    .tuple(stem, stem, name)
    .map(([file, other, own]) => [`app/${file}.py`, `from app.${other} import x\n\ndef ${own}(): pass\n`]),
  stem.map((file) => [`app/${file}.py`, 'binary\0']),
  fc.constantFrom('pkg/one.go', 'app/two.py', 'shop/tax.py').map((path) => [path, undefined]),
);

test('after any sequence of edits, a refreshed index equals a rebuilt one', LONG, async () => {
  const files = scratch({
    ...SHOP,
    'pkg/one.go': 'package pkg\n',
    'pkg/two.go': 'package pkg\n',
    'pkg/three.go': 'package pkg\n',
  });
  const repo = findRepo(files.root, files.env);
  await refreshIndex(repo, files.env);
  const property = fc.asyncProperty(fc.array(edit, { minLength: 1, maxLength: 4 }), async (edits) => {
    for (const [path, content] of edits) {
      if (content === undefined) rmSync(files.path(path), { force: true });
      else files.write({ [path]: content });
      await refreshIndex(repo, files.env);
    }
    const refreshed = contentsOf(repo);
    rmSync(indexPath(repo));
    await refreshIndex(repo, files.env);
    expect(refreshed).toEqual(contentsOf(repo));
  });
  await fc.assert(property, { seed: SEED, numRuns: countOf('FAULT_EDITS', 25), endOnFailure: true });
});

test('a package import links only to the files that define what is used', () => {
  const repo = shop({
    'go.mod': 'module example.com/shop\n',
    'main.go': 'package main\n\nimport "example.com/shop/pay"\n\nfunc main() { pay.Charge() }\n',
    'pay/charge.go': 'package pay\n\nfunc Charge() { audit() }\n',
    'pay/audit.go': 'package pay\n\nfunc audit() {}\n',
  });
  expect(dependenciesOf(repo, 'main.go')).toEqual(['pay/charge.go']);
  expect(dependenciesOf(repo, 'pay/charge.go')).toEqual(['pay/audit.go']);
  expect(dependenciesOf(repo, 'shop/cart.py')).toEqual(['shop/tax.py']);
});

test('many small refreshes leave few packs', async () => {
  const files = scratch(SHOP);
  for (let round = 0; round < 30; round++) {
    files.write({ [`notes/${round}.txt`]: `note number ${round}` });
    await refreshIndex(findRepo(files.root, files.env), files.env);
  }
  expect(
    readdirSync(join(files.stateDir, 'index')).filter((file) => file.endsWith('.pack')).length,
  ).toBeLessThan(15);
});

test('a large tree is published by its words first, and then with its symbols', async () => {
  const filler = '# nothing but a long remark that stands here to take up room\n'.repeat(3000);
  const files = scratch(
    Object.fromEntries(
      Array.from({ length: 48 }, (_, at) => [`m${at}.py`, `def task_${at}x(): pass\n${filler}`]),
    ),
  );
  const repo = findRepo(files.root, files.env);
  let early;
  const onProgress = (stage) => (early ??= stage === 'symbols' ? openIndex(repo) : undefined);
  await refreshIndex(repo, files.env, { onProgress });

  expect(early.summary).toMatchObject({ files: 48, unparsed: 48 });
  const { candidates } = await rank(
    'task_17x',
    { index: early, tree: workingTree(repo, files.env) },
    { limit: 1 },
  );
  expect(candidates).toMatchObject([{ path: 'm17.py', start: 1, end: 1, symbol: 'task_17x' }]);
  expect(files.json(['status']).index.unparsed).toBe(0);
});

test('a refresh that runs out of time publishes what it has, and the next one finishes', async () => {
  const files = scratch(SHOP);
  await refreshIndex(findRepo(files.root, files.env), files.env, { isOutOfTime: () => true });
  expect(files.json(['status']).index).toMatchObject({ files: 6, unparsed: 6 });
  expect(files.json(['index'])).toMatchObject({ files: 6, unparsed: 0 });
});

test('a damaged index or pack never hangs a search, and a refresh repairs it', LONG, async () => {
  const files = shop();
  const repo = findRepo(files.root, files.env);
  const sound = contentsOf(repo);
  const damage = fc.record({
    kind: fc.constantFrom('.index', '.pack'),
    at: fc.double({ min: 0, max: 0.999, noNaN: true }),
    flip: fc.integer({ min: 0, max: 255 }),
  });
  const property = fc.asyncProperty(damage, async ({ kind, at, flip }) => {
    const folder = join(files.stateDir, 'index');
    const path = join(
      folder,
      readdirSync(folder).find((file) => file.endsWith(kind)),
    );
    const bytes = readFileSync(path);
    const position = Math.floor(at * bytes.length);
    bytes[position] ^= flip;
    writeFileSync(path, flip === 0 ? bytes.subarray(0, position) : bytes);

    const index = openIndex(repo);
    await rank('compute the cart total', { index, tree: workingTree(repo, files.env) }).catch(() => {});
    index?.close();
    await refreshIndex(repo, files.env);
    expect(contentsOf(repo)).toEqual(sound);
  });
  await fc.assert(property, { seed: SEED, numRuns: countOf('FUZZ_RUNS', 60), endOnFailure: true });
});
