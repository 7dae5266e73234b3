import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { Address, Gr2Container } from './container';
import { addressText, after, Memory } from './memory';
import { F32, MemberKind, type NumberKind, TRANSFORM_FLOATS, type Type, type TypeMember, Types } from './types';

/** `allowance` bounds the bytes that are read through it in all. */
export function rootObject(container: Gr2Container, allowance: number): Gr2Object {
  const { rootTypeSection, rootTypeOffset, rootSection, rootOffset } = container.header;
  const memory = new Memory(container, allowance);
  const types = new Types(memory);
  const type = types.at({ section: rootTypeSection, offset: rootTypeOffset });
  return new Gr2Object(memory, types, type, { section: rootSection, offset: rootOffset });
}

export interface StoredTransform {
  position: number[];
  orientation: number[];
  /** A 3 x 3 matrix, row by row. */
  scaleShear: number[];
}

/** Something in memory, with its type. */
class Typed {
  constructor(
    readonly memory: Memory,
    protected readonly types: Types,
    readonly type: Type,
    protected readonly address: Address,
  ) {}

  /** Equal for two ways to the same thing. */
  get identity(): string {
    return `${addressText(this.address)} as ${addressText(this.type.address)}`;
  }
}

/**
 * Members are asked for by name, or by several where exporters differ. Revisions add and drop members,
 * so one that is absent or of another kind reads as empty.
 */
export class Gr2Object extends Typed {
  get name(): string {
    return this.string('Name');
  }

  string(name: string): string {
    const member = this.member(name);
    return (member?.kind === MemberKind.string && this.stringOf(member)) || '';
  }

  number(name: string): number {
    return this.numbers(name)[0] ?? 0;
  }

  integer(name: string): number {
    return this.number(name) | 0;
  }

  numbers(...names: string[]): number[] {
    const member = this.member(...names);
    return member ? this.numbersOf(member) : [];
  }

  transform(...names: string[]): StoredTransform | undefined {
    const member = this.member(...names);
    return member?.kind === MemberKind.transform ? this.transformOf(member) : undefined;
  }

  object(...names: string[]): Gr2Object | undefined {
    const member = this.member(...names);
    return member && this.objectOf(member);
  }

  array(...names: string[]): Gr2Array | undefined {
    const member = this.member(...names);
    return member && this.arrayOf(member);
  }

  /** The objects of an array, without its null pointers. */
  list(name: string): Gr2Object[] {
    const array = this.array(name);
    return Array.from({ length: array?.count ?? 0 }, (_, index) => array?.at(index)).filter((item) => !!item);
  }

  stringOf(member: TypeMember): string | undefined {
    return this.memory.string(this.addressOf(member));
  }

  numbersOf(member: TypeMember): number[] {
    return member.number ? this.readNumbers(this.addressOf(member), member.number, member.width) : [];
  }

  transformOf(member: TypeMember): StoredTransform {
    const values = this.readNumbers(after(this.addressOf(member), 4), F32, TRANSFORM_FLOATS);
    return { position: values.slice(0, 3), orientation: values.slice(3, 7), scaleShear: values.slice(7) };
  }

  objectOf(member: TypeMember): Gr2Object | undefined {
    const { memory, types } = this;
    const at = this.addressOf(member);
    const typed = (address?: Address, type?: Address): Gr2Object | undefined =>
      address && new Gr2Object(memory, types, types.at(type), address);
    switch (member.kind) {
      case MemberKind.inline:
        return typed(at, member.type);
      case MemberKind.reference:
        return typed(memory.pointer(at), member.type);
      case MemberKind.variant:
        return typed(memory.pointer(after(at, memory.container.pointerSize)), memory.pointer(at));
      default:
        return undefined;
    }
  }

  /** Nothing for an empty array. */
  arrayOf(member: TypeMember): Gr2Array | undefined {
    const { memory, types } = this;
    const isVariant = member.kind === MemberKind.variantArray;
    if (!isVariant && member.kind !== MemberKind.array && member.kind !== MemberKind.references) return undefined;
    const at = this.addressOf(member);
    const countAt = isVariant ? after(at, memory.container.pointerSize) : at;
    const count = memory.integer(countAt);
    if (count === 0) return undefined;
    const start = memory.pointer(after(countAt, 4));
    if (!start) throw damaged(`${member.name} claims ${count} items, but points to none`);
    const type = types.at(isVariant ? memory.pointer(at) : member.type);
    return new Gr2Array(memory, types, type, start, count, member.kind === MemberKind.references);
  }

  private member(...names: string[]): TypeMember | undefined {
    return names.map((name) => this.type.byName.get(name)).find(Boolean);
  }

  private addressOf(member: TypeMember): Address {
    return after(this.address, member.offset);
  }

  private readNumbers(at: Address, { size, read }: NumberKind, count: number): number[] {
    const { view } = this.memory.locate(at, size * count);
    const { littleEndian } = this.memory.container;
    return Array.from({ length: count }, (_, index) => read(view, at.offset + index * size, littleEndian));
  }
}

export class Gr2Array extends Typed {
  private readonly stride: number;

  constructor(
    memory: Memory,
    types: Types,
    type: Type,
    address: Address,
    readonly count: number,
    readonly holdsPointers: boolean,
  ) {
    super(memory, types, type, address);
    this.stride = holdsPointers ? memory.container.pointerSize : type.size;
    memory.locate(address, count * Math.max(1, this.stride));
  }

  at(index: number): Gr2Object | undefined {
    const slot = after(this.address, index * this.stride);
    const address = this.holdsPointers ? this.memory.pointer(slot) : slot;
    return address && new Gr2Object(this.memory, this.types, this.type, address);
  }

  bytes(): Bytes {
    const { offset } = this.address;
    return this.memory.locate(this.address, 0).bytes.subarray(offset, offset + this.count * this.stride);
  }

  /** `width` numbers from one member of every item, fractions divided out. Those that the member lacks are 0. */
  column(member: TypeMember, width: number): Float32Array<ArrayBuffer> {
    if (!member.number || this.holdsPointers) throw damaged(`${member.name} should hold numbers, but does not`);
    const { read, size, one = 1 } = member.number;
    const { count, stride } = this;
    const { view } = this.memory.locate(this.address, 0);
    const { littleEndian } = this.memory.container;
    const values = new Float32Array(count * width);
    const present = Math.min(width, member.width);
    for (let item = 0, at = this.address.offset + member.offset; item < count; item++, at += stride) {
      for (let part = 0; part < present; part++) {
        values[item * width + part] = read(view, at + part * size, littleEndian) / one;
      }
    }
    return values;
  }

  /** An array of plain numbers is one of objects with a single member. */
  numbers(): Float32Array<ArrayBuffer> {
    const [member] = this.type.members;
    if (!member) throw damaged('an array should hold numbers, but its type is empty');
    return this.column(member, 1);
  }
}
