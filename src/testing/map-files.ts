// Small files of Warcraft III and StarCraft maps, written apart from the product's own writers.

import { type Bytes, concat, utf8 } from '../bytes/arrays';
import { ByteBuilder } from '../bytes/builder';

const u32 = (...values: number[]) => new Uint8Array(Int32Array.from(values).buffer);
export const u16 = (...values: number[]) => new Uint8Array(Uint16Array.from(values).buffer);
const text = (...texts: string[]) => utf8(texts.map((one) => `${one}\0`).join(''));
const zeros = (count: number) => new Uint8Array(count);

/** A number that is not whole is stored as a float. `level` is written only for files with levels. */
type Value = [field: string, content: number | string, level?: number, dataColumn?: number];
/** The base's id, and after it the object's own if it is a new one. */
type Objects = Record<string, Value[]>;

export function objectsFile(objects: Objects, { version = 2, hasLevels = false } = {}): Bytes {
  const file = new ByteBuilder().u32(version);
  for (const length of [4, 8]) {
    const table = Object.entries(objects).filter(([ids]) => ids.length === length);
    file.u32(table.length);
    for (const [ids, values] of table) {
      file.bytes(utf8(ids.padEnd(8, '\0'))).bytes(version === 3 ? u32(1, 0, values.length) : u32(values.length));
      for (const [field, content, level = 0, dataColumn = 0] of values) {
        const type = typeof content === 'string' ? 3 : Number.isInteger(content) ? 0 : 2;
        file.bytes(utf8(field)).bytes(hasLevels ? u32(type, level, dataColumn) : u32(type));
        if (typeof content === 'string') file.bytes(text(content));
        else file[type === 0 ? 'u32' : 'f32'](content);
        file.u32(0);
      }
    }
  }
  return file.finish();
}

export const wtsFile = (texts: Record<number, string>) =>
  utf8(
    `\ufeff${Object.entries(texts)
      .map(([number, one]) => `STRING ${number}\r\n{\r\n${one}\r\n}\r\n\r\n`)
      .join('')}`,
  );

export const importsFile = (...paths: string[]) =>
  concat([u32(1, paths.length), ...paths.map((path) => text(`\r${path}`))]);

/** Version 18, with one human Orc player in one force. */
export const infoFile = (name: string, author: string) =>
  concat([
    u32(18, 1, 4500),
    text(name, author, '', ''),
    zeros(48),
    u32(52, 60, 4),
    utf8('L'),
    zeros(14),
    u32(1, 0, 1, 2, 0),
    text('Thrall'),
    zeros(16),
    u32(1, 1, 1),
    text('Horde'),
  ]);

/** One column of points from south to north, each a height and the byte with its ground and flags. */
export const terrainFile = (points: [height: number, ground: number][]) =>
  concat([
    utf8('W3E!\x0b\0\0\0L\0\0\0\0\x02\0\0\0LdrtLgrs'),
    u32(0, 1, points.length, 0, 0),
    ...points.flatMap(([height, ground]) => [u16(8192 + 4 * height, 8192), Uint8Array.of(ground, 0, 2)]),
  ]);

export const section = (tag: string, content: Uint8Array, length = content.length) =>
  concat([utf8(tag), u32(length), content]);

export function stringsSection(...strings: Uint8Array[]) {
  let end = 2 + 2 * strings.length + 1;
  const offsets = strings.map(({ length }) => (end += length + 1) - length - 1);
  return section(
    'STR ',
    concat([u16(strings.length, ...offsets), zeros(1), ...strings.flatMap((one) => [one, zeros(1)])]),
  );
}

export const unitSection = (type: number, x: number, y: number) =>
  section('UNIT', concat([zeros(4), u16(x, y, type), zeros(26)]));

export const scenarioFile = (name: string | Uint8Array, ...more: Uint8Array[]) =>
  concat([
    section('VER ', u16(205)),
    section('DIM ', u16(64, 96)),
    section('SPRP', u16(1, 0)),
    section('OWNR', Uint8Array.of(6, 0, 5, ...zeros(9))),
    stringsSection(typeof name === 'string' ? utf8(name) : name),
    ...more,
  ]);
