import { viewOf } from '../../../bytes/arrays';
import { Layout } from '../../../bytes/layout';

export const DIABLO_HEADER = new Layout('the string table header', {
  checksum: 'u16',
  count: 'u16',
  slotCount: 'u32',
  version: 'u8',
  stringsOffset: 'u32',
  longestProbe: 'u32',
  fileSize: 'u32',
});
export const DIABLO_SLOT = new Layout('a slot of the string table', {
  used: 'u8',
  number: 'u16',
  home: 'u32',
  keyOffset: 'u32',
  textOffset: 'u32',
  textLength: 'u16',
});

/** Two unrelated formats share the extension, and neither has a signature: their numbers have to add up. */
export function kindOfTable(head: Uint8Array<ArrayBuffer>, size: number): 'diablo' | 'starcraft' | undefined {
  if (head.length >= DIABLO_HEADER.size) {
    const { count, slotCount, stringsOffset, fileSize } = DIABLO_HEADER.read(head);
    const slotsEnd = DIABLO_HEADER.size + count * 2 + slotCount * DIABLO_SLOT.size;
    if (stringsOffset === slotsEnd || (fileSize === size && stringsOffset >= slotsEnd && stringsOffset <= size))
      return 'diablo';
  }
  if (head.length < 4) return undefined;
  const view = viewOf(head);
  const count = view.getUint16(0, true);
  const stringsOffset = 2 + count * 2;
  if (count === 0 || view.getUint16(2, true) !== stringsOffset) return undefined;
  for (let at = 2; at + 2 <= Math.min(stringsOffset, head.length); at += 2) {
    const offset = view.getUint16(at, true);
    if (offset < stringsOffset || offset > size) return undefined;
  }
  return 'starcraft';
}
