import type { Bytes } from '../../../bytes/arrays';
import { Cursor } from '../../../bytes/cursor';
import { damaged, unsupported } from '../../../bytes/errors';
import { checkLimit } from '../../../bytes/limits';
import { decodeText } from '../../../codecs/text';
import type { Chunk } from '../../common/plain-structure';
import { readArray, readFixedText, readList } from '../../common/reading';
import { expectKind, RESOURCE_CODE_PAGE, readString } from '../../common/resources';
import { Warnings } from '../common/warnings';

export interface Vertices {
  count: number;
  /** The ids of the elements that each vertex has, in their order. */
  layout: number[];
  positions: Float32Array;
  normals?: Float32Array;
  uvs?: Float32Array;
  /** Four for each vertex, as are the slots. */
  weights?: Float32Array;
  /** Indices into the palette of the vertex's group. */
  slots?: Uint8Array;
}

export interface TriangleGroup {
  material: number;
  firstTriangle: number;
  triangleCount: number;
  /** Indices of bones. */
  palette: number[];
}

export interface MshBone {
  name: string;
  firstChild: number;
  childCount: number;
  /** Its three axes and its origin, in its parent's space. */
  transform: Float32Array;
}

export interface MshMaterial {
  shader: string;
  /** Paths by the name of their use, such as `baseTexture`. */
  textures: Record<string, string>;
  parameters: Record<string, string | number | Float32Array>;
}

export interface StoredMesh {
  version: number;
  vertices?: Vertices;
  /** Three vertices a triangle, clockwise. */
  indices: Uint16Array;
  groups: TriangleGroup[];
  bones: MshBone[];
  materials: MshMaterial[];
  /** Attach points and effects. */
  text?: string;
}

const ChunkId = { text: 3, vertices: 4, triangles: 5, bones: 6, materials: 7 } as const;
// biome-ignore format: by id
const CHUNK_NAMES = [
  'source', '', 'collision mesh', 'text', 'vertices', 'triangles', 'bones', 'materials', 'hit boxes', 'outlines',
  'bounds', 'blended faces', 'portals', 'sections', 'paintable faces',
];
const MAX_CHUNKS = 1000;

const Element = { position: 0, normal: 1, uv: 4, weights: 5, slots: 6 } as const;
const ELEMENT_SIZES = [12, 12, 12, 12, 8, 16, 4, 8, 8, 8, 8, 8, 8, 8, 4];

/** Titan Quest's earlier version leaves the section and the box out of each group. */
const SHORT_GROUPS_VERSION = 10;
const GROUP_EXTRA_SIZE = 28;
const BONE_SIZE = 88;
const BONE_NAME_SIZE = 32;

const ParameterType = { int: 0, bool: 1, string: 2, texture: 7 } as const;
const FLOAT_COUNTS: Record<number, number | undefined> = { 3: 12, 4: 16, 8: 2, 9: 3, 10: 1, 11: 4 };

/** A damaged chunk is left out with a warning. */
export function readMesh(bytes: Bytes): { mesh: StoredMesh; chunks: Chunk[]; warnings: Warnings } {
  expectKind(bytes, 'MSH', 'a mesh');
  const file = new Cursor(bytes, 'the mesh', 3);
  const mesh: StoredMesh = { version: file.u8(), indices: new Uint16Array(), groups: [], bones: [], materials: [] };
  const chunks: Chunk[] = [];
  const warnings = new Warnings();
  while (file.remaining > 0) {
    checkLimit('the number of chunks', chunks.length + 1, MAX_CHUNKS);
    const [id, length] = [file.u32(), file.u32()];
    const name = `${id} ${CHUNK_NAMES[id] ?? ''}`.trim();
    const [offset, body] = [file.position, file.bytes(length)];
    chunks.push({ name, offset, body });
    const cursor = new Cursor(body, 'the chunk');
    warnings.attempt(`its ${CHUNK_NAMES[id]} cannot all be read`, () => {
      if (id === ChunkId.text) mesh.text = decodeText(body, RESOURCE_CODE_PAGE);
      else if (id === ChunkId.vertices) mesh.vertices = readVertices(cursor);
      else if (id === ChunkId.triangles) Object.assign(mesh, readTriangles(cursor, mesh.version));
      else if (id === ChunkId.bones) mesh.bones = readList(cursor, BONE_SIZE, 'bones', () => readBone(cursor));
      else if (id === ChunkId.materials) readList(cursor, 8, 'materials', () => addMaterial(cursor, mesh.materials));
    });
  }
  return { mesh, chunks, warnings };
}

function readVertices(cursor: Cursor): Vertices {
  const [elementCount, stride, count] = [cursor.u32(), cursor.u32(), cursor.u32()];
  const layout = Array.from(readArray(cursor, Uint32Array, elementCount));
  const data = cursor.bytes(count * stride);
  function gather(element: number): ArrayBuffer | undefined {
    if (!layout.includes(element)) return undefined;
    const start = layout.slice(0, layout.indexOf(element)).reduce((sum, id) => sum + ELEMENT_SIZES[id], 0);
    const size = ELEMENT_SIZES[element];
    if (!(start + size <= stride))
      throw damaged(`the element ${element} has no known place in a vertex of ${stride} bytes`);
    const gathered = new Uint8Array(count * size);
    for (let vertex = 0, to = 0; vertex < count; vertex++)
      for (let from = vertex * stride + start, end = from + size; from < end; from++) gathered[to++] = data[from];
    return gathered.buffer;
  }
  const [positions, normals, uvs, weights] = [Element.position, Element.normal, Element.uv, Element.weights]
    .map(gather)
    .map((buffer) => buffer && new Float32Array(buffer));
  if (!positions && count > 0) throw damaged('they have no positions');
  const slots = gather(Element.slots);
  return {
    count,
    layout,
    positions: positions ?? new Float32Array(),
    normals,
    uvs,
    weights,
    slots: slots && new Uint8Array(slots),
  };
}

function readTriangles(cursor: Cursor, version: number): Pick<StoredMesh, 'indices' | 'groups'> {
  const [triangleCount, groupCount] = [cursor.u32(), cursor.u32()];
  const indices = readArray(cursor, Uint16Array, triangleCount * 3);
  cursor.expectRoomFor(groupCount, 16, 'groups');
  const groups = Array.from({ length: groupCount }, (): TriangleGroup => {
    const range = { material: cursor.u32(), firstTriangle: cursor.u32(), triangleCount: cursor.u32() };
    if (version !== SHORT_GROUPS_VERSION) cursor.skip(GROUP_EXTRA_SIZE);
    return { ...range, palette: readList(cursor, 4, 'bones', () => cursor.u32()) };
  });
  const covered = groups.reduce((sum, group) => sum + group.triangleCount, 0);
  if (covered > triangleCount) throw damaged(`the groups claim ${covered} triangles, but there are ${triangleCount}`);
  return { indices, groups };
}

const readBone = (cursor: Cursor): MshBone => ({
  name: readFixedText(cursor, BONE_NAME_SIZE, RESOURCE_CODE_PAGE),
  firstChild: cursor.u32(),
  childCount: cursor.u32(),
  transform: readArray(cursor, Float32Array, 12),
});

/** The material is added first, so that it keeps the parameters before one that cannot be read. */
function addMaterial(cursor: Cursor, materials: MshMaterial[]): void {
  const material: MshMaterial = {
    shader: readString(cursor),
    textures: Object.create(null),
    parameters: Object.create(null),
  };
  materials.push(material);
  readList(cursor, 8, 'parameters', () => {
    const [name, type] = [readString(cursor), cursor.u32()];
    const floatCount = FLOAT_COUNTS[type];
    if (type === ParameterType.texture) material.textures[name] = readString(cursor);
    else if (type === ParameterType.string) material.parameters[name] = readString(cursor);
    else if (type === ParameterType.int || type === ParameterType.bool) material.parameters[name] = cursor.i32();
    else if (floatCount) material.parameters[name] = readArray(cursor, Float32Array, floatCount);
    else throw unsupported(`the parameter "${name}" has the unknown type ${type}`);
  });
}
