import { createXXHash64 } from 'hash-wasm';
import { loadDecoder } from '../../archives';
import { loose } from '../../archives/loose';
import { type Bytes, viewOf } from '../../bytes/arrays';
import type { ByteStrings } from '../../bytes/byte-strings';
import type { Failure } from '../../bytes/errors';
import { streamContent } from '../../model/content';
import type { Batch, Outcome } from '../bulk/batch';
import { openOrigin } from '../bulk/open-item';
import { visitBatch, visitContents } from '../bulk/visit-batch';
import type { Host } from '../host';
import { recordDigester } from '../records/record-digest';
import type { Call } from '../service';

export { compareLines } from './lines';

export interface DigestBlock {
  digests: BigUint64Array;
  failures: [index: number, failure: Failure][];
}

function blockOf(outcomes: readonly Outcome<bigint>[]): DigestBlock {
  const block: DigestBlock = { digests: new BigUint64Array(outcomes.length), failures: [] };
  outcomes.forEach((outcome, index) => {
    if (outcome.failure) block.failures.push([index, outcome.failure]);
    else block.digests[index] = outcome.value;
  });
  return block;
}

async function streamDigester({ signal }: Call): Promise<(chunks: AsyncIterable<Bytes>) => Promise<bigint>> {
  const hasher = await createXXHash64();
  return async (chunks) => {
    hasher.init();
    for await (const chunk of chunks) {
      signal.throwIfAborted();
      hasher.update(chunk);
    }
    return viewOf(hasher.digest('binary')).getBigUint64(0);
  };
}

/** Digests the entries' contents. With `strings` they are records, whose values are digested. */
export async function digestValues(
  { batch, strings }: { batch: Batch; strings?: ByteStrings },
  call: Call,
  host: Host,
): Promise<DigestBlock> {
  if (strings) {
    const digestRecord = recordDigester(strings);
    return blockOf(await visitContents(batch, host, call, (content) => digestRecord(content)));
  }
  const digest = await streamDigester(call);
  return blockOf(await visitBatch(batch, host, call, (entry) => digest(entry.stream()), { isTransient: true }));
}

/** Digests the entries' bytes as they are stored in the archive. */
export async function digestStored(batch: Batch, call: Call, host: Host): Promise<DigestBlock> {
  const digest = await streamDigester(call);
  // As a loose file, an entry's content is its stored bytes.
  const undecoded = { ...batch, origin: { ...batch.origin, decoder: loose.id } };
  const decoder = await loadDecoder(batch.origin.decoder);
  const unwrapping: Host = { open: () => openOrigin(batch.origin, decoder, host) };
  return blockOf(await visitBatch(undecoded, unwrapping, call, ({ content }) => digest(streamContent(content))));
}
