import { on } from 'node:events';
import { parentPort, type MessagePort } from 'node:worker_threads';
import { analyseBatch, type Job } from './batch.ts';

/** Replies in the order of the batches. */
async function serve(port: MessagePort): Promise<void> {
  for await (const [jobs] of on(port, 'message')) {
    const records = await analyseBatch(jobs as Job[]);
    port.postMessage(
      records,
      records.map((record) => record.buffer as ArrayBuffer),
    );
  }
}

void serve(parentPort!);
