import { on } from 'node:events';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { runtimeDir } from '../repo/runtime.ts';
import { analyseBatch, type Job } from './batch.ts';

/** Each thread holds its own grammars and word list, about 100 MB. */
const MAX_THREADS = 6;

/** Threads that turn files into records. They start on first use, and stay warm until `close`. */
export class Pool {
  private readonly workers: Worker[] = [];

  /** Takes batches one at a time, so that only those in progress are in memory. */
  async run<Batch extends { jobs: Job[] }>(
    batches: Iterator<Batch>,
    batchCount: number,
    done: (batch: Batch, records: Uint8Array[]) => void,
  ): Promise<void> {
    const drain = async (work: (jobs: Job[]) => Promise<Uint8Array[]>): Promise<void> => {
      for (let next = batches.next(); !next.done; next = batches.next())
        done(next.value, await work(next.value.jobs));
    };
    if (batchCount <= 1 && this.workers.length === 0) return drain(analyseBatch);

    const threads = Math.min(availableParallelism(), MAX_THREADS, batchCount);
    while (this.workers.length < threads) this.workers.push(new Worker(join(runtimeDir, 'index-worker.cjs')));
    const sending = this.workers.map((worker) => ({ worker, replies: on(worker, 'message') }));
    // Each thread has its next batch waiting while this one reads and writes.
    await Promise.all(
      [...sending, ...sending].map(({ worker, replies }) =>
        drain(async (jobs) => {
          worker.postMessage(
            jobs,
            jobs.map(({ bytes }) => bytes.buffer as ArrayBuffer),
          );
          return ((await replies.next()).value as [Uint8Array[]])[0];
        }),
      ),
    ).finally(() => sending.forEach(({ replies }) => replies.return?.()));
  }

  async close(): Promise<void> {
    await Promise.all(this.workers.splice(0).map((worker) => worker.terminate()));
  }
}
