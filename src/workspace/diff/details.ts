import { NO_BYTES } from '../../bytes/arrays';
import { type ByteSource, memorySource } from '../../bytes/source';
import type { Decoded } from '../../model/asset';
import { type Job, UNWATCHED } from '../../model/job';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Table } from '../../model/shapes/table';
import { contentOf } from '../decode/content';
import { decodeAndKeep, decodeFile, readingOf, type Settings } from '../decode/decode';
import type { Host } from '../host';
import type { Pool } from '../pool';
import type { Catalog } from '../stack/catalog';
import { type CellChange, compareCells, NO_TABLE } from './cells';
import { awaitBoth, type Both, type Change, mapBoth, SIDES, type SideName } from './change';
import { compareFields, type FieldChange } from './fields';
import type { LineChanges } from './lines';
import { comparePictures, type PictureChanges } from './pixels';

const COMPARABLE = ['record', 'picture', 'table', 'text'] as const;

/** A way to look at a change. */
export type Aspect = (typeof COMPARABLE)[number] | 'bytes';

/** The two versions of one file. A version that lacks it counts as empty. */
export class FilePair {
  constructor(
    private readonly catalogs: Both<Catalog>,
    private readonly change: Change,
    private readonly context: { host: Host; pool: Pool },
  ) {}

  /** The shapes that both versions can take, the best first. */
  async aspects(): Promise<Aspect[]> {
    const present = SIDES.filter((side) => this.change[side] !== undefined);
    const readings = await this.each((catalog, file) => readingOf(catalog, file, this.context.host));
    const [first, second = first] = present.map((side) => Object.keys(readings[side]?.decoders ?? {}));
    const shared = first
      .filter((kind) => second.includes(kind))
      .flatMap((kind) => COMPARABLE.filter((known) => known === kind));
    // The bytes of a packed record are string ids, which mean nothing across databases.
    const isPacked = present.some((side) => this.catalogs[side].layerOf(this.change[side] as number).archive.records);
    return isPacked && shared.length > 0 ? shared : [...shared, 'bytes'];
  }

  async fields(): Promise<FieldChange[]> {
    return compareFields(mapBoth(await this.shapes('record'), (record) => record?.fields ?? []));
  }

  async lines({ signal }: Job): Promise<LineChanges> {
    const texts = mapBoth(await this.shapes('text'), (shape) => shape?.text ?? '');
    return this.context.pool.tasks.diff.compareLines(texts, { signal });
  }

  async cells(): Promise<CellChange[]> {
    const { catalogs, change, context } = this;
    const decode = async (side: SideName, settings: Settings = {}): Promise<Decoded<Table>> => {
      const file = change[side];
      return file === undefined
        ? { shape: NO_TABLE }
        : decodeAndKeep(catalogs[side], file, context, 'table', settings, UNWATCHED);
    };
    // Where the types of columns are guessed, two guesses could make equal cells look different.
    const { shape: after, settings = [] } = await decode('after');
    const ofColumns = new Set(after.columns.map(({ settingId }) => settingId));
    const types = Object.fromEntries(settings.flatMap(({ id, value }) => (ofColumns.has(id) ? [[id, value]] : [])));
    return compareCells({ before: (await decode('before', types)).shape, after });
  }

  async pictures(job: Job, frame?: number): Promise<PictureChanges> {
    const decoded = await this.each((catalog, file) => decodeAndKeep(catalog, file, this.context, 'picture', {}, job));
    return comparePictures(
      mapBoth(decoded, (picture) => picture?.shape),
      frame,
    );
  }

  async sources(): Promise<Both<ByteSource>> {
    const contents = await this.each((catalog, file) => contentOf(catalog, file, this.context.host));
    return mapBoth(contents, (content) => content?.source ?? memorySource(NO_BYTES));
  }

  private shapes<Kind extends ShapeKind>(kind: Kind): Promise<Both<Shapes[Kind] | undefined>> {
    return this.each(async (catalog, file) => (await decodeFile(catalog, file, this.context.host, kind)).shape);
  }

  private each<T>(read: (catalog: Catalog, file: number) => Promise<T>): Promise<Both<T | undefined>> {
    return awaitBoth(
      mapBoth(this.catalogs, async (catalog, side) => {
        const file = this.change[side];
        return file === undefined ? undefined : read(catalog, file);
      }),
    );
  }
}
