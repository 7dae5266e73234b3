import { guessEncoding } from '../../assets/text/encoding';
import { decodeText } from '../../codecs/text';
import type { Batch, Outcome } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { checkAssetSize } from '../decode/context';
import type { Host } from '../host';
import type { Call } from '../service';

export function readTexts(
  { batch, codePage }: { batch: Batch; codePage: string },
  call: Call,
  host: Host,
): Promise<Outcome<string>[]> {
  return visitBatch(batch, host, call, async (entry) => {
    checkAssetSize(entry.content.size);
    const bytes = await entry.read();
    return decodeText(bytes, guessEncoding(bytes, codePage));
  });
}
