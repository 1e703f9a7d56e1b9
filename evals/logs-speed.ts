/**
 * Throughput and peak memory of the built `skimline logs`, on the given logs repeated to a size.
 *
 *   npx tsx evals/logs-speed.ts LOG... [--megabytes 1000]
 */
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { parseArgs } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { runtimeDir } from '../lib/repo/runtime.ts';

const REPORT = `data:text/javascript,process.on('exit',()=>console.error(JSON.stringify(process.resourceUsage())))`;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { megabytes: { type: 'string', default: '1000' } },
});
const sample = Buffer.concat(
  positionals.map((path) => (path.endsWith('.gz') ? gunzipSync(readFileSync(path)) : readFileSync(path))),
);
const copies = Math.ceil((Number(values.megabytes) * 1e6) / sample.length);
const megabytes = (copies * sample.length) / 1e6;

const start = performance.now();
const child = spawn(process.execPath, ['--import', REPORT, join(runtimeDir, 'cli.cjs'), 'logs'], {
  stdio: ['pipe', 'ignore', 'pipe'],
});
const [report] = await Promise.all([
  text(child.stderr),
  pipeline(Array<Buffer>(copies).fill(sample), child.stdin),
]);
const usage = JSON.parse(report) as NodeJS.ResourceUsage;
console.table({
  megabytes: Math.round(megabytes),
  'MB a second': Math.round(megabytes / ((performance.now() - start) / 1000)),
  'MB a CPU second': Math.round(megabytes / ((usage.userCPUTime + usage.systemCPUTime) / 1e6)),
  'peak memory, MB': Math.round(usage.maxRSS / 1024),
});
