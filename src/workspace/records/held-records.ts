import type { Bytes } from '../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../bytes/byte-strings';
import type { Failure } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import type { Archive } from '../../model/archive';
import { Mark, type Marks } from '../../model/entries';
import type { Job } from '../../model/job';
import { checkPackedRecord, wordsOf } from '../../model/packed-record';
import { batchOf } from '../bulk/batch';
import { type FileGroup, runBatches } from '../bulk/run-batches';
import type { Pool } from '../pool';
import { type Catalog, perCatalog } from '../stack/catalog';
import type { EntryEdit } from '../stack/entry-edit';
import { type Item } from '../stack/item';
import type { RecordBlock } from './tasks';

const NO_WORDS = new Int32Array(0);

const DONE = Promise.resolve();

type Unpack = (entries: number[]) => Promise<RecordBlock>;

/**
 * The records of one archive that have been unpacked so far, as words. Unpacking is nine tenths of a scan,
 * so they are kept for as long as the archive is open, and every later scan or sort is quick.
 */
class Unpacked {
  readonly failures = new Map<number, Failure>();
  /** Entry `n` is `blocks[blockOf[n]]` from `starts[n]` to `ends[n]`. Block 0 stands for "not yet". */
  readonly blocks: Int32Array[] = [NO_WORDS];
  readonly blockOf: Uint32Array;
  readonly starts: Uint32Array;
  readonly ends: Uint32Array;
  private readonly pending: (Promise<void> | undefined)[];

  constructor(count: number) {
    [this.blockOf, this.starts, this.ends] = [new Uint32Array(count), new Uint32Array(count), new Uint32Array(count)];
    this.pending = Array(count).fill(undefined);
  }

  has(entry: number): boolean {
    return this.blockOf[entry] !== 0;
  }

  /**
   * Resolves when all `entries` are here. `unpack` gets those that nobody has asked for yet,
   * so jobs that overlap, such as a query and the one it replaces, share the work.
   */
  async fetch(entries: readonly number[], unpack: Unpack): Promise<void> {
    const asked = entries.filter((entry) => !this.pending[entry]);
    if (asked.length > 0) {
      const unpacking = unpack(asked).then(
        (block) => this.add(asked, block),
        (error) => {
          for (const entry of asked) this.pending[entry] = undefined;
          throw error;
        },
      );
      for (const entry of asked) this.pending[entry] = unpacking;
    }
    // Entries that were asked for together have the same promise.
    const awaited = asked.length === entries.length ? entries.slice(0, 1) : entries;
    await Promise.all(new Set(awaited.map((entry) => this.pending[entry])));
  }

  /** Takes a record that is in memory already. */
  hold(entry: number, words: Int32Array): void {
    this.blockOf[entry] = this.blocks.push(words) - 1;
    this.ends[entry] = words.length;
    this.pending[entry] = DONE;
  }

  private add(entries: readonly number[], { words, starts, failures }: RecordBlock): void {
    const block = this.blocks.push(words) - 1;
    entries.forEach((entry, index) => {
      this.blockOf[entry] = block;
      this.starts[entry] = starts[index];
      this.ends[entry] = starts[index + 1];
    });
    for (const [index, failure] of failures) this.failures.set(entries[index], failure);
  }
}

const unpackedByArchive = new WeakMap<Archive, Unpacked>();

function unpackedOf(archive: Archive): Unpacked {
  const unpacked = unpackedByArchive.get(archive) ?? new Unpacked(archive.entries.count);
  unpackedByArchive.set(archive, unpacked);
  return unpacked;
}

const wordsByContent = new WeakMap<Bytes, Int32Array>();

/** An edit may come from storage, so it is checked once. One that fails goes the usual way, which reports why. */
function checkedWords(content: Bytes, stringCount: number): Int32Array | undefined {
  if (!wordsByContent.has(content)) {
    try {
      checkPackedRecord(content, stringCount);
    } catch {
      return undefined;
    }
    wordsByContent.set(content, wordsOf(content));
  }
  return wordsByContent.get(content);
}

/** A database as a member of a catalog. */
export class RecordLayer {
  /** Each edit makes a new archive, so the records that are as on disk are kept with the original. */
  private readonly stored: Unpacked;
  private readonly edited: Unpacked;
  private readonly marks: Marks;
  readonly stringCount: number;
  private readonly decoded = new Map<number, string>();

  constructor(
    archive: Archive,
    private readonly strings: ByteStrings,
    private readonly codePage: string,
    /** Its first file in the catalog. */
    readonly base: number,
    original: Archive,
    edits: ReadonlyMap<number, EntryEdit>,
  ) {
    [this.stored, this.edited, this.marks] = [unpackedOf(original), unpackedOf(archive), archive.entries.marks];
    this.stringCount = strings.starts.length;
    for (const [entry, { content }] of edits) {
      const words = content instanceof Uint8Array && !this.edited.has(entry) && checkedWords(content, this.stringCount);
      if (words) this.edited.hold(entry, words);
    }
  }

  unpackedFor(entry: number): Unpacked {
    return this.marks[entry] & (Mark.edited | Mark.removed) ? this.edited : this.stored;
  }

  async fetch(entries: readonly number[], unpack: Unpack): Promise<void> {
    if (this.stored === this.edited) return this.stored.fetch(entries, unpack);
    const fetchInto = (unpacked: Unpacked): Promise<void> =>
      unpacked.fetch(
        entries.filter((entry) => this.unpackedFor(entry) === unpacked),
        unpack,
      );
    await Promise.all([this.stored, this.edited].map(fetchInto));
  }

  readonly stringAt = (id: number): string => {
    let string = this.decoded.get(id);
    if (string === undefined) {
      string = decodeText(byteStringAt(this.strings, id), this.codePage);
      this.decoded.set(id, string);
    }
    return string;
  };
}

/** Gets a record's words, which run from `start` to `end`. See `model/packed-record.ts` for how to walk them. */
export type RecordVisitor = (words: Int32Array, start: number, end: number, index: number) => void;

/** The records of a catalog, for scans. */
export class HeldRecords {
  /** The shown files that are records. */
  readonly files: Uint32Array;
  private readonly layers: (RecordLayer | undefined)[];

  constructor(private readonly catalog: Catalog) {
    this.layers = catalog.layers.map((layer, index) => {
      const { records } = layer.archive;
      return (
        records &&
        new RecordLayer(
          layer.archive,
          records.strings,
          layer.codePage,
          catalog.bases[index],
          layer.original,
          layer.edits.byEntry,
        )
      );
    });
    this.files = this.among(catalog.files);
  }

  among(files: ArrayLike<number>): Uint32Array {
    const all = new Uint32Array(files);
    return this.layers.includes(undefined) ? all.filter((file) => this.layerOf(file) !== undefined) : all;
  }

  /** Unpacks what is missing of `files` in the pool, and hands all of them to `take`, a batch at a time. */
  async load(files: Uint32Array, pool: Pool, job: Job, take?: (batch: Uint32Array) => void): Promise<void> {
    const isHeld = (file: number): boolean => this.unpackedFor(file)?.has(this.catalog.entryOf(file)) ?? true;
    const missing = files.filter((file) => !isHeld(file));
    if (missing.length < files.length) take?.(files.filter(isHeld));
    if (missing.length === 0) return;
    await runBatches(this.catalog, missing, pool, job, {
      // A batch is short and another job may wait for it, so it is never cancelled.
      run: (group) => this.unpack(group, pool),
      take: (_, group) => take?.(new Uint32Array(group.files)),
    });
  }

  private async unpack({ files, batch }: FileGroup, pool: Pool): Promise<void> {
    const layer = this.layerOf(files[0]);
    if (!layer) return;
    const unpackEntries = (entries: number[]): Promise<RecordBlock> => {
      const itemOf = (entry: number): Item => this.catalog.item(layer.base + entry);
      // Unless another job has asked for some of them, the batch that was prepared serves.
      return pool.tasks.tables.unpackRecords(
        entries.length === files.length ? batch : batchOf(batch.origin, entries.map(itemOf)),
      );
    };
    await layer.fetch(
      files.map((file) => file - layer.base),
      unpackEntries,
    );
  }

  failureOf(file: number): Failure | undefined {
    return this.unpackedFor(file)?.failures.get(this.catalog.entryOf(file));
  }

  /**
   * Prepares a scan, to be run on any loaded files. String ids mean something only within a layer,
   * so `visitorFor` is asked once for each layer that is met.
   */
  scanner(visitorFor: (layer: RecordLayer) => RecordVisitor): (files: ArrayLike<number>) => void {
    const visitors: RecordVisitor[] = [];
    return (files) => {
      for (let index = 0; index < files.length; index++) {
        const layerIndex = this.catalog.layerIndexOf(files[index]);
        const layer = this.layers[layerIndex];
        if (!layer) continue;
        const entry = files[index] - layer.base;
        const { blocks, blockOf, starts, ends } = layer.unpackedFor(entry);
        visitors[layerIndex] ??= visitorFor(layer);
        visitors[layerIndex](blocks[blockOf[entry]], starts[entry], ends[entry], index);
      }
    };
  }

  private unpackedFor(file: number): Unpacked | undefined {
    return this.layerOf(file)?.unpackedFor(this.catalog.entryOf(file));
  }

  layerOf(file: number): RecordLayer | undefined {
    return this.layers[this.catalog.layerIndexOf(file)];
  }
}

export const heldRecordsOf = perCatalog((catalog) => new HeldRecords(catalog));
