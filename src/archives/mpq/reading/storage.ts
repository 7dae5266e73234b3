import type { Bytes } from '../../../bytes/arrays';
import { KiB, MiB } from '../../../bytes/limits';
import { type ByteSource, lengthWithin } from '../../../bytes/source';
import { readContent } from '../../../model/content';
import { Mark, UNKNOWN_SIZE } from '../../../model/entries';
import { fileKey } from '../common/cipher';
import { Flag, type MpqContainer, type MpqPlan, type MpqShared, offsetFrom } from '../common/layout';
import { GENERAL } from '../common/profiles';
import { openMpqEntry, QUIET } from '../entries/entry';
import { NameTable } from '../names/name-table';
import type { Located } from '../tables/locate';

/** Nothing but their sizes tells the three archives of the StarCraft beta from later ones. */
const STARCRAFT_BETA_SIZES = [0x00028fb3, 0x0351853d, 0x0aec8960];

/** Maps save room by leaving zeros out. A decoy would turn the same trick into gigabytes, and has no real name. */
const FILL_ALLOWANCE = { named: 16 * MiB, nameless: 64 * KiB };

/** The entries of a located archive: where they lie, what they are called, and their bytes. */
export class MpqStorage {
  readonly shared: MpqShared;
  readonly names: NameTable;
  readonly count: number;
  /** Whether it is a map of any game, and so may be protected. */
  readonly isMap: boolean;
  /** The sizes of those patch entries that have been measured. */
  readonly patchSizes = new Map<number, number>();

  constructor(
    readonly fileName: string,
    readonly source: ByteSource,
    readonly located: Located,
    container: MpqContainer | undefined,
  ) {
    const { header, directory, index, profile } = located;
    this.count = directory.blockIndexes.length;
    this.isMap = profile !== GENERAL;
    this.names = new NameTable(directory, index);
    this.shared = {
      sectorSize: header.sectorSize,
      wraps: header.version === 1,
      md5ChunkSize: header.md5ChunkSize,
      isStarCraftBeta: header.version === 1 && !this.isMap && STARCRAFT_BETA_SIZES.includes(header.archiveSize),
      container,
    };
  }

  blockOf(entry: number): number {
    return this.located.directory.blockIndexes[entry];
  }

  flagsOf(entry: number): number {
    return this.located.directory.blocks.flags[this.blockOf(entry)] & this.located.profile.flagMask;
  }

  offsetOf(entry: number): number {
    const { header, directory } = this.located;
    return offsetFrom(header.base, directory.blocks.positions[this.blockOf(entry)], this.shared.wraps);
  }

  /** For a patch, the block table has the size after patching. */
  sizeOf(entry: number): number {
    if (this.flagsOf(entry) & Flag.patch) return this.patchSizes.get(entry) ?? UNKNOWN_SIZE;
    return this.located.directory.blocks.sizes[this.blockOf(entry)];
  }

  plan(entry: number): MpqPlan {
    const { positions, sizes, storedSizes } = this.located.directory.blocks;
    const block = this.blockOf(entry);
    const flags = this.flagsOf(entry);
    const offset = this.offsetOf(entry);
    const name = flags & Flag.encrypted ? this.names.nameOf(entry) : undefined;
    // A stored size can be junk, but packing never adds more than the tables.
    const likelyLength = Math.min(storedSizes[block], sizes[block] + (sizes[block] >>> 6) + KiB);
    return {
      offset,
      length: lengthWithin(this.source.size, offset, likelyLength),
      size: this.sizeOf(entry),
      storedSize: storedSizes[block],
      flags,
      key: name && fileKey(name, flags, positions[block], sizes[block]),
      fillAllowance: this.isMap ? this.fillAllowanceOf(entry) : 0,
    };
  }

  open(entry: number): Promise<ByteSource> {
    return openMpqEntry(this.source, this.plan(entry), this.shared, QUIET);
  }

  async read(entry: number): Promise<Bytes> {
    return readContent(await this.open(entry));
  }

  private fillAllowanceOf(entry: number): number {
    const marks = this.names.naming.marks[entry];
    if (marks & Mark.decoy) return 0;
    return marks & Mark.nameless ? FILL_ALLOWANCE.nameless : FILL_ALLOWANCE.named;
  }
}
