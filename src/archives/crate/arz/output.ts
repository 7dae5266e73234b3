import { type Bytes, concat } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { RangeCopier } from '../../../bytes/copy';
import { checkLimit } from '../../../bytes/limits';
import type { ByteSource } from '../../../bytes/source';
import type { ByteTarget } from '../../../bytes/target';
import { createHasher, joinAdler32, loadChecksums } from '../../../codecs/checksums';
import { encodeLz4 } from '../../../codecs/lz4';
import { deflate } from '../../../codecs/zlib';
import { type ArzVariety, FOOTER, HEADER, REVISION, ROW_HEAD } from './layout';

export const MAX_FILE_SIZE = 2 ** 32 - 1;

/** Where a record's data stands in the new file. */
export interface PlacedRecord {
  dataOffset: number;
  storedLength: number;
  unpackedLength: number;
}

export interface ArzRow extends PlacedRecord {
  pathStringId: number;
  className: Uint8Array;
  /** As stored, since a number would round it. */
  fileTime: Uint8Array;
}

/** An ARZ as it is being written: the records' data in any order, then the tables. */
export class ArzOutput {
  private readonly copier: RangeCopier;

  private constructor(
    private readonly target: ByteTarget,
    private readonly variety: ArzVariety,
    private readonly dataHasher: Awaited<ReturnType<typeof createHasher>>,
    onCopied?: (length: number) => void,
  ) {
    this.copier = new RangeCopier(target, (chunk) => {
      dataHasher.update(chunk);
      onCopied?.(chunk.length);
    });
  }

  static async start(target: ByteTarget, variety: ArzVariety, onCopied?: (length: number) => void): Promise<ArzOutput> {
    await target.append(HEADER.write({}));
    return new ArzOutput(target, variety, await createHasher('Adler-32'), onCopied);
  }

  /** Gives its data offset. */
  async copy(source: ByteSource, offset: number, length: number): Promise<number> {
    return (await this.copier.copy(source, offset, length)) - HEADER.size;
  }

  async pack(content: Bytes): Promise<PlacedRecord> {
    await this.copier.flush();
    const stored = this.variety.codec === 'LZ4' ? encodeLz4(content) : deflate(content);
    const dataOffset = this.target.size - HEADER.size;
    this.dataHasher.update(stored);
    await this.target.append(stored);
    return { dataOffset, storedLength: stored.length, unpackedLength: content.length };
  }

  async finish(rows: readonly ArzRow[], stringTable: Bytes): Promise<void> {
    const { target, variety } = this;
    await this.copier.flush();
    const builder = new ByteBuilder();
    for (const { pathStringId, className, fileTime, ...placed } of rows) {
      builder.bytes(ROW_HEAD.write({ pathStringId, classNameLength: className.length })).bytes(className);
      builder.bytes(variety.rowTail.write(placed).subarray(0, -fileTime.length)).bytes(fileTime);
    }
    const recordTable = builder.finish();
    const tables = concat([recordTable, stringTable]);
    checkLimit('the size of the ARZ', target.size + tables.length, MAX_FILE_SIZE);
    const header = HEADER.write({
      version: variety.version,
      revision: REVISION,
      recordTableOffset: target.size,
      recordTableLength: recordTable.length,
      recordCount: rows.length,
      stringTableOffset: target.size + recordTable.length,
      stringTableLength: stringTable.length,
    });
    const { adler32 } = await loadChecksums();
    const recordDataSum = Number.parseInt(this.dataHasher.digest(), 16);
    // The file's sum starts with the header, which is known only now.
    const upToTables = joinAdler32(adler32(header), recordDataSum, target.size - HEADER.size);
    const footer = FOOTER.write({
      fileSum: joinAdler32(upToTables, adler32(tables), tables.length),
      stringTableSum: adler32(stringTable),
      recordDataSum,
      recordTableSum: adler32(recordTable),
    });
    await target.append(tables);
    await target.append(footer);
    await target.overwrite(0, header);
  }
}
