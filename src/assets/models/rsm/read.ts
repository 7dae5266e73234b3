import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import type { ArchiveTraits } from '../../../model/asset';
import type { Vector } from '../../../model/shapes/scene';
import { RagnarokCursor } from '../common/ragnarok-cursor';

const FORMAT = { name: 'model', signature: 'GRSM', newest: 0x203 };
const NAME_SIZE = 40;
const KEY_SIZE = 20;
/** Real models have a few hundred nodes and a few dozen textures at most. */
const MAX_PARTS = 4096;

export const Shading = { none: 0, flat: 1, smooth: 2 } as const;

export interface RsmKey {
  /** In the model's ticks. */
  time: number;
  value: number[];
}

export interface RsmFace {
  vertices: number[];
  uvs: number[];
  /** An index into its node's `textures`. */
  slot: number;
  isTwoSided: boolean;
  smoothingGroup: number;
}

export interface RsmNode {
  name: string;
  parentName: string;
  /** By slot. */
  textures: string[];
  /** 3 by 3, column by column. With `offset` it places only the vertices in 1.x, and the node in the model in 2.x. */
  matrix: number[];
  offset: Vector;
  /** Only in 1.x. */
  placement?: { position: Vector; angle: number; axis: Vector; scale: Vector };
  vertices: Vector[];
  uvs: number[][];
  faces: RsmFace[];
  keys: Record<'scale' | 'rotation' | 'translation', RsmKey[]>;
  /** Only in 2.3. `kind` counts through the offsets of u and v, their scales, and the angle. */
  textureKeys: { slot: number; kind: number; keys: RsmKey[] }[];
}

export interface RsmModel {
  version: number;
  /** Of its animation, in ticks. */
  length: number;
  ticksPerSecond: number;
  shading: number;
  /** From 0 to 1. */
  opacity: number;
  /** All that it names, whether or not a face uses them. */
  textures: string[];
  rootName?: string;
  nodes: RsmNode[];
}

/** The collision boxes that follow the nodes are not read. */
export function readRsm(bytes: Bytes, traits: ArchiveTraits): RsmModel {
  const cursor = new RagnarokCursor(bytes, traits, FORMAT);
  const { version } = cursor;
  const isOld = version < 0x200;
  const [length, shading] = [cursor.i32(), cursor.i32()];
  const opacity = version >= 0x104 ? cursor.u8() / 255 : 1;
  if (isOld) cursor.skip(16);
  const ticksPerSecond = isOld ? 1000 : cursor.f32();
  const listed = version < 0x203 ? cursor.list('textures', isOld ? NAME_SIZE : 4, () => readName(cursor)) : [];
  const [rootName] = isOld ? [readName(cursor)] : cursor.list('roots', 4, () => readName(cursor));
  const nodeCount = cursor.count('nodes', 64);
  checkLimit('the number of nodes', nodeCount, MAX_PARTS);
  const nodes = Array.from({ length: nodeCount }, () => readNode(cursor, listed));
  const textures = [...new Set(version < 0x203 ? listed : nodes.flatMap((node) => node.textures))];
  checkLimit('the number of textures', textures.length, MAX_PARTS);
  return { version, length, ticksPerSecond, shading, opacity, textures, rootName, nodes };
}

const readName = (cursor: RagnarokCursor): string => cursor.text(cursor.version < 0x200 ? NAME_SIZE : undefined);

function readNode(cursor: RagnarokCursor, listed: readonly string[]): RsmNode {
  const { version } = cursor;
  const isOld = version < 0x200;
  const [name, parentName] = [readName(cursor), readName(cursor)];
  const textures = cursor.list('textures', 4, () => (version < 0x203 ? (listed[cursor.i32()] ?? '') : cursor.text()));
  const [matrix, offset] = [cursor.floats(9), cursor.vector()];
  const placement = isOld
    ? { position: cursor.vector(), angle: cursor.f32(), axis: cursor.vector(), scale: cursor.vector() }
    : undefined;
  const vertices = cursor.list('vertices', 12, () => cursor.vector());
  const uvs = cursor.list('texture vertices', 8, () => {
    // This colour is 0 in official files, and the game does not use it.
    if (version >= 0x102) cursor.skip(4);
    return [cursor.f32(), cursor.f32()];
  });
  const faces = cursor.list('faces', 20, () => readFace(cursor));
  const readKeys = (width: number): RsmKey[] =>
    cursor.list('key frames', KEY_SIZE, () => ({ time: cursor.i32(), value: cursor.floats(4).slice(0, width) }));
  const keys = {
    scale: version >= 0x106 ? readKeys(3) : [],
    rotation: readKeys(4),
    translation: isOld ? [] : readKeys(3),
  };
  const textureKeys = version >= 0x203 ? readTextureKeys(cursor) : [];
  return { name, parentName, textures, matrix, offset, placement, vertices, uvs, faces, keys, textureKeys };
}

function readFace(cursor: RagnarokCursor): RsmFace {
  const usualSize = cursor.version >= 0x102 ? 24 : 20;
  const size = cursor.version < 0x200 ? usualSize : cursor.i32();
  if (size < usualSize) throw damaged(`a face claims to have ${size} bytes, but needs ${usualSize}`);
  const vertices = [cursor.u16(), cursor.u16(), cursor.u16()];
  const uvs = [cursor.u16(), cursor.u16(), cursor.u16()];
  const slot = cursor.u16();
  cursor.skip(2);
  // Some official files hold negative junk here.
  const isTwoSided = cursor.i32() > 0;
  const smoothingGroup = cursor.version >= 0x102 ? cursor.i32() : 0;
  cursor.skip(size - usualSize);
  return { vertices, uvs, slot, isTwoSided, smoothingGroup };
}

function readTextureKeys(cursor: RagnarokCursor): RsmNode['textureKeys'] {
  const bySlot = cursor.list('animated textures', 8, () => {
    const slot = cursor.i32();
    return cursor.list('texture tracks', 8, () => ({
      slot,
      kind: cursor.i32(),
      keys: cursor.list('key frames', 8, () => ({ time: cursor.i32(), value: [cursor.f32()] })),
    }));
  });
  return bySlot.flat();
}
