import { concat, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { RangeCopier } from '../../../bytes/copy';
import { unixMsToFileTime } from '../../../bytes/file-time';
import { checkLimit } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import type { ByteTarget } from '../../../bytes/target';
import { createHasher } from '../../../codecs/checksums';
import { deflate } from '../../../codecs/zlib';
import type { Piece } from '../../../model/packing';
import { type ArcRow, type ArcVariety, DATA_OFFSET, ENTRY, HEADER, Kind, PART } from './layout';
import { SIGNATURE } from './signature';

export const MAX_SIZE = 2 ** 32 - 1;

/** A row of the entry table, but for its name. */
export type PlacedEntry = Omit<ArcRow, 'nameLength' | 'nameOffset'>;
export type StoredPart = ReturnType<typeof PART.read>;

/** Equal lengths tell a reader that a part is not packed, so a packed part must never tie. */
function storedPart({ content, packed }: Piece, codec: ArcVariety['codec']): Uint8Array {
  if (codec === 'LZ4') return packed.length < content.length ? packed : content;
  return packed.length === content.length ? deflate(content, 0) : packed;
}

/** An ARC as it is being written: the entries' data in any order, then the tables. */
export class ArcOutput {
  private readonly parts = new ByteBuilder();
  private readonly copier: RangeCopier;

  private constructor(
    private readonly target: ByteTarget,
    private readonly variety: ArcVariety,
    private readonly hasher: Awaited<ReturnType<typeof createHasher>>,
    private readonly onDone: (length: number) => void,
  ) {
    this.copier = new RangeCopier(target, (chunk) => onDone(chunk.length));
  }

  static async start(
    target: ByteTarget,
    variety: ArcVariety,
    onDone = (_length: number): void => {},
  ): Promise<ArcOutput> {
    await target.append(new Uint8Array(DATA_OFFSET));
    return new ArcOutput(target, variety, await createHasher('Adler-32'), onDone);
  }

  private get partCount(): number {
    return this.parts.length / PART.size;
  }

  /** `ranges` are the entry's parts, or all of it if it is stored whole. */
  async copy(source: ByteSource, row: ArcRow, ranges: readonly StoredPart[]): Promise<PlacedEntry> {
    const firstPart = this.partCount;
    let start: number | undefined;
    for (const part of ranges) {
      const offset = await this.copier.copy(source, part.offset, part.storedLength);
      start ??= offset;
      if (row.kind === Kind.inParts) this.parts.bytes(PART.write({ ...part, offset }));
    }
    return { ...row, offset: start ?? this.copier.position, firstPart, partCount: this.partCount - firstPart };
  }

  async pack(parts: AsyncIterable<Piece>, time?: number): Promise<PlacedEntry> {
    await this.copier.flush();
    const [offset, firstPart] = [this.target.size, this.partCount];
    let originalLength = 0;
    this.hasher.init();
    for await (const part of parts) {
      this.hasher.update(part.content);
      originalLength += part.content.length;
      checkLimit('the size', originalLength, MAX_SIZE);
      await this.addPart(part);
    }
    return {
      kind: Kind.inParts,
      offset,
      storedLength: this.target.size - offset,
      originalLength,
      checksum: Number.parseInt(this.hasher.digest(), 16),
      fileTime: time === undefined ? 0 : unixMsToFileTime(time),
      partCount: this.partCount - firstPart,
      firstPart,
    };
  }

  async finish(rows: readonly (PlacedEntry & { name: Uint8Array })[]): Promise<void> {
    const { target, parts } = this;
    await this.copier.flush();
    checkLimit('the size of the ARC', target.size, MAX_SIZE);
    const [names, entries] = [new ByteBuilder(), new ByteBuilder()];
    for (const { name, ...placed } of rows) {
      // TQVault takes an entry without parts for a deleted one, and gives its name to the next, unless it is stored.
      const kind = placed.originalLength === 0 && this.variety.game === 'titan-quest' ? Kind.stored : placed.kind;
      entries.bytes(ENTRY.write({ ...placed, kind, nameLength: name.length, nameOffset: names.length }));
      names.bytes(name).u8(0);
    }
    const header = HEADER.write({
      signature: utf8(SIGNATURE),
      version: this.variety.version,
      entryCount: rows.length,
      partCount: this.partCount,
      partTableLength: parts.length,
      nameTableLength: names.length,
      partTableOffset: target.size,
    });
    await target.append(concat([parts.finish(), names.finish(), entries.finish()]));
    await target.overwrite(0, header);
  }

  private async addPart(part: Piece): Promise<void> {
    const { target } = this;
    const stored = storedPart(part, this.variety.codec);
    checkLimit('the size of the ARC', target.size + stored.length, MAX_SIZE);
    this.parts.bytes(
      PART.write({ offset: target.size, storedLength: stored.length, originalLength: part.content.length }),
    );
    await target.append(stored);
    this.onDone(part.content.length);
  }
}
