import type { Region } from '../../bytes/layout';
import { decodeText } from '../../codecs/text';
import type { Archive, ArchiveFinding, Checksum, Fact } from '../../model/archive';
import { type Entries, Mark } from '../../model/entries';
import type { Job } from '../../model/job';
import { type Attributes, readAttributes } from './attributes';
import { describeArchive, describeEntry, variantName } from './describe';
import { type Identity, identify } from './identify';
import { Flag, type MpqPlan, type MpqShared } from './layout';
import type { NameTable } from './names';
import type { Storage } from './storage';

export class MpqArchive implements Archive<MpqPlan, MpqShared> {
  readonly kind: string;
  readonly game = 'blizzard';
  readonly codePage: string;
  readonly shared: MpqShared;
  readonly recovery: NameTable;
  readonly listsDeletions = true;
  private listed?: Entries;
  private attributes?: Promise<Attributes | undefined>;

  constructor(
    private readonly storage: Storage,
    private readonly fileName: string,
    readonly warnings: readonly string[],
  ) {
    this.kind = `MPQ v${storage.located.header.version}`;
    this.shared = storage.shared;
    this.recovery = storage.names;
    this.codePage = decodeText(this.entries.names.bytes, 'utf-8').includes('\ufffd') ? 'windows-1252' : 'utf-8';
  }

  get entries(): Entries {
    if (this.listed?.names !== this.recovery.naming.names) this.listed = listEntries(this.storage);
    return this.listed;
  }

  plan(entry: number): MpqPlan {
    return this.storage.plan(entry);
  }

  describe(): Fact[] {
    return describeArchive(this.storage);
  }

  async describeEntry(entry: number): Promise<Fact[]> {
    return describeEntry(this.storage, entry, await this.loadAttributes());
  }

  async regions(start: number, end: number): Promise<Region[]> {
    return (await import('./regions')).regionsOf(this.storage, start, end);
  }

  variant(entry: number): string {
    return variantName(this.storage.located.directory.variants[entry]);
  }

  async verify(job: Job): Promise<ArchiveFinding[]> {
    return (await import('./verify')).verifyArchive(this.storage, this.fileName, job);
  }

  async advisoryChecksums(entry: number): Promise<Checksum[]> {
    // The sums of a patch entry are those of the patched file.
    if (this.storage.flagsOf(entry) & (Flag.patch | Flag.deletion)) return [];
    return (await this.loadAttributes())?.checksumsOf(this.storage.blockOf(entry)) ?? [];
  }

  identify(below: readonly Archive[]): Identity {
    const indexes = below.flatMap((archive) => (archive instanceof MpqArchive ? [archive.recovery.index] : []));
    return identify(this.storage, indexes);
  }

  private loadAttributes(): Promise<Attributes | undefined> {
    this.attributes ??= readAttributes(this.storage);
    return this.attributes;
  }
}

function listEntries(storage: Storage): Entries {
  const { count, located } = storage;
  const { names, marks: nameMarks } = storage.names.naming;
  const sizes = new Float64Array(count);
  const storedSizes = new Float64Array(count);
  const marks = new Uint8Array(count);
  for (let entry = 0; entry < count; entry++) {
    const flags = storage.flagsOf(entry);
    sizes[entry] = storage.sizeOf(entry);
    storedSizes[entry] = Math.min(located.directory.blocks.storedSizes[storage.blockOf(entry)], storage.source.size);
    // A map has no layers below it, so there the flag is junk.
    const isDeletion = flags & Flag.deletion && !storage.isMap;
    marks[entry] = nameMarks[entry] | (flags & Flag.patch ? Mark.patch : 0) | (isDeletion ? Mark.deletion : 0);
  }
  return { count, names, sizes, storedSizes, marks };
}
