import { expect, test } from 'vitest';
import { byEvent } from '../../lib/interventions.ts';
import { stateText } from '../support/state.js';
import { converse, FILES, quietShop, runner } from './session.js';

const features = [
  ...Object.values(byEvent)
    .flat(2)
    .map(({ feature }) => feature),
  'slash',
];
const allOff = Object.fromEntries(features.map((name) => [name, { enabled: false }]));
const variables = features.map((name) => [`SKIMLINE_${name.replace(/[A-Z]/g, '_$&').toUpperCase()}`, '0']);

test.each([
  ['SKIMLINE=0', {}, { SKIMLINE: '0' }],
  ["each feature's variable", {}, Object.fromEntries(variables)],
  ["each feature's setting", allOff, {}],
])('turned off by %s, a whole conversation gets no reply and stores nothing', (_, settings, env) => {
  const repo = quietShop({ ...FILES, 'skimline.json': JSON.stringify(settings) });
  const before = stateText(repo);
  expect(converse(repo, runner(repo, env)).trim()).toBe('');
  expect(stateText(repo)).toBe(before);
});
