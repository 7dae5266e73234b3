import { ASSET_FORMATS, recogniseAsset } from '../../assets';
import { invalid } from '../../bytes/errors';
import { memorySource } from '../../bytes/source';
import { Bid, HEAD_SIZE } from '../../model/format';
import { extensionOf } from '../../model/paths';
import { readingOf } from '../decode/decode';
import type { Host } from '../host';
import type { Catalog } from '../stack/catalog';
import type { EntryEdit } from '../stack/entry-edit';

/** Refuses a picture in another format than the file's name stands for, since the game would not read it. */
export async function checkPicture(
  catalog: Catalog,
  file: number,
  content: NonNullable<EntryEdit['content']>,
  host: Host,
): Promise<void> {
  const path = catalog.path(file);
  const extension = extensionOf(path);
  const wanted = ASSET_FORMATS.find(({ decoders, extensions }) => decoders.picture && extensions.includes(extension));
  if (!wanted) return;
  const source = content instanceof Uint8Array ? memorySource(content) : host.open(content);
  const candidate = { head: await source.read(0, HEAD_SIZE), size: source.size, path };
  const given = recogniseAsset(candidate);
  if (!given?.decoders.picture || given === wanted || wanted.probe(candidate) > Bid.none) return;
  // Games do ship pictures under the extension of another format, and then like may replace like.
  const present = await readingOf(catalog, file, host).catch(() => undefined);
  if (present?.decoders === given.decoders) return;
  throw invalid(
    `${path} was not replaced: the game expects the format ${wanted.label}, and the new file's is ${given.label}. Convert it to .${extension} first`,
  );
}
