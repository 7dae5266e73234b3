import { ASSET_FORMATS, recogniseAsset } from '../../assets';
import type { ArchiveTraits, AssetCandidate, AssetFormat } from '../../model/asset';
import { Bid, HEAD_SIZE } from '../../model/format';
import { extensionOf } from '../../model/paths';
import type { Batch, Outcome } from '../bulk/batch';
import { visitBatch } from '../bulk/visit-batch';
import { checkAssetSize, taskContext } from '../decode/context';
import type { Host } from '../host';
import type { Call } from '../service';
import type { Fault } from './run';

const ownersOf = (extension: string): AssetFormat[] =>
  ASSET_FORMATS.filter(({ extensions }) => extensions.includes(extension));

/** What is wrong with the content of each file of a batch. The caller gives `Lookups` as its callbacks. */
export function checkContents(
  { batch, paths, traits }: { batch: Batch; paths: string[]; traits: ArchiveTraits },
  call: Call,
  host: Host,
): Promise<Outcome<Fault[]>[]> {
  return visitBatch(batch, host, call, async (entry, index): Promise<Fault[]> => {
    const [path, { size }] = [paths[index], entry.content];
    const candidate = { path, size, head: await entry.content.read(0, HEAD_SIZE) };
    const owners = ownersOf(extensionOf(path));
    const mismatch = mismatchOf(candidate, owners);
    if (mismatch) return [{ rule: 'wrong-content', severity: 'warning', message: mismatch }];
    const recognised = recogniseAsset(candidate);
    const format = recognised?.faults && owners.includes(recognised) ? recognised : undefined;
    if (!format?.faults) return [];
    checkAssetSize(size);
    const faults = await format.faults(await entry.read(), taskContext({ ...traits, path }, call, host));
    return faults.map((message) => ({ rule: 'invalid-content', severity: 'error', message }));
  });
}

/** Nothing is said of an extension that text files have, since any bytes may be text. */
function mismatchOf(candidate: AssetCandidate, owners: readonly AssetFormat[]): string | undefined {
  if (owners.length === 0 || owners.some(({ decoders, probe }) => decoders.text || probe(candidate) > Bid.none))
    return undefined;
  const named = `its name says ${owners[0].label}`;
  if (candidate.size === 0) return `${named}, but it is empty`;
  const actual = recogniseAsset({ ...candidate, path: '' });
  return actual ? `${named}, but its content is ${actual.label}` : `${named}, but its content is not`;
}
