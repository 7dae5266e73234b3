import type { Bytes } from '../../../bytes/arrays';
import { type ByteStrings, byteStringAt } from '../../../bytes/byte-strings';
import { type Region, regionsTouching } from '../../../bytes/layout';
import type { ByteSource } from '../../../bytes/source';
import { decodeText } from '../../../codecs/text';
import { FIELD_HEAD, nextField, unpackField, WORD_SIZE, wordsOf } from '../../../model/packed-record';
import { floatText } from '../../../model/records';
import { type ArzShared, CODE_PAGE, FOOTER, footerOffset, HEADER, ROW_HEAD } from './layout';
import { classNameOf, LENGTH_SIZE, type RecordTable, tailOf } from './tables';

interface OpenFile {
  source: ByteSource;
  head: Bytes;
  table: RecordTable;
  strings: ByteStrings;
}

const stringAt = (strings: ByteStrings, id: number): string => decodeText(byteStringAt(strings, id), CODE_PAGE);

export async function fileRegions(file: OpenFile, start: number, end: number): Promise<Region[]> {
  const { source, head, table, strings } = file;
  const header = HEADER.read(head);
  const touches = (offset: number, length: number): boolean => offset < end && offset + length > start;
  const regions: Region[] = [
    { offset: 0, length: HEADER.size, label: 'header' },
    ...HEADER.regions(head, 0),
    { offset: header.recordTableOffset, length: header.recordTableLength, label: 'record table' },
    { offset: header.stringTableOffset, length: header.stringTableLength, label: 'string table' },
  ];

  const { rows, offsets, storedSizes, pathIds, bytes, variety } = table;
  for (let entry = 0; entry < pathIds.length; entry++) {
    if (touches(offsets[entry], storedSizes[entry])) {
      const value = pathIds[entry] < strings.starts.length ? stringAt(strings, pathIds[entry]) : undefined;
      regions.push({ offset: offsets[entry], length: storedSizes[entry], label: 'record data', value });
    }
    const row = header.recordTableOffset + rows[entry];
    if (!touches(row, rows[entry + 1] - rows[entry])) continue;
    const tail = tailOf(table, entry);
    const className = classNameOf(table, entry);
    regions.push(
      ...ROW_HEAD.regions(bytes.subarray(rows[entry]), row),
      { offset: row + ROW_HEAD.size, length: className.length, label: 'class name', value: className },
      ...variety.rowTail.regions(bytes.subarray(tail), header.recordTableOffset + tail),
    );
  }

  for (let id = 0; id < strings.starts.length; id++) {
    const offset = header.stringTableOffset + strings.starts[id] - LENGTH_SIZE;
    const length = LENGTH_SIZE + strings.lengths[id];
    if (touches(offset, length)) regions.push({ offset, length, label: `string ${id}`, value: stringAt(strings, id) });
  }

  const footer = footerOffset(header);
  if (touches(footer, FOOTER.size) && footer + FOOTER.size <= source.size) {
    regions.push(...FOOTER.regions(await source.read(footer, FOOTER.size), footer));
  }
  return regionsTouching(regions, start, end);
}

/** Each field of a record: its head, then every value. */
export function recordRegions(content: Bytes, { strings }: ArzShared): Region[] {
  const words = wordsOf(content);
  const regions: Region[] = [];
  for (let at = 0; at < words.length; at = nextField(words, at)) {
    const { key, type, values } = unpackField(words, at, (id) => stringAt(strings, id));
    regions.push({
      offset: at * WORD_SIZE,
      length: FIELD_HEAD * WORD_SIZE,
      label: `${key}: type, count and key`,
      value: `${type} × ${values.length}`,
    });
    values.forEach((value, index) => {
      regions.push({
        offset: (at + FIELD_HEAD + index) * WORD_SIZE,
        length: WORD_SIZE,
        label: values.length > 1 ? `${key}[${index}]` : key,
        value: type === 'float' ? floatText(Number(value)) : `${value}`,
      });
    });
  }
  return regions;
}
