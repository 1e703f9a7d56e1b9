import { h, type ComponentChild, type ComponentChildren } from 'preact';
import { dollars } from '../../../lib/host/figures.ts';

export function faint(text: string): ComponentChild {
  return h('p', { class: 'faint' }, text);
}

export function card(title: string, content: ComponentChildren): ComponentChild {
  return h('section', null, h('h2', null, title), content);
}

export function figure(name: string, value: string, remark: string): ComponentChild {
  return h('div', null, h('dt', null, name), h('dd', null, h('strong', null, value), faint(remark)));
}

export function table(head: string[], rows: ComponentChildren[][]): ComponentChild {
  if (rows.length === 0) return faint('Nothing yet.');
  const row = (tag: 'th' | 'td', cells: ComponentChildren[]) =>
    h(
      'tr',
      null,
      cells.map((cell) => h(tag, null, cell)),
    );
  const body = h(
    'tbody',
    null,
    rows.map((cells) => row('td', cells)),
  );
  return h('div', { class: 'table' }, h('table', null, h('thead', null, row('th', head)), body));
}

/** The label gives a screen reader the last few points. */
export function chart(type: 'line' | 'bar', points: [label: string, usd: number][]): ComponentChild {
  const series = { type, labels: points.map(([label]) => label), values: points.map(([, usd]) => usd) };
  const label = points
    .slice(-5)
    .map(([name, usd]) => `${name}: ${dollars(usd)}`)
    .join(', ');
  const canvas = h('canvas', { role: 'img', 'aria-label': label, 'data-series': JSON.stringify(series) });
  return h('div', { class: 'chart' }, canvas);
}
