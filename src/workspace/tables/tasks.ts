import type { Failure } from '../../bytes/errors';
import { WORD_SIZE } from '../../model/packed-record';
import type { Batch } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import type { Host } from '../host';
import { type Call, transferring } from '../service';

/** The packed records of a batch, end to end. */
export interface RecordBlock {
  words: Int32Array;
  /** Where each record starts, and lastly where they end. One that failed has no words. */
  starts: Uint32Array;
  failures: [index: number, failure: Failure][];
}

export async function unpackRecords(batch: Batch, call: Call, host: Host): Promise<RecordBlock> {
  const outcomes = await visitBatch(batch, host, call, (entry) => entry.read());
  const bytes = new Uint8Array(
    outcomes.reduce((sum, outcome) => sum + (outcome.failure ? 0 : outcome.value.length), 0),
  );
  const starts = new Uint32Array(outcomes.length + 1);
  const failures: RecordBlock['failures'] = [];
  let length = 0;
  outcomes.forEach((outcome, index) => {
    if (outcome.failure) failures.push([index, outcome.failure]);
    else {
      bytes.set(outcome.value, length);
      length += outcome.value.length;
    }
    starts[index + 1] = length / WORD_SIZE;
  });
  return transferring({ words: new Int32Array(bytes.buffer), starts, failures }, [bytes.buffer]);
}
