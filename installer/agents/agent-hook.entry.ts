/** The process that the plugins of OpenCode and Pi start for each request. */
import { failOpen } from '../../lib/host/runner.ts';
import { exchange } from './exchange.ts';
import type { Draft } from './request.ts';

void failOpen('Agent', async (payload) => {
  const text = await exchange(payload as Draft);
  return text ? { text } : undefined;
});
