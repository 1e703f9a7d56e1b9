import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { succeed } from '../support/installed.js';
import { scratch } from '../support/scratch.js';
import { NO_REFRESH, SHOP, shop } from '../support/shop.js';
import { transcript } from '../support/transcript.js';
import { largeModule } from '../views/large-files.js';

const WORD = 'café';

/** Each turns a text that holds WORD into the bytes that an editor or a shell would save. */
const FORMS = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte order mark': (text) => `\ufeff${text}`,
  'UTF-16 and CRLF': (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
  'Latin-1': (text) => Buffer.from(text, 'latin1'),
  tabs: (text) => text.replaceAll('    ', '\t'),
  'other scripts': (text) => text.replaceAll(WORD, 'кафе 咖啡 مقهى ☕'),
  'no final newline': (text) => text.trimEnd(),
};

const asJson = (value) => `// ${WORD}\n${JSON.stringify(value, null, 4)}\n`;

describe.each(Object.entries(FORMS))('saved with %s', (_, save) => {
  test('source gives the same lines, and settings hide the same files', () => {
    const repo = shop({
      'shop/cart.py': save(SHOP['shop/cart.py'].replace('basket', WORD)),
      'prices.py': save(largeModule().replaceAll('a price', WORD)),
      'skimline.json': save(asJson({ index: { exclude: ['web/'] } })),
      '.claude/settings.json': save(asJson({ permissions: { deny: ['Read(refunds.py)'] } })),
    });
    expect(repo.candidates('compute_total subtotal')[0]).toMatchObject({
      path: 'shop/cart.py',
      start: 10,
      end: 12,
      signature: 'def compute_total(self, country)',
    });
    expect(succeed(repo, ['outline', 'prices.py'], NO_REFRESH)).toMatch(
      /601-619 +def round_refund\(amount\)/,
    );
    expect(repo.paths('issue_refund renewSessionCookie').join()).not.toMatch(/refunds|session/);
  });

  test('a log keeps its cause, and a transcript its counts', () => {
    const repo = scratch();
    const passing = Array.from({ length: 300 }, (_, at) => `    ok ${at} - ${WORD} is open\n`).join('');
    repo.write({ 'run.log': save(`${passing}error: the total is 90, should be 81\n${passing}`) });
    const distilled = succeed(repo, ['logs', 'run.log', '--budget', '200']);
    expect(distilled).toContain('from 601 lines');
    expect(distilled).toMatch(/error: the total is 90, should be 81\n/);

    const usage = { input: 700, output: 50 };
    const { path } = transcript(repo).prompt(WORD).answer(WORD, usage).prompt('More').answer(WORD, usage);
    repo.write({ [path]: save(readFileSync(path, 'utf8')) });
    expect(repo.json(['replay', path])).toMatchObject({ prompts: 2, usage: { input: 1400, output: 100 } });
  });
});
