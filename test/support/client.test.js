import { describe, expect, test } from 'vitest';
import { CLIENT_VERSIONS, startClaude, subagent, tool, toolResultsOf } from './client.js';
import { scratch } from './scratch.js';

describe.each(CLIENT_VERSIONS)('the %s client against the scripted model', (version) => {
  test('runs tools and subagents, compacts, resumes and clears', async () => {
    const repo = scratch({ 'cart.py': 'def total(): pass\n' });
    const read = tool('Read', { file_path: repo.path('cart.py') }, { usage: { output_tokens: 77 } });
    const claude = await startClaude(repo, { version, summary: 'We read the cart.' });

    const first = await claude.send('Look at the cart', [read, 'Seen.']);
    expect(first.toolResults).toMatchObject([{ text: expect.stringContaining('def total') }]);
    expect(first.result.result).toBe('Seen.');

    const echo = tool('Bash', { command: 'echo from-below' });
    const second = await claude.send('Delegate', [subagent('Say where you are', [echo, 'Below.'])]);
    const below = second.requests.findLast(({ thread }) => thread === 'Say where you are');
    expect(toolResultsOf(below)[0].text).toContain('from-below');
    expect(second.toolResults).toMatchObject([{ text: expect.stringContaining('Below.') }]);

    await claude.send('/compact');
    await claude.close();
    expect(claude.transcript().some(({ message }) => message?.usage?.output_tokens === 77)).toBe(true);

    const resumed = await startClaude(repo, { version, resume: claude.sessionId });
    expect((await resumed.send('Go on')).sent).toContain('We read the cart.');
    await resumed.send('/clear');
    expect((await resumed.send('Start again')).sent).not.toContain('We read the cart.');
    expect(resumed.sessionId).not.toBe(claude.sessionId);
  });
});
