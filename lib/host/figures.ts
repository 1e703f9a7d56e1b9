const THOUSANDS = /\B(?=(?:\d{3})+(?:\.|$))/g;

/** 12,345. `Intl` would do for all of these, but takes a hook 10 ms to load. */
export function grouped(count: number): string {
  return String(count).replace(THOUSANDS, ',');
}

/** Small sums keep a third decimal, so that they do not all read as nothing. */
export function dollars(usd: number): string {
  const size = Math.abs(usd);
  const digits = size > 0 && size < 0.0995 ? size.toFixed(3) : size.toFixed(2).replace(THOUSANDS, ',');
  return `${usd <= -0.0005 ? '-' : ''}$${digits}`;
}

/** 950, 12k, 3.4M. */
export function compact(count: number): string {
  const [unit, suffix] = (
    [
      [1e9, 'B'],
      [1e6, 'M'],
      [1e3, 'k'],
    ] as const
  ).find(([size]) => Math.abs(count) >= size * 0.9995) ?? [1, ''];
  const scaled = count / unit;
  return `${scaled.toFixed(unit > 1 && Math.abs(scaled) < 9.95 ? 1 : 0)}${suffix}`;
}

export function percent(share: number): string {
  return `${(share * 100).toFixed(Math.abs(share) < 0.0995 ? 1 : 0).replace(/^-(0\.0)$/, '$1')}%`;
}

export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** 40 s, 12 min, 3 h, 2 days. */
export function duration(milliseconds: number): string {
  const minutes = milliseconds / 60_000;
  if (minutes < 1) return `${Math.floor(minutes * 60)} s`;
  if (minutes < 120) return `${Math.round(minutes)} min`;
  return minutes < 48 * 60 ? `${Math.round(minutes / 60)} h` : `${Math.round(minutes / (24 * 60))} days`;
}
