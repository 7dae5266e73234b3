import { recogniseAsset } from '../../assets';
import { type Bytes, standalone } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import type { AssetContext, AssetFormat, Decoded } from '../../model/asset';
import { HEAD_SIZE } from '../../model/format';
import { type Job, UNWATCHED } from '../../model/job';
import type { Field, RecordStore } from '../../model/records';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Scene } from '../../model/shapes/scene';
import type { Host } from '../host';
import type { Pool } from '../pool';
import { Recent } from '../recent';
import { fieldsOf, packedRecord } from '../records/packed';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { Layer } from '../stack/layer';
import { contentOf, openFile } from './content';
import { assetContext, checkAssetSize, decoderFor } from './context';
import { locateFile, lookupsOf } from './lookups';
import { modelRulesOf } from './record-model';
import { traitsOf } from './traits';

export type Settings = AssetContext['settings'];

/** What a file is, and how to turn it into shapes. */
export type Reading = Pick<AssetFormat, 'label' | 'decoders'>;

export async function readingOf(catalog: Catalog, file: number, host: Host): Promise<Reading | undefined> {
  const { source, incomplete } = await contentOf(catalog, file, host);
  const layer = catalog.layerOf(file);
  if (!layer.archive.records)
    return recogniseAsset({ head: await source.read(0, HEAD_SIZE), size: source.size, path: catalog.path(file) });
  return recordReading(
    layer,
    layer.archive.records,
    incomplete === undefined ? await source.read(0, source.size) : undefined,
  );
}

/** The entries of a database mean something only together with its strings. */
function recordReading({ archive, decoder, codePage }: Layer, { strings }: RecordStore, whole?: Bytes): Reading {
  const fieldsIn = (bytes: Bytes): Field[] => fieldsOf(packedRecord(bytes, strings, codePage));
  const model = modelRulesOf(archive.game);
  const hasModel = whole && model && fieldsIn(whole).some(({ key, values }) => model.keys.includes(key) && values[0]);
  return {
    label: 'Record',
    decoders: {
      record: async (bytes) => ({ shape: { fields: fieldsIn(bytes) } }),
      ...(hasModel && { scene: (bytes, context) => model.decode(fieldsIn(bytes), context) }),
      text: async (bytes) => ({
        shape: { text: decodeText(decoder.records?.toFile(bytes, archive.shared) ?? bytes, codePage) },
      }),
    },
  };
}

/** For decoding on the thread that holds the catalog. */
export function contextOfFile(
  catalog: Catalog,
  file: number,
  host: Host,
  settings: Settings = {},
  job: Job = UNWATCHED,
): AssetContext {
  return assetContext(
    { ...traitsOf(catalog, file), path: catalog.path(file), settings },
    lookupsOf(catalog),
    host,
    job,
  );
}

export async function readAsset(catalog: Catalog, file: number, host: Host): Promise<Bytes> {
  const { source, isHeld } = await contentOf(catalog, file, host);
  checkAssetSize(source.size);
  return isHeld ? source.read(0, source.size) : (await openFile(catalog, file, host)).read();
}

/** A file's bytes as a pool thread decodes them. It has no database's strings, so a record goes as its text. */
export async function readForPool(catalog: Catalog, file: number, host: Host): Promise<Bytes> {
  const { archive, decoder } = catalog.layerOf(file);
  const bytes = await readAsset(catalog, file, host);
  return standalone(decoder.records?.toFile(bytes, archive.shared) ?? bytes);
}

const recentShapes = perCatalog(() => new Recent<Decoded<unknown>>(2));
const shapeKey = (file: number, kind: ShapeKind, settings: Settings): string => JSON.stringify([file, kind, settings]);

/** A file as a shape that is plain data. A pool thread does the work, so that a slow file holds up nothing and can be cancelled. */
export async function decodeInPool<Kind extends ShapeKind>(
  catalog: Catalog,
  file: number,
  { host, pool }: { host: Host; pool: Pool },
  kind: Kind,
  settings: Settings,
  { signal, progress }: Job,
  showEarly?: (part: Decoded<Scene>) => Promise<void>,
): Promise<Decoded<Shapes[Kind]>> {
  if (catalog.layerOf(file).archive.records && kind !== 'scene') return decodeFile(catalog, file, host, kind, settings);
  const options = { ...traitsOf(catalog, file), path: catalog.path(file), settings };
  // The pool reads a large file by itself, so that this thread holds no copy of it.
  const { isHeld } = await contentOf(catalog, file, host);
  const bytes = isHeld ? await readForPool(catalog, file, host) : locateFile(catalog, file);
  const decoded = await pool.tasks.decode.decode(
    { bytes, kind, options, isViewed: showEarly !== undefined },
    { signal, onProgress: progress, onPiece: showEarly, callbacks: lookupsOf(catalog), endsByItself: true },
  );
  return decoded as Decoded<Shapes[Kind]>;
}

/** `decodeInPool`, with the shape kept among the last few, where `decodeFile` also finds it. */
export async function decodeAndKeep<Kind extends ShapeKind>(
  catalog: Catalog,
  file: number,
  workspace: { host: Host; pool: Pool },
  kind: Kind,
  settings: Settings,
  job: Job,
): Promise<Decoded<Shapes[Kind]>> {
  const [recent, key] = [recentShapes(catalog), shapeKey(file, kind, settings)];
  // Only a finished shape is kept, so that cancelling this call cannot fail another that wants the same.
  const decoded = await (recent.peek(key) ?? decodeInPool(catalog, file, workspace, kind, settings, job));
  return recent.get(key, async () => decoded) as Promise<Decoded<Shapes[Kind]>>;
}

/** A file as one of its shapes, on this thread. The last few are kept, for viewers that ask for a part at a time. */
export function decodeFile<Kind extends ShapeKind>(
  catalog: Catalog,
  file: number,
  host: Host,
  kind: Kind,
  settings: Settings = {},
): Promise<Decoded<Shapes[Kind]>> {
  return recentShapes(catalog).get(shapeKey(file, kind, settings), async () => {
    const decode = decoderFor(await readingOf(catalog, file, host), kind);
    return decode(await readAsset(catalog, file, host), contextOfFile(catalog, file, host, settings));
  }) as Promise<Decoded<Shapes[Kind]>>;
}
