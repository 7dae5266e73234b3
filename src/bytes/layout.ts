import { type Bytes, toHex } from './arrays';
import { ByteBuilder } from './builder';
import { Cursor } from './cursor';

/** A named span of bytes, which the hex viewer colours. Spans may nest; the shortest is the most specific. */
export interface Region {
  offset: number;
  length: number;
  label: string;
  value?: string;
}

/** Those of `regions` that share a byte with the range from `start` to `end`. */
export const regionsTouching = (regions: readonly Region[], start: number, end: number): Region[] =>
  regions.filter(({ offset, length }) => length > 0 && offset < end && offset + length > start);

const WIDTHS = { u8: 1, u16: 2, i16: 2, u32: 4, i32: 4, u64: 8, f32: 4 } as const;
/** The builder writes a negative number in two's complement. */
const WRITERS = { u8: 'u8', u16: 'u16', i16: 'u16', u32: 'u32', i32: 'u32', u64: 'u64', f32: 'f32' } as const;

/** A little-endian number, or that many raw bytes. */
type MemberType = keyof typeof WIDTHS | number;
type Values<Members> = { [Name in keyof Members]: Members[Name] extends number ? Bytes : number };

/** A fixed structure, described once for the reader, the writer and the hex viewer. */
export class Layout<const Members extends Record<string, MemberType>> {
  readonly size: number;
  private readonly members: [string, MemberType][];

  constructor(
    private readonly what: string,
    members: Members,
  ) {
    this.members = Object.entries(members);
    this.size = this.members.reduce((size, [, type]) => size + widthOf(type), 0);
  }

  read(bytes: Bytes, offset = 0): Values<Members> {
    const cursor = new Cursor(bytes, this.what, offset);
    const values: Record<string, Bytes | number> = {};
    for (const [name, type] of this.members) values[name] = readMember(cursor, type);
    return values as Values<Members>;
  }

  /** Members left out, and the rest of a short byte member, are zeros. */
  write(values: Partial<Values<Members>>): Bytes {
    const builder = new ByteBuilder(this.size);
    for (const [name, type] of this.members) {
      const end = builder.length + widthOf(type);
      const value: Bytes | number | undefined = values[name];
      if (typeof value === 'object') builder.bytes(value);
      else if (value !== undefined && typeof type === 'string') builder[WRITERS[type]](value);
      builder.zeros(end - builder.length);
    }
    return builder.finish();
  }

  /** One region per member. `bytes` start with the structure, which stands at `position` in the file. */
  regions(bytes: Bytes, position: number): Region[] {
    const cursor = new Cursor(bytes, this.what);
    return this.members.map(([name, type]) => {
      const offset = position + cursor.position;
      const value = readMember(cursor, type);
      const label = name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
      return {
        offset,
        length: widthOf(type),
        label,
        value: typeof value === 'number' ? `${value}` : toHex(value, ' '),
      };
    });
  }

  /** The regions of those rows of a table at `position` that touch the bytes from `start` to `end`. */
  rowRegions(table: Bytes, position: number, start: number, end: number): Region[] {
    const { size } = this;
    const found: Region[] = [];
    const first = Math.max(0, Math.floor((start - position) / size)) * size;
    for (let at = first; at + size <= table.length && position + at < end; at += size) {
      found.push(...this.regions(table.subarray(at), position + at));
    }
    return found;
  }
}

const widthOf = (type: MemberType): number => (typeof type === 'number' ? type : WIDTHS[type]);

const readMember = (cursor: Cursor, type: MemberType): Bytes | number =>
  typeof type === 'number' ? cursor.bytes(type) : cursor[type]();
