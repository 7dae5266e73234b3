import { standalone } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import type { Failure } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import { WORD_SIZE } from '../../model/packed-record';
import { type Batch, sizesOf } from '../bulk/batch';
import { visitContents } from '../bulk/visit-batch';
import type { Host } from '../host';
import { type Call, transferring } from '../service';

/** A stated size may be false, so no more than a usual batch is set aside on its word. */
const MAX_RESERVED = 8 * MiB;

/** The packed records of a batch, end to end. */
export interface RecordBlock {
  words: Int32Array;
  /** Where each record starts, and lastly where they end. One that failed has no words. */
  starts: Uint32Array;
  failures: [index: number, failure: Failure][];
}

export async function unpackRecords(batch: Batch, call: Call, host: Host): Promise<RecordBlock> {
  const out = new ByteBuilder(
    Math.min(
      MAX_RESERVED,
      sizesOf(batch).reduce((sum, size) => sum + size, 0),
    ),
  );
  const outcomes = await visitContents(batch, host, call, (content) => out.bytes(content).length / WORD_SIZE);
  const starts = new Uint32Array(outcomes.length + 1);
  const failures: RecordBlock['failures'] = [];
  outcomes.forEach((outcome, index) => {
    if (outcome.failure) failures.push([index, outcome.failure]);
    starts[index + 1] = outcome.failure ? starts[index] : outcome.value;
  });
  const { buffer } = standalone(out.finish());
  return transferring({ words: new Int32Array(buffer), starts, failures }, [buffer]);
}
