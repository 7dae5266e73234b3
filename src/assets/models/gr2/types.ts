import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { Address } from './container';
import { addressText, after, type Memory } from './memory';

/** The kinds of member that are not numbers. */
export const MemberKind = {
  end: 0,
  inline: 1,
  reference: 2,
  array: 3,
  references: 4,
  variant: 5,
  variantArray: 7,
  string: 8,
  transform: 9,
  emptyReference: 22,
} as const;

export interface NumberKind {
  name: string;
  size: number;
  read(view: DataView, at: number, littleEndian: boolean): number;
  /** The stored value that stands for 1, in a fraction. */
  one?: number;
}

const I8: NumberKind = { name: 'i8', size: 1, read: (view, at) => view.getInt8(at) };
const U8: NumberKind = { name: 'u8', size: 1, read: (view, at) => view.getUint8(at) };
const I16: NumberKind = { name: 'i16', size: 2, read: (view, at, little) => view.getInt16(at, little) };
const U16: NumberKind = { name: 'u16', size: 2, read: (view, at, little) => view.getUint16(at, little) };
export const F32: NumberKind = { name: 'f32', size: 4, read: (view, at, little) => view.getFloat32(at, little) };
const fraction = (kind: NumberKind, one: number): NumberKind => ({ ...kind, name: `normalised ${kind.name}`, one });

const NUMBER_KINDS: Readonly<Record<number, NumberKind>> = {
  10: F32,
  11: I8,
  12: U8,
  13: fraction(I8, 127),
  14: fraction(U8, 255),
  15: I16,
  16: U16,
  17: fraction(I16, 32767),
  18: fraction(U16, 65535),
  19: { name: 'i32', size: 4, read: (view, at, little) => view.getInt32(at, little) },
  20: { name: 'u32', size: 4, read: (view, at, little) => view.getUint32(at, little) },
  21: { name: 'f16', size: 2, read: (view, at, little) => halfFloat(view.getUint16(at, little)) },
};

function halfFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const mantissa = bits & 1023;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return mantissa ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? 1024 + mantissa : 2 * mantissa) * 2 ** (exponent - 25);
}

/** After a word of flags: position, quaternion and a 3 x 3 matrix of scale and shear. */
export const TRANSFORM_FLOATS = 16;

export interface TypeMember {
  name: string;
  kind: number;
  number?: NumberKind;
  /** Where the type is that it holds or points to. */
  type?: Address;
  offset: number;
  /** It holds `width` values of `size` bytes each. */
  width: number;
  size: number;
}

export interface Type {
  address: Address;
  members: TypeMember[];
  byName: Map<string, TypeMember>;
  size: number;
}

const MAX_INLINE_DEPTH = 32;
const MAX_MEMBERS = 4096;

export const memberRecordSize = (pointerSize: number): number => 20 + 3 * pointerSize;

/** For all kinds but `inline`. */
function sizeOfKind(kind: number, pointerSize: number): number {
  switch (kind) {
    case MemberKind.reference:
    case MemberKind.string:
    case MemberKind.emptyReference:
      return pointerSize;
    case MemberKind.array:
    case MemberKind.references:
      return 4 + pointerSize;
    case MemberKind.variant:
      return 2 * pointerSize;
    case MemberKind.variantArray:
      return 4 + 2 * pointerSize;
    case MemberKind.transform:
      return 4 + TRANSFORM_FLOATS * 4;
    default:
      if (!NUMBER_KINDS[kind]) throw unsupported(`a member is of kind ${kind}, which is not known`);
      return NUMBER_KINDS[kind].size;
  }
}

/** The types that a file describes, each read once. */
export class Types {
  private readonly known = new Map<string, Type>();

  constructor(private readonly memory: Memory) {}

  at(address: Address | undefined, depth = 0): Type {
    if (!address) throw damaged('an object has no type');
    if (depth > MAX_INLINE_DEPTH) throw damaged('a type contains itself');
    const type = this.known.get(addressText(address)) ?? this.read(address, depth);
    this.known.set(addressText(address), type);
    return type;
  }

  private read(address: Address, depth: number): Type {
    const { memory } = this;
    const { pointerSize } = memory.container;
    const members: TypeMember[] = [];
    let offset = 0;
    for (let record = address; ; record = after(record, memberRecordSize(pointerSize))) {
      const kind = memory.integer(record);
      if (kind === MemberKind.end) break;
      checkLimit('the number of members in a type', members.length + 1, MAX_MEMBERS);
      const name = memory.string(after(record, 4)) ?? '';
      const type = memory.pointer(after(record, 4 + pointerSize));
      const width = Math.max(1, memory.integer(after(record, 4 + 2 * pointerSize)));
      const size = kind === MemberKind.inline ? this.at(type, depth + 1).size : sizeOfKind(kind, pointerSize);
      members.push({ name, kind, number: NUMBER_KINDS[kind], type, offset, width, size });
      offset += size * width;
    }
    return { address, members, byName: new Map(members.map((member) => [member.name, member])), size: offset };
  }
}
