import { type Bytes, utf8 } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { Cursor } from '../../../bytes/cursor';
import { decodeText } from '../../../codecs/text';
import { baseName, withoutExtension } from '../../../model/paths';
import type { EntryToSave } from '../../../model/saving';
import { ALIGNMENT, WARCRAFT_SIGNATURE } from '../common/layout';
import { isIntact } from '../entries/entry';

/** The signature and a zero word, the end of the name, the flags and the number of players. */
const MAX_NAME_LENGTH = ALIGNMENT - 8 - 1 - 8;

const HUMAN_PLAYER = 1;

interface Summary {
  name: Bytes;
  flags: number;
  playerCount: number;
}

/** What Warcraft III lists a map by. It repeats `war3map.w3i`; without a readable one, it has only the file's name. */
export async function mapHeader(entries: readonly EntryToSave[], fileName: string): Promise<Bytes> {
  const read = async (name: string): Promise<Bytes | undefined> =>
    entries.find(({ path }) => path.toLowerCase() === name)?.read();
  let summary: Summary = { name: utf8(withoutExtension(baseName(fileName))), flags: 0, playerCount: 0 };
  await isIntact(async () => {
    const info = await read('war3map.w3i');
    if (!info) return;
    summary = readSummary(info);
    summary.name = lookUp(summary.name, await read('war3map.wts'));
  });
  const header = new ByteBuilder().bytes(utf8(WARCRAFT_SIGNATURE)).u32(0);
  header.bytes(summary.name.subarray(0, MAX_NAME_LENGTH)).u8(0).u32(summary.flags).u32(summary.playerCount);
  return header.zeros(ALIGNMENT - header.length).finish();
}

function readSummary(info: Bytes): Summary {
  const cursor = new Cursor(info, 'war3map.w3i');
  const version = cursor.u32();
  const since = (first: number, count = 1): number => (version >= first ? count : 0);
  const skipWords = (count: number): void => void cursor.skip(count * 4);
  const skipTexts = (count: number): void => {
    for (let text = 0; text < count; text++) cursor.terminated();
  };

  // The versions of the editor and the game.
  skipWords(since(18, 2) + since(27, 4));
  const name = cursor.terminated();
  // The author, the description and the suggested players; the camera's bounds, the margins and the size.
  skipTexts(3);
  skipWords(8 + since(15, 4) + 2 + (version === 8 ? 7 : 0));
  const flags = cursor.u32();
  // The tileset, the loading screen and the prologue.
  cursor.skip(1);
  const model = since(15) - since(18) + since(23);
  for (const titledSince of [10, 11]) {
    skipWords(since(18));
    skipTexts(model + since(titledSince, 2) + since(15));
  }
  if (version >= 23) {
    // The fog, the weather, the sound, the light and the water.
    skipWords(5 + since(25));
    skipTexts(1);
    cursor.skip(5);
  }
  // The script's language, the graphics, the game data and the zoom.
  skipWords(since(28) + since(31, 2) + since(32, 2) + since(33));
  let playerCount = 0;
  for (let left = cursor.u32(); left > 0; left--) {
    skipWords(1);
    if (cursor.u32() === HUMAN_PLAYER) playerCount++;
    // The race and the flags, the name, the start and its priorities.
    skipWords(2);
    skipTexts(1);
    skipWords(4 + since(31, 2));
  }
  return { name, flags, playerCount };
}

/** A name such as `TRIGSTR_007` stands for a text of the map's string table, which is UTF-8. */
function lookUp(name: Bytes, strings: Bytes | undefined): Bytes {
  const number = /^TRIGSTR_0*(\d+)$/.exec(decodeText(name, 'utf-8'))?.[1];
  if (!number || !strings) return name;
  const entry = new RegExp(`^STRING 0*${number}\\b[^{]*\\{\\r?\\n(.*)`, 'm');
  const text = entry.exec(decodeText(strings, 'utf-8'))?.[1];
  return text === undefined ? name : utf8(text);
}
