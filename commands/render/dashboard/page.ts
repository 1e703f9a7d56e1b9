import { createHash } from 'node:crypto';
import { h } from 'preact';
import { render } from 'preact-render-to-string';
import draw from 'text:./draw.js';
import style from 'text:./page.css';
import chartLibrary from 'text:chart.js/dist/chart.umd.min.js';
import { inline } from '../../../lib/host/block.ts';
import type { IndexStatus } from '../../../lib/index/status.ts';
import { cards, figures, type Shown } from './cards.ts';
import { faint } from './parts.ts';

/** One file that loads nothing, and runs no script but these two. Preact escapes all other text. */
export function renderDashboard(name: string, report: Shown, index: IndexStatus | undefined): string {
  const scripts = [chartLibrary.replace(/\/\/# sourceMappingURL=.*/, ''), draw];
  const hashes = scripts.map((script) => `'sha256-${createHash('sha256').update(script).digest('base64')}'`);
  const policy = `default-src 'none'; style-src 'unsafe-inline'; script-src ${hashes.join(' ')}`;
  const verbatim = (tag: 'style' | 'script', __html: string) =>
    h(tag, { dangerouslySetInnerHTML: { __html } });
  const title = `Skimline: ${inline(name)}`;
  const period =
    report.days.length > 0 ? `${report.days[0]!.day} to ${report.days.at(-1)!.day}` : 'no conversations yet';
  const head = h('head', null, [
    h('meta', { charset: 'utf-8' }),
    h('meta', { 'http-equiv': 'Content-Security-Policy', content: policy }),
    h('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    h('title', null, title),
    verbatim('style', style),
  ]);
  const body = h('body', null, [
    h('h1', null, title),
    faint(`${report.assumptions ? 'Replay: what Skimline would have done' : 'Ledger'}, ${period}`),
    figures(report),
    h('main', null, cards(report, index)),
    scripts.map((script) => verbatim('script', script)),
  ]);
  return `<!doctype html>\n${render(h('html', { lang: 'en' }, head, body))}\n`;
}
