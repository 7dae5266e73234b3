import type { Bytes } from '../../bytes/arrays';
import { shortestFloat } from '../../model/records';
import type { StructureNode, StructurePart } from '../../model/shapes/structure';

/** Lists of numbers up to this length, such as vectors and matrices, are shown on one line. */
const MAX_INLINE_NUMBERS = 16;

/** A 32-bit float is given by its shortest digits. */
const tidy = (number: number): number => (Number.isInteger(number) ? number : shortestFloat(number));

/** What a reader has made of a file, as a tree. As in JSON, `toJSON` is used and `undefined` is left out. */
export function structureTreeOf(name: string, value: unknown, identity = ''): StructureNode {
  if (typeof value === 'string') return { kind: 'value', name, type: 'text', value };
  if (typeof value === 'number') return { kind: 'value', name, type: 'number', value: tidy(value) };
  if (Array.isArray(value) || ArrayBuffer.isView(value)) {
    const items = value as ArrayLike<unknown>;
    const type = `list[${items.length}]`;
    if (typeof items[0] === 'number' && items.length <= MAX_INLINE_NUMBERS)
      return { kind: 'value', name, type, value: Array.from(items as ArrayLike<number>, tidy) };
    const child = (index: number): StructureNode => structureTreeOf(`${index}`, items[index], `${identity}/${index}`);
    return { kind: 'list', name, type, count: items.length, identity, child };
  }
  const object = ((value as { toJSON?(): object }).toJSON?.() ?? value) as Record<string, unknown>;
  const keys = Object.keys(object).filter((key) => object[key] !== undefined);
  const caption = [object.name, object.path].find((text) => typeof text === 'string');
  const child = (index: number): StructureNode =>
    structureTreeOf(keys[index], object[keys[index]], `${identity}/${keys[index]}`);
  return { kind: 'object', name, type: 'object', count: keys.length, identity, caption, child };
}

/** A tagged run of a file's bytes. `offset` is that of its body. */
export interface Chunk {
  name: string;
  offset: number;
  body: Bytes;
}

export const structurePartsOf = (chunks: readonly Chunk[]): StructurePart[] =>
  chunks.map(({ name, offset, body }) => ({
    name,
    details: { Offset: offset, Size: body.length },
    size: body.length,
    regions: [],
    read: () => body,
  }));
