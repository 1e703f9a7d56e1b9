import { parentPort, workerData } from 'node:worker_threads';
import { parseFiles, type Share } from './parse-files.ts';

// JSON crosses between threads faster than many small objects do.
void parseFiles(workerData as Share).then((parsed) => parentPort?.postMessage(JSON.stringify(parsed)));
