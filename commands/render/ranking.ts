import { inline } from '../../lib/host/block.ts';
import type { Candidate } from '../../lib/rank/candidate.ts';
import type { Ranking } from '../../lib/rank/rank.ts';
import { clip } from '../../lib/repo/text.ts';

function linesOf({ path, start, end, symbol, signature, score, signals = [] }: Candidate): string[] {
  const effects = signals
    .filter(({ value, effect }) => value !== 0 || Math.abs(effect) >= 0.005)
    .map(
      ({ signal, value, effect }) =>
        `${((effect < 0 ? '' : '+') + effect.toFixed(2)).padStart(12)}  ${signal} = ${value.toFixed(2)}`,
    );
  return [
    inline(`${score.toFixed(2)}  ${path}:${start}-${end}  ${clip(signature || symbol, 100)}`.trimEnd()),
    ...effects,
  ];
}

export function renderRanking({ candidates, speaks }: Ranking): string {
  if (candidates.length === 0) return 'No indexed file matches these words.';
  const remark = speaks ? [] : ['The match is weak, so the prompt hook would stay silent.'];
  return [...candidates.flatMap(linesOf), ...remark].join('\n');
}
