import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged } from '../../../bytes/errors';
import { Layout } from '../../../bytes/layout';
import { expectSignature } from '../../common/checks';

export const HEADER = new Layout('the DBC header', {
  signature: 4,
  recordCount: 'u32',
  fieldCount: 'u32',
  recordSize: 'u32',
  stringsSize: 'u32',
});

export interface DbcFile {
  recordCount: number;
  fieldCount: number;
  recordSize: number;
  records: Bytes;
  strings: Bytes;
}

export function readDbc(bytes: Bytes): DbcFile {
  expectSignature(bytes, 'a DBC table', 'WDBC');
  const { recordCount, fieldCount, recordSize, stringsSize } = HEADER.read(bytes);
  if (recordSize === 0 && recordCount > 0) throw damaged(`the table claims ${recordCount} records of no bytes`);
  const cursor = new Cursor(bytes, 'the DBC table', HEADER.size);
  const records = cursor.bytes(recordCount * recordSize);
  return { recordCount, fieldCount, recordSize, records, strings: cursor.bytes(stringsSize) };
}
