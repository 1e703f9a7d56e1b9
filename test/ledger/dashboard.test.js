/* global Chart, document, getComputedStyle, window */
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { findProgram } from '../support/programs.js';
import { scratch } from '../support/scratch.js';
import { requireTool } from '../support/tools.js';
import { transcript } from '../support/transcript.js';

const HOSTILE = [
  '</script><script>window.attacked=1</script>.py',
  '"><img src=x onerror=window.attacked=1>.py',
  `${'long'.repeat(60)}.py`,
];

const chromium = findProgram(['chromium', 'chromium-browser', 'google-chrome']);

test.runIf(chromium)(
  'the page draws offline, on a phone, in light and dark, and hostile names stay text',
  async () => {
    const repo = scratch({ 'a.py': '' });
    const talk = transcript(repo, { model: 'claude-opus-4-6' }).prompt('Go');
    for (const name of HOSTILE) talk.tool('Read', { file_path: name }, 'text', { usage: { write: 9000 } });
    const args = ['--disable-quic', '--disable-background-networking', '--disable-component-update'];
    const browser = await requireTool('playwright-core').chromium.launch({
      executablePath: chromium,
      args,
    });
    onTestFinished(() => browser.close());

    const backgrounds = new Set();
    for (const [colorScheme, ...options] of [['light'], ['dark', '--replay']]) {
      const url = pathToFileURL(repo.cli(['dashboard', ...options]).stdout.trim()).href;
      const page = await browser.newPage({ colorScheme, viewport: { width: 360, height: 700 } });
      const [requests, errors] = [[], []];
      page.on('request', (request) => requests.push(request.url()));
      page.on('pageerror', (error) => errors.push(error));
      page.on('console', (message) => errors.push(message.text()));
      await page.goto(url);
      await page.click('summary');

      const seen = await page.evaluate(() => ({
        attacked: window.attacked,
        width: document.documentElement.scrollWidth,
        charts: [...document.querySelectorAll('canvas')].map(
          (canvas) => Chart.getChart(canvas).data.labels.length,
        ),
        background: getComputedStyle(document.body).backgroundColor,
        text: document.body.innerText,
      }));
      expect(seen).toMatchObject({ attacked: undefined, width: 360, charts: [1, 5] });
      for (const text of [...HOSTILE, 'Turn 1, 3 requests']) expect(seen.text).toContain(text);
      expect([requests, errors]).toEqual([[url], []]);
      backgrounds.add(seen.background);
    }
    expect(backgrounds.size).toBe(2);
    expect(repo.git('status', '--porcelain')).toBe('');
  },
);
