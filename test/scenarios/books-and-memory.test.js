import { describe, expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude, tool } from '../support/client.js';
import { succeed } from '../support/installed.js';
import { scratch } from '../support/scratch.js';
import { shop } from '../support/shop.js';
import { transcript } from '../support/transcript.js';

const count = (text, part) => text.split(part).length - 1;
const env = { SKIMLINE_INDEX: '0' };

function installed(files) {
  const repo = scratch({ 'cart.py': 'def total(items):\n    return sum(items)\n', ...files });
  expect(repo.cli(['install']).status).toBe(0);
  const file_path = repo.path('cart.py');
  const fix = [
    tool('Read', { file_path }),
    tool('Edit', { file_path, old_string: 'sum(items)', new_string: 'round(sum(items))' }),
    'Rounded.',
  ];
  return { repo, fix };
}

describe.each(CLIENT_VERSIONS)('with the %s client', (version) => {
  test('/handoff costs no request, and the conversation after /clear starts with it, once', async () => {
    const { repo, fix } = installed();
    const claude = await startClaude(repo, { version, env });
    await claude.send('Round the quokka total', fix);
    expect(
      (await claude.send('/remember Totals round half up because the bank does --file cart.py')).requests,
    ).toEqual([]);
    expect((await claude.send('/handoff')).requests).toEqual([]);
    await claude.send('/clear');
    const { sent } = await claude.send('Go on');
    expect(sent).toMatch(
      /Goal: Round the quokka total[^]*half up, because the bank does\nChanged: cart\.py:2\n/,
    );
    await claude.close();

    const resumed = await startClaude(repo, { version, env, resume: claude.sessionId });
    expect(count((await resumed.send('And on')).sent, 'Goal: Round')).toBe(1);
    await resumed.send('/clear');
    expect((await resumed.send('Something else')).sent).not.toContain('quokka');
    expect(repo.json(['recall', 'quokka']).memories).toMatchObject([
      { answer: 'Rounded.', changed: [{ path: 'cart.py' }] },
    ]);
  });

  test('after a compaction only what the summary lacks is restored, and a resume adds nothing', async () => {
    const { repo, fix } = installed();
    const claude = await startClaude(repo, {
      version,
      env,
      summary: 'The user wants to round the quokka total.',
    });
    await claude.send('Round the quokka total', fix);
    await claude.send('/compact');
    expect((await claude.send('Go on')).sent).toContain(
      'not in its summary:\nChanged: cart.py:2\n</skimline>',
    );
    await claude.close();
    const resumed = await startClaude(repo, { version, env, resume: claude.sessionId });
    expect(count((await resumed.send('And on')).sent, 'not in its summary')).toBe(1);
  });

  test('/savings costs no request, and books what the model was really spared', async () => {
    const log = Array.from({ length: 700 }, (_, n) => `ok ${n} - the item was checked`).join('\n');
    const { repo } = installed({ 'build.log': `${log}\nerror: cannot find module cart\n` });
    const claude = await startClaude(repo, { version, env });
    const { toolResults } = await claude.send('Why did it fail?', [
      tool('Bash', { command: 'cat build.log' }),
      'A module.',
    ]);
    const savings = await claude.send('/savings');
    expect(savings.requests).toEqual([]);
    // The old client prints a blocked prompt's reason only in the terminal interface.
    if (version === 'newest') expect(savings.shown).toContain('This conversation');
    await claude.close();

    const { counts } = repo.json(['savings']).features.find(({ feature }) => feature === 'logs');
    expect(
      Math.abs(repo.read('build.log').length - toolResults[0].text.length - counts.keptOutChars),
    ).toBeLessThan(5);
    const next = repo.hook('SessionStart', { transcript_path: 'new.jsonl' }, { env });
    expect(next.systemMessage).toMatch(/^Skimline \w+ about \$/);
  });
});

test("the bill equals the client's own, at plain and at fast speed", async () => {
  const repo = scratch();
  const claude = await startClaude(repo);
  const cache_creation = { ephemeral_5m_input_tokens: 3000, ephemeral_1h_input_tokens: 5000 };
  const usage = {
    input_tokens: 700,
    output_tokens: 1100,
    cache_read_input_tokens: 30_000,
    cache_creation_input_tokens: 8000,
    cache_creation,
  };
  await claude.send('One', [{ text: 'Yes.', usage }]);
  const { result } = await claude.send('Two', [{ text: 'Yes.', usage: { ...usage, speed: 'fast' } }]);
  await claude.close();
  expect(repo.json(['savings']).costUsd).toBeCloseTo(result.total_cost_usd, 6);
});

test('after an automatic compaction the restoration comes with the next tool result, once', async () => {
  const {
    repo,
    fix: [read, edit],
  } = installed();
  const claude = await startClaude(repo, { env: { ...env, CLAUDE_CODE_AUTO_COMPACT_WINDOW: '100000' } });
  const echo = { name: 'Bash', input: { command: 'echo one' } };
  const full = { tools: [echo], usage: { input_tokens: 195_000 } };
  const { sent, requests } = await claude.send('Round the total', [
    read,
    edit,
    full,
    { tools: [...read.tools, ...read.tools, echo] },
    'Done.',
  ]);
  expect(requests.map(({ thread }) => thread)).toContain('compaction');
  expect(count(sent, 'Changed: cart.py:2')).toBe(1);
});

test('the share saved is of the whole bill, and a loss is shown as one', () => {
  const repo = shop();
  const talk = transcript(repo).prompt('Where is issue_refund?');
  expect(repo.hint('Where is issue_refund?', talk.payload)).toContain('shop/refunds.py');
  talk.answer('In refunds.py.', { write: 2000 }).stop();
  const { savedShare, netSavedUsd, costUsd } = repo.json(['savings']);
  expect(netSavedUsd).toBeLessThan(0);
  expect(savedShare).toBeCloseTo(netSavedUsd / costUsd, 6);
  expect(succeed(repo, ['savings'])).toMatch(/[-−]\d[\d.]*%/);
});
