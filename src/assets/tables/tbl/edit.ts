import { type Bytes, concat, NO_BYTES } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { invalid } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { AssetFormat } from '../../../model/asset';
import { changedRows, loadStringEncoder } from '../common/edits';
import { readDiablo, readStarCraft } from './decode';
import { DIABLO_HEADER, DIABLO_SLOT, kindOfTable } from './layout';

const MAX_U16 = 0xffff;

/** The opposite of how control codes are shown. */
const withCodes = (text: string): string =>
  text.replace(/<([12]?\d|3[01])>/g, (shown, code) => (code === '10' ? shown : String.fromCharCode(Number(code))));

export const editTbl: Required<AssetFormat>['editTable'] = async (bytes, context, changes) => {
  const encode = await loadStringEncoder(context);
  const isDiablo = kindOfTable(bytes, bytes.length) === 'diablo';
  const { key, text } = isDiablo ? readDiablo(bytes) : readStarCraft(bytes);
  const stored = text.map((string, row) => (key ? [key[row], string] : [string]));
  // The table's first column is the row's number, which is not stored.
  const rows = changedRows(stored, changes, (row = isDiablo ? [NO_BYTES, NO_BYTES] : [NO_BYTES], texts) =>
    row.map((old, index) => {
      const typed = texts.get(index + 1);
      return typed === undefined ? old : encode(withCodes(typed));
    }),
  );
  checkLimit('the number of strings', rows.length, MAX_U16);
  if (rows.length === 0) throw invalid('a string table needs at least one string');
  return isDiablo ? writeDiablo(rows, DIABLO_HEADER.read(bytes)) : writeStarCraft(rows.flat(), bytes.buffer);
};

/** Entries that shared a string in the `old` file go on sharing it. */
function writeStarCraft(strings: readonly Bytes[], old: ArrayBuffer): Bytes {
  const [head, body] = [new ByteBuilder().u16(strings.length), new ByteBuilder()];
  const offsets = new Map<number | Bytes, number>();
  for (const string of strings) {
    const identity = string.buffer === old ? string.byteOffset : string;
    const offset = offsets.get(identity) ?? 2 + strings.length * 2 + body.length;
    if (offset > MAX_U16) throw invalid('the strings would take more than the 64 KiB that this format can address');
    if (!offsets.has(identity)) body.bytes(string).u8(0);
    offsets.set(identity, offset);
    head.u16(offset);
  }
  return concat([head.finish(), body.finish()]);
}

/** The game finds a key by this hash, which is that of ELF symbol tables, and then tries the following slots. */
function hashOf(key: Bytes): number {
  let hash = 0;
  for (const byte of key) {
    hash = (hash << 4) + byte;
    const top = hash & 0xf0000000;
    hash = (hash ^ (top >>> 24)) & ~top;
  }
  return hash;
}

/** CRC-16/CCITT-FALSE. */
function checksumOf(bytes: Bytes): number {
  let crc = 0xffff;
  for (const byte of bytes) {
    crc ^= byte << 8;
    for (let bit = 0; bit < 8; bit++) crc = ((crc << 1) ^ (crc & 0x8000 ? 0x1021 : 0)) & 0xffff;
  }
  return crc;
}

function writeDiablo(rows: readonly Bytes[][], old: { slotCount: number; version: number }): Bytes {
  const slotCount = Math.max(rows.length, Math.min(old.slotCount, MAX_U16));
  const stringsOffset = DIABLO_HEADER.size + rows.length * 2 + slotCount * DIABLO_SLOT.size;
  const slots = Array<Bytes | undefined>(slotCount).fill(undefined);
  const [order, strings] = [new ByteBuilder(), new ByteBuilder()];
  let longestProbe = 0;
  rows.forEach(([key, text], number) => {
    if (key.includes(0) || text.includes(0)) throw invalid('a string of Diablo II cannot hold <0>, which would end it');
    checkLimit('the length of a string', text.length, MAX_U16 - 1);
    const home = hashOf(key) % slotCount;
    let probe = 0;
    while (slots[(home + probe) % slotCount]) probe++;
    longestProbe = Math.max(longestProbe, probe + 1);
    const keyOffset = stringsOffset + strings.length;
    const textOffset = keyOffset + key.length + 1;
    const slot = (home + probe) % slotCount;
    slots[slot] = DIABLO_SLOT.write({ used: 1, number, home, keyOffset, textOffset, textLength: text.length + 1 });
    order.u16(slot);
    strings.bytes(key).u8(0).bytes(text).u8(0);
  });
  const body = strings.finish();
  const header = DIABLO_HEADER.write({
    checksum: checksumOf(body),
    count: rows.length,
    slotCount,
    version: old.version,
    stringsOffset,
    longestProbe,
    fileSize: stringsOffset + body.length,
  });
  return concat([header, order.finish(), ...slots.map((slot) => slot ?? DIABLO_SLOT.write({})), body]);
}
