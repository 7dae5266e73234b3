import { gzip } from 'pako';
import { GR2_HEADER, reorderWords, SECTION, TABLE_BASE } from '../../src/assets/models/gr2/container';
import { DIALECTS, type Dialect } from '../../src/assets/models/gr2/magic';
import { MemberKind, memberRecordSize } from '../../src/assets/models/gr2/types';
import { type Bytes, concat, utf8, viewOf } from '../../src/bytes/arrays';
import { ByteBuilder } from '../../src/bytes/builder';

const NumberCode = { f32: 10, u8: 12, normalisedU8: 14, u16: 16, i32: 19 } as const;

/** A member of an object. The file's types are worked out from these; an array has the type of its first item. */
export type Value =
  | string
  | { numbers: ArrayLike<number>; as: keyof typeof NumberCode }
  /** Position, quaternion, and scale and shear. */
  | { transform: readonly number[] }
  | { object: Fields; as: 'inline' | 'reference' | 'variant' }
  | { items: readonly Fields[]; as: 'array' | 'references' | 'variantArray' };

export interface Fields {
  [name: string]: Value;
}

export const floats = (...numbers: number[]): Value => ({ numbers, as: 'f32' });
export const integer = (number: number): Value => ({ numbers: [number], as: 'i32' });
export const reference = (object: Fields): Value => ({ object, as: 'reference' });
export const inline = (object: Fields): Value => ({ object, as: 'inline' });
export const array = (items: readonly Fields[]): Value => ({ items, as: 'array' });
export const references = (items: readonly Fields[]): Value => ({ items, as: 'references' });

export const numberArray = (as: keyof typeof NumberCode, numbers: ArrayLike<number>): Value =>
  array(Array.from(numbers, (number) => ({ Value: { numbers: [number], as } })));

const VERSION = 7;
/** With the user's tags and the reserved words. */
const HEADER_SIZE = 104;
const TYPE_TAG = 0x80000010;
const ALL_PARTS_OF_TRANSFORM = 7;

/** Writes a file of one stored section. An object that is referred to twice is written once. */
export function writeGr2(root: Fields, dialect: Dialect): Bytes {
  const image = new MemoryImage(dialect);
  const rootOffset = image.object(root);
  const rootTypeOffset = image.type(root);
  const data = image.data.finish();
  const offset = HEADER_SIZE + SECTION.size;
  const entry = SECTION.write({
    offset,
    storedSize: data.length,
    size: data.length,
    alignment: 4,
    stop0: data.length,
    stop1: data.length,
    relocationsOffset: offset + data.length,
    relocationCount: image.relocations.length,
  });
  const relocations = new Uint8Array(Uint32Array.from(image.relocations.flat()).buffer);
  const body = concat([reorderWords(entry, dialect), data, reorderWords(relocations, dialect)]);
  const header = GR2_HEADER.write({
    headersSize: offset,
    version: VERSION,
    fileSize: HEADER_SIZE + body.length,
    // A gzip stream ends with the CRC-32 and the length. The hashers of `codecs/` have to be awaited.
    crc: viewOf(gzip(body, { level: 0 }).subarray(-8)).getUint32(0, true),
    tableOffset: HEADER_SIZE - TABLE_BASE,
    sectionCount: 1,
    rootTypeOffset,
    rootOffset,
    typeTag: TYPE_TAG,
  });
  const file = concat([reorderWords(header, dialect), new Uint8Array(HEADER_SIZE - GR2_HEADER.size), body]);
  file.set(magicOf(dialect));
  return file;
}

function magicOf({ littleEndian, pointerSize }: Dialect): number[] {
  const [[hex]] = Object.entries(DIALECTS).filter(
    ([, known]) => known.littleEndian === littleEndian && known.pointerSize === pointerSize,
  );
  return hex.split(/(?=(?:..)+$)/).map((pair) => Number.parseInt(pair, 16));
}

/** A number of some kind, or a pointer to an offset (null without one). */
type Piece = { number: number; as: keyof typeof NumberCode } | { target?: number };

const word = (number: number): Piece => ({ number, as: 'i32' });

/** What a thing points to is written before it, so that every target is known. */
class MemoryImage {
  readonly data = new ByteBuilder();
  readonly relocations: [slot: number, section: 0, target: number][] = [];
  private readonly offsets = new Map<Fields | string, number>();
  private readonly types = new Map<string, number>();

  constructor(private readonly dialect: Dialect) {}

  object(fields: Fields): number {
    const offset = this.offsets.get(fields) ?? this.put(this.piecesOf(fields));
    this.offsets.set(fields, offset);
    return offset;
  }

  type(fields: Fields = {}): number {
    const { pointerSize } = this.dialect;
    const unused = Array.from({ length: (12 + pointerSize) / 4 }, () => word(0));
    const records = Object.entries(fields).flatMap(([name, value]): Piece[] => {
      const { kind, target, width = 1 } = this.describe(value);
      return [word(kind), { target: this.string(name) }, { target }, word(width > 1 ? width : 0), ...unused];
    });
    const end = Array.from({ length: memberRecordSize(pointerSize) / 4 }, () => word(MemberKind.end));
    const key = JSON.stringify(records);
    const offset = this.types.get(key) ?? this.put([...records, ...end]);
    this.types.set(key, offset);
    return offset;
  }

  private describe(value: Value): { kind: number; target?: number; width?: number } {
    if (typeof value === 'string') return { kind: MemberKind.string };
    if ('transform' in value) return { kind: MemberKind.transform };
    if ('numbers' in value) return { kind: NumberCode[value.as], width: value.numbers.length };
    if (value.as === 'variant' || value.as === 'variantArray') return { kind: MemberKind[value.as] };
    return { kind: MemberKind[value.as], target: this.type('object' in value ? value.object : value.items[0]) };
  }

  private piecesOf(fields: Fields): Piece[] {
    return Object.values(fields).flatMap((value): Piece[] => {
      if (typeof value === 'string') return [{ target: this.string(value) }];
      if ('numbers' in value) return Array.from(value.numbers, (number) => ({ number, as: value.as }));
      if ('transform' in value) {
        return [word(ALL_PARTS_OF_TRANSFORM), ...this.piecesOf({ parts: floats(...value.transform) })];
      }
      if ('object' in value) {
        if (value.as === 'inline') return this.piecesOf(value.object);
        const type = value.as === 'variant' ? [{ target: this.type(value.object) }] : [];
        return [...type, { target: this.object(value.object) }];
      }
      const { items, as } = value;
      const content = items.flatMap((item) =>
        as === 'references' ? { target: this.object(item) } : this.piecesOf(item),
      );
      const type = as === 'variantArray' ? [{ target: this.type(items[0]) }] : [];
      return [...type, word(items.length), { target: items.length > 0 ? this.put(content) : undefined }];
    });
  }

  private string(text: string): number {
    const offset = this.offsets.get(text) ?? this.put([...utf8(text), 0].map((number) => ({ number, as: 'u8' })));
    this.offsets.set(text, offset);
    return offset;
  }

  private put(pieces: readonly Piece[]): number {
    const { data, dialect } = this;
    const start = data.length;
    for (const piece of pieces) {
      const at = data.length;
      if ('number' in piece) {
        data[WRITERS[piece.as]](piece.number);
        if (!dialect.littleEndian) data.finish().subarray(at).reverse();
      } else {
        if (piece.target !== undefined) this.relocations.push([at, 0, piece.target]);
        data.zeros(dialect.pointerSize);
      }
    }
    data.zeros(-data.length & 3);
    return start;
  }
}

const WRITERS = { f32: 'f32', u8: 'u8', normalisedU8: 'u8', u16: 'u16', i32: 'u32' } as const;
