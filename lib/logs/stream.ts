import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { createReadStream } from 'node:fs';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { Distiller, type Distilled, type DistilOptions } from './distil.ts';

type Chunks = AsyncIterable<Uint8Array>;

/** The first few bytes, and the whole stream still to be read. */
async function peek(chunks: Chunks): Promise<[Buffer, Chunks]> {
  const iterator = chunks[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  for (let next; start.length < 3 && !(next = await iterator.next()).done;) {
    start = Buffer.concat([start, next.value]);
  }
  async function* whole(): Chunks {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }
  return [start, whole()];
}

/** A log as UTF-8, from gzip or from the UTF-16 that PowerShell redirects to. */
async function* utf8Of(chunks: Chunks): Chunks {
  const [start, whole] = await peek(chunks);
  const encoding = getBOMEncoding(start);
  if (start[0] === 0x1f && start[1] === 0x8b) {
    // An error ends the iteration, which reports it.
    yield* utf8Of(pipeline(Readable.from(whole), createGunzip({ chunkSize: 1 << 18 }), () => {}));
  } else if (encoding) {
    const decoder = new TextDecoder(encoding);
    for await (const chunk of whole) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  } else yield* whole;
}

/** Larger pieces are no faster, and pile up in memory between collections. */
export function piecesOf(path: string): Chunks {
  return createReadStream(path, { highWaterMark: 128 * 1024 });
}

export async function distilStream(chunks: Chunks, options: DistilOptions): Promise<Distilled> {
  const distiller = new Distiller(options);
  for await (const chunk of utf8Of(chunks)) distiller.push(chunk);
  return distiller.finish();
}
