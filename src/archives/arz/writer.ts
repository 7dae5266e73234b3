import { type Bytes, concat, viewOf } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { invalid } from '../../bytes/errors';
import { unixMsToFileTime } from '../../bytes/file-time';
import { checkLimit } from '../../bytes/limits';
import type { ByteTarget } from '../../bytes/target';
import { createHasher, loadChecksums } from '../../codecs/checksums';
import { encodeLz4 } from '../../codecs/lz4';
import { loadEncoder, type TextEncode } from '../../codecs/text';
import { deflate } from '../../codecs/zlib';
import type { ArchiveWriter, NewRecord } from '../../model/format';
import { FIELD_HEAD, floatToWord, MAX_VALUES, TypeCode } from '../../model/packed-record';
import type { Field } from '../../model/records';
import { CODE_PAGE, FOOTER, GRIM_DAWN, HEADER, REVISION, ROW_HEAD, TITAN_QUEST, type Variety } from './layout';

const MAX_FILE_SIZE = 2 ** 32 - 1;

export const arzWriters: ArchiveWriter[] = [GRIM_DAWN, TITAN_QUEST].map((variety) => ({
  id: `arz-${variety.game}`,
  extension: 'arz',
  holds: 'records',
  write: (target, records) => writeArz(target, records, variety),
}));

class StringTable {
  private readonly ids = new Map<string, number>();
  private readonly builder = new ByteBuilder().u32(0);

  constructor(private readonly encoder: TextEncode) {}

  encode(text: string): Bytes {
    const bytes = this.encoder(text);
    if (!bytes) throw invalid(`"${text}" has characters that ${CODE_PAGE}, the code page of an ARZ, cannot hold`);
    return bytes;
  }

  idOf(text: string): number {
    let id = this.ids.get(text);
    if (id === undefined) {
      const bytes = this.encode(text);
      this.builder.u32(bytes.length).bytes(bytes);
      id = this.ids.size;
      this.ids.set(text, id);
    }
    return id;
  }

  finish(): Bytes {
    const bytes = this.builder.finish();
    viewOf(bytes).setUint32(0, this.ids.size, true);
    return bytes;
  }
}

/** Fields keep the order given. The games' compiler puts `templateName` first and sorts the rest. */
function packFields(fields: readonly Field[], strings: StringTable): Bytes {
  const words = new Int32Array(fields.reduce((length, field) => length + FIELD_HEAD + field.values.length, 0));
  let at = 0;
  for (const { key, type, values } of fields) {
    if (values.length > MAX_VALUES) checkLimit(`the number of values in ${key}`, values.length, MAX_VALUES);
    words[at++] = TypeCode[type] | (values.length << 16);
    words[at++] = strings.idOf(key);
    for (const value of values) {
      if (typeof value === 'string') words[at++] = strings.idOf(value);
      else words[at++] = type === 'float' ? floatToWord(value) : value;
    }
  }
  return new Uint8Array(words.buffer);
}

async function writeArz(
  target: ByteTarget,
  records: Iterable<NewRecord> | AsyncIterable<NewRecord>,
  variety: Variety,
): Promise<void> {
  const strings = new StringTable(await loadEncoder(CODE_PAGE));
  const dataHasher = await createHasher('Adler-32');
  const rows = new ByteBuilder();
  let recordCount = 0;
  await target.append(HEADER.write({}));

  for await (const { path, fields, time } of records) {
    const pathStringId = strings.idOf(path.replaceAll('/', variety.separator));
    const className = strings.encode(`${fields.find(({ key }) => key === 'Class')?.values[0] ?? ''}`);
    const content = packFields(fields, strings);
    const stored = variety.codec === 'LZ4' ? encodeLz4(content) : deflate(content);
    const tail = {
      dataOffset: target.size - HEADER.size,
      storedLength: stored.length,
      unpackedLength: content.length,
      fileTime: time === undefined ? 0 : unixMsToFileTime(time),
    };
    rows.bytes(ROW_HEAD.write({ pathStringId, classNameLength: className.length }));
    rows.bytes(className).bytes(variety.rowTail.write(tail));
    recordCount++;
    dataHasher.update(stored);
    await target.append(stored);
  }

  const [recordTable, stringTable] = [rows.finish(), strings.finish()];
  const tables = concat([recordTable, stringTable]);
  checkLimit('the size of the ARZ', target.size + tables.length, MAX_FILE_SIZE);
  const header = HEADER.write({
    version: variety.version,
    revision: REVISION,
    recordTableOffset: target.size,
    recordTableLength: recordTable.length,
    recordCount,
    stringTableOffset: target.size + recordTable.length,
    stringTableLength: stringTable.length,
  });
  const { adler32 } = await loadChecksums();
  const recordDataSum = Number.parseInt(dataHasher.digest(), 16);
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

const ADLER_MODULUS = 65_521;

/** The sum of two pieces end to end. The file's sum starts with the header, which is known only after the data. */
function joinAdler32(first: number, second: number, secondLength: number): number {
  const carried = (first & 0xffff) - 1 + ADLER_MODULUS;
  const low = (carried + (second & 0xffff)) % ADLER_MODULUS;
  const high = ((first >>> 16) + (second >>> 16) + carried * secondLength) % ADLER_MODULUS;
  return high * 0x10000 + low;
}
