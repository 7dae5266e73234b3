import { type Bytes, concat, hexNumber, NO_BYTES, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { GiB } from '../../../bytes/limits';
import type { ByteTarget } from '../../../bytes/target';
import {
  COUNT_BIAS,
  HEADER,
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
  deflate(bytes: Uint8Array): Uint8Array;
  signature?: Bytes;
  /** Locks the table. */
  key?: Bytes;
  keyBlock?: Bytes;
}

const FILLER = Uint8Array.from({ length: 14 }, (_, index) => index + 1);

export const grfLimit = (version: number): SizeLimit | undefined =>
  version === WIDE_VERSION ? undefined : { of: `a GRF ${hexNumber(version)}, unlike 0x300,`, size: 4 * GiB };

export function grfHeader(version: number, count: number, tablePosition: number, edited?: Bytes): Bytes {
  const isWide = version === WIDE_VERSION;
  const signature = edited ?? utf8(isWide ? `${WIDE_SIGNATURE}c` : SIGNATURE);
  const common = { signature, filler: FILLER, tableOffset: tablePosition - HEADER.size, version };
  return isWide
    ? WIDE_HEADER.write({ ...common, entryCount: count })
    : HEADER.write({ ...common, biasedCount: count + COUNT_BIAS });
}

/** Collects the rows of a GRF 0x200 or 0x300, and ends the file with them. */
export class TableWriter {
  private readonly rows = new ByteBuilder();
  private count = 0;

  constructor(private readonly version: number) {}

  add(name: Bytes, placed: GrfRow): void {
    const row = { ...placed, offset: Math.max(0, placed.offset - HEADER.size) };
    const layout = this.version === WIDE_VERSION ? WIDE_ROW : ROW;
    this.rows.bytes(name).u8(0).bytes(layout.write(row));
    this.count++;
  }

  /** Also fills in the header, for which the file must start with room. */
  async finish(target: ByteTarget, options: TableOptions): Promise<void> {
    const header = grfHeader(this.version, this.count, target.size, options.signature);
    await target.append(this.packed(options));
    await target.overwrite(0, header);
  }

  private packed({ deflate, key, keyBlock = NO_BYTES }: TableOptions): Bytes {
    const table = deflate(this.rows.finish());
    if (key) locker(key, this.rows.length + TABLE_SALT)(table);
    const lengths = { keyBlockLength: keyBlock.length, packedLength: table.length, unpackedLength: this.rows.length };
    return concat([tableHeadOf(this.version).write(lengths), table, keyBlock]);
  }
}
