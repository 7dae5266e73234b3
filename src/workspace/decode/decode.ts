import { recogniseAsset } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { unsupported } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import type { AssetContext, AssetFormat, Decoded } from '../../model/asset';
import { HEAD_SIZE } from '../../model/format';
import { unpackRecord } from '../../model/packed-record';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Host } from '../host';
import { Recent } from '../recent';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import { globFiles } from '../tree/filter';
import { contentOf, openFile } from './content';
import { traitsOf } from './traits';

export type Settings = AssetContext['settings'];

/** What a file is, and how to turn it into shapes. */
export type Reading = Pick<AssetFormat, 'label' | 'decoders'>;

export async function readingOf(catalog: Catalog, file: number, host: Host): Promise<Reading | undefined> {
  const { source } = await contentOf(catalog, file, host);
  return (
    recordReading(catalog.layerOf(file)) ??
    recogniseAsset({ head: await source.read(0, HEAD_SIZE), size: source.size, path: catalog.path(file) })
  );
}

/** The entries of a database mean something only together with its strings. */
function recordReading({ archive, decoder, codePage }: Layer): Reading | undefined {
  const { records, shared } = archive;
  if (!records) return undefined;
  const stringAt = (id: number): string => decodeText(byteStringAt(records.strings, id), codePage);
  return {
    label: 'Record',
    decoders: {
      record: async (bytes) => ({ shape: { fields: unpackRecord(bytes, stringAt) } }),
      text: async (bytes) => ({ shape: { text: decodeText(decoder.toFile?.(bytes, shared) ?? bytes, codePage) } }),
    },
  };
}

function assetContext(catalog: Catalog, file: number, host: Host, settings: Settings): AssetContext {
  return {
    ...traitsOf(catalog, file),
    path: catalog.path(file),
    settings,
    companions: catalog.layers.flatMap(({ isCompanion }, index) =>
      isCompanion ? catalog.path(catalog.bases[index]) : [],
    ),
    findSiblings: async (glob, limit) =>
      (await globFiles(catalog, glob)).slice(0, limit).map((sibling) => catalog.path(sibling)),
    async readSibling(path) {
      const sibling = catalog.find(path);
      if (sibling === undefined) return undefined;
      checkAssetSize(catalog.size(sibling));
      return (await openFile(catalog, sibling, host)).read();
    },
  };
}

export const checkAssetSize = (size: number): void =>
  checkLimit('the size of a file to decode', size, LIMITS.assetBytes);

async function readAsset(catalog: Catalog, file: number, host: Host): Promise<Bytes> {
  const { source, isHeld } = await contentOf(catalog, file, host);
  checkAssetSize(source.size);
  return isHeld ? source.read(0, source.size) : (await openFile(catalog, file, host)).read();
}

const recentShapes = perCatalog(() => new Recent<Decoded<unknown>>(2));

/** A file as one of its shapes. The last few are kept, for viewers that ask for a part at a time. */
export function decodeFile<Kind extends ShapeKind>(
  catalog: Catalog,
  file: number,
  host: Host,
  kind: Kind,
  settings: Settings = {},
): Promise<Decoded<Shapes[Kind]>> {
  return recentShapes(catalog).get(JSON.stringify([file, kind, settings]), async () => {
    const reading = await readingOf(catalog, file, host);
    const decode = reading?.decoders[kind];
    if (!decode)
      throw unsupported(`this is ${reading ? `a ${reading.label}` : 'of no known kind'}, and holds no ${kind}`);
    return decode(await readAsset(catalog, file, host), assetContext(catalog, file, host, settings));
  }) as Promise<Decoded<Shapes[Kind]>>;
}
