import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { unsupported } from '../../../bytes/errors';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { AssetDecoder } from '../../../model/asset';
import type { TableColumn } from '../../../model/shapes/table';
import { stringDecoder } from '../../text/encoding';
import { DIABLO_HEADER, DIABLO_SLOT, kindOfTable } from './layout';

type StoredColumns = { key?: Bytes[]; text: Bytes[] };

/** The games use these for colours, hotkeys and to part a string. They are shown as `<3>`. */
// oxlint-disable-next-line no-control-regex
const CODES = /[\x00-\x09\x0b-\x1f]/g;

export const decodeTbl: AssetDecoder<'table'> = async (bytes, context) => {
  const kind = kindOfTable(bytes, bytes.length);
  if (!kind) throw unsupported("this .tbl file is neither StarCraft's nor Diablo II's kind of string table");
  const stored = kind === 'diablo' ? readDiablo(bytes) : readStarCraft(bytes);
  const { decode, encoding, warnings } = stringDecoder(stored.text, context);
  const rowCount = stored.text.length;
  const columns = Object.entries(stored).map(([name, strings]): TableColumn => {
    const cells = strings.map((string) => decode(string).replace(CODES, (code) => `<${code.charCodeAt(0)}>`));
    return { name, type: 'text', cells };
  });
  columns.unshift({
    name: 'number',
    type: 'number',
    isReadOnly: true,
    cells: new Uint32Array(rowCount).map((_, row) => row),
  });
  return { shape: { rowCount, columns }, settings: [encoding], warnings };
};

/** Any number of entries can point at one long string. */
function counting(): (string: Bytes) => Bytes {
  let total = 0;
  return (string) => {
    total += string.length;
    checkLimit('the length of all strings', total, LIMITS.assetBytes / 8);
    return string;
  };
}

export function readDiablo(bytes: Bytes): StoredColumns {
  const { count } = DIABLO_HEADER.read(bytes);
  const order = new Cursor(bytes, 'the string table', DIABLO_HEADER.size);
  const slotsStart = DIABLO_HEADER.size + count * 2;
  const slots = Array.from({ length: count }, () =>
    DIABLO_SLOT.read(bytes, slotsStart + order.u16() * DIABLO_SLOT.size),
  );
  const counted = counting();
  const stringAt = (offset: number): Bytes => counted(new Cursor(bytes, 'the string table', offset).terminated());
  return { key: slots.map((slot) => stringAt(slot.keyOffset)), text: slots.map((slot) => stringAt(slot.textOffset)) };
}

/** A string runs to where the next one in the file starts, and may hold zeros. */
export function readStarCraft(bytes: Bytes): StoredColumns {
  const cursor = new Cursor(bytes, 'the string table');
  const offsets = Array.from({ length: cursor.u16() }, () => cursor.u16());
  const sorted = offsets.toSorted((a, b) => a - b);
  const ends = new Map(sorted.map((offset, index) => [offset, sorted[index + 1]]));
  const counted = counting();
  const strings = offsets.map((offset) => counted(bytes.subarray(offset, ends.get(offset))));
  return { text: strings.map((string) => (string.at(-1) === 0 ? string.subarray(0, -1) : string)) };
}
