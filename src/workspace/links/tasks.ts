import { identify } from '../../assets';
import { guessEncoding } from '../../assets/text/encoding';
import { decodeText } from '../../codecs/text';
import type { ArchiveTraits, Reference } from '../../model/asset';
import type { Batch, Outcome } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { checkAssetSize, taskContext } from '../decode/context';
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

/** What each file of a batch names. The caller gives `Lookups` as its callbacks. */
export function readReferences(
  { batch, paths, traits }: { batch: Batch; paths: string[]; traits: ArchiveTraits },
  call: Call,
  host: Host,
): Promise<Outcome<Reference[]>[]> {
  return visitBatch(batch, host, call, async (entry, index) => {
    checkAssetSize(entry.content.size);
    const [bytes, path] = [await entry.read(), paths[index]];
    return (
      (await identify(bytes, path).format?.references?.(bytes, taskContext({ ...traits, path }, call, host))) ?? []
    );
  });
}
