import type { Bytes } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import type { ByteTarget } from '../../../bytes/target';
import { encrypt } from '../common/cipher';
import { Flag, PACKED } from '../common/layout';
import { BlockSink } from './block-sink';

/** Lays out a file's packed sectors: their table, their encryption and their checksums. */
export class SectorWriter {
  private readonly sink: BlockSink;
  private readonly table?: ByteBuilder;
  private written = 0;

  constructor(
    target: ByteTarget,
    md5ChunkSize: number,
    private readonly file: { flags: number; sectorCount: number; key: number | undefined },
  ) {
    const { flags, sectorCount } = file;
    const hasTable = flags & PACKED && !(flags & Flag.singleUnit);
    const tableSize = hasTable ? (sectorCount + (flags & Flag.sectorChecksums ? 2 : 1)) * 4 : 0;
    this.sink = new BlockSink(target, md5ChunkSize, tableSize);
    if (hasTable) this.table = new ByteBuilder(tableSize).u32(tableSize);
  }

  /** Takes the sector over, and may encrypt it in place. */
  async add(sector: Bytes): Promise<void> {
    const { key } = this.file;
    if (key !== undefined) encrypt(sector, key + this.written++);
    await this.sink.add(sector);
    this.table?.u32(this.sink.size);
  }

  /** Returns the stored size. */
  async finish(checksums: Bytes): Promise<number> {
    const { sink, table, file } = this;
    if (table && file.flags & Flag.sectorChecksums) {
      await sink.add(checksums);
      table.u32(sink.size);
    }
    if (table && file.key !== undefined) encrypt(table.finish(), file.key - 1);
    return sink.finish(table?.finish());
  }
}
