import type { Bookkeeper } from '../host/runner.ts';

export const bookkeeper: Bookkeeper = { admits: () => true, record: () => {} };
