import { type Bytes, concat, hexNumber, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { GiB } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import { deflate } from '../../../codecs/zlib';
import { DES_BLOCK, desBlock, padToBlocks, swapNibbles } from '../common/des';
import {
  COUNT_BIAS,
  Flag,
  HEADER,
  OLD_ALIGNED_BIAS,
  OLD_NAME_GAP,
  OLD_NAME_HEAD,
  OLD_NAME_PADDING,
  OLD_PACKED_BIAS,
  PACKED_TABLE_VERSION,
  ROW,
  SIGNATURE,
  WIDE_HEADER,
  WIDE_ROW,
  WIDE_SIGNATURE,
  WIDE_VERSION,
} from '../common/layout';
import type { SizeLimit } from '../common/new-names';
import type { GrfRow } from '../common/rows';
import { locker } from '../common/server-key';
import { TABLE_SALT, tableHeadOf } from './packed-table';

export interface TableOptions {
  deflate?: (bytes: Uint8Array) => Uint8Array;
  signature?: Bytes;
  /** Locks the table. */
  key?: Bytes;
  keyBlock?: Bytes;
}

const FILLER = Uint8Array.from({ length: 14 }, (_, index) => index + 1);

export const grfLimit = (version: number): SizeLimit | undefined =>
  version === WIDE_VERSION ? undefined : { of: `a GRF ${hexNumber(version)}, unlike 0x300,`, size: 4 * GiB };

/** Gathers the rows of a GRF, and ends the file with them. */
export class TableWriter {
  private readonly rows = new ByteBuilder();
  private count = 0;

  constructor(private readonly version: number) {}

  add(name: Bytes, placed: GrfRow): void {
    const row = { ...placed, offset: Math.max(0, placed.offset - HEADER.size) };
    if (this.version < PACKED_TABLE_VERSION) this.addOld(name, row);
    else {
      const layout = this.version === WIDE_VERSION ? WIDE_ROW : ROW;
      this.rows.bytes(name).u8(0).bytes(layout.write(row));
    }
    this.count++;
  }

  /** Also fills in the header, for which the file must start with room. */
  async finish(target: ByteTarget, options: TableOptions): Promise<void> {
    const { version, count } = this;
    const isWide = version === WIDE_VERSION;
    const { signature = utf8(isWide ? `${WIDE_SIGNATURE}c` : SIGNATURE) } = options;
    const common = { signature, filler: FILLER, tableOffset: target.size - HEADER.size, version };
    const header = isWide
      ? WIDE_HEADER.write({ ...common, entryCount: count })
      : HEADER.write({ ...common, biasedCount: count + COUNT_BIAS });
    await target.append(version < PACKED_TABLE_VERSION ? this.rows.finish() : this.packed(options));
    await target.overwrite(0, header);
  }

  private packed({ deflate: pack = deflate, key, keyBlock = NO_BYTES }: TableOptions): Bytes {
    const table = pack(this.rows.finish());
    if (key) locker(key, this.rows.length + TABLE_SALT)(table);
    const lengths = { keyBlockLength: keyBlock.length, packedLength: table.length, unpackedLength: this.rows.length };
    return concat([tableHeadOf(this.version).write(lengths), table, keyBlock]);
  }

  private addOld(name: Bytes, row: GrfRow): void {
    const hidden = padToBlocks(name, name.length + 1);
    for (let at = 0; at < hidden.length; at += DES_BLOCK) desBlock(hidden, at);
    swapNibbles(hidden);
    const biased = { packed: row.packed + row.size + OLD_PACKED_BIAS, aligned: row.aligned + OLD_ALIGNED_BIAS };
    this.rows
      .bytes(OLD_NAME_HEAD.write({ paddedNameLength: hidden.length + OLD_NAME_PADDING }))
      .bytes(hidden)
      .zeros(OLD_NAME_GAP)
      .bytes(ROW.write({ ...row, ...biased, flags: Flag.file }));
  }
}
