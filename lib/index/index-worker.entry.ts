import { parentPort } from 'node:worker_threads';
import { analyseBatch, type Job } from './batch.ts';

parentPort!.on('message', async (jobs: Job[]) => {
  const records = await analyseBatch(jobs);
  parentPort!.postMessage(
    records,
    records.map((record) => record.buffer as ArrayBuffer),
  );
});
