import type { Dialect } from '../../src/assets/models/gr2/magic';
import { TextureEncoding } from '../../src/assets/models/gr2/texture/decode';
import type { Bytes } from '../../src/bytes/arrays';
import { BRASS_SPOT, CLOTH_BOTTOM, paintCloth, WOOD_SPOT } from './cloth';
import {
  array,
  type Fields,
  floats,
  inline,
  integer,
  numberArray,
  reference,
  references,
  type Value,
  writeGr2,
} from './writer';

/* A banner on a pole, in centimetres with Z up. A chain of bones runs along the cloth. */
const CLOTH = { length: 150, top: 212, height: 88, columns: 36, rows: 8, bones: 9 };
const BONE_LENGTH = CLOTH.length / CLOTH.bones;
const MODEL_NAME = 'Banner';

/** Radius and height along the outline, from the ground up. */
const FOOT = [
  [0, 0],
  [24, 0],
  [24, 3],
  [21, 6],
  [8, 10],
  [4.5, 16],
  [4.5, 22],
  [0, 22],
];
const SHAFT = [
  [2.4, 20],
  [2.4, 218],
];
const FINIAL = [
  [0, 215],
  [3.8, 215],
  [3.8, 219],
  [2, 221],
  [5.5, 227],
  [4, 233],
  [0, 244],
];
const SIDES = 20;

/** A skinned, textured and animated model of our own making. */
export const sampleModel = (dialect: Dialect = { littleEndian: true, pointerSize: 4 }): Bytes =>
  writeGr2(sampleRoot(), dialect);

export function sampleRoot(): Fields {
  const texture = clothTexture();
  const material = {
    Name: 'Banner',
    Maps: array(['Diffuse Color', 'Opacity'].map(mapOf({ Texture: reference(texture) }))),
  };
  const skeleton = { Name: MODEL_NAME, Bones: array(BONE_NAMES.map(bone)) };
  const meshes = [
    gridMesh('Cloth', CLOTH.columns, CLOTH.rows, clothVertex, material),
    turnedMesh('Foot', FOOT, BRASS_SPOT, material),
    turnedMesh('Shaft', SHAFT, WOOD_SPOT, material),
    turnedMesh('Finial', FINIAL, BRASS_SPOT, material),
  ];
  const model = {
    Name: MODEL_NAME,
    Skeleton: reference(skeleton),
    InitialPlacement: moved(0, 0),
    MeshBindings: array(meshes.map((mesh) => ({ Mesh: reference(mesh) }))),
  };
  return {
    ArtToolInfo: reference({
      FromArtToolName: 'Rummage',
      UnitsPerMeter: floats(100),
      RightVector: floats(1, 0, 0),
      UpVector: floats(0, 0, 1),
      BackVector: floats(0, -1, 0),
    }),
    Textures: references([texture]),
    Materials: references([material]),
    Skeletons: references([skeleton]),
    Meshes: references(meshes),
    Models: references([model]),
    Animations: references([wind('Breeze', 3, 0.3), wind('Gale', 1, 0.5)]),
  };
}

const mapOf =
  (map: Fields) =>
  (usage: string): Fields => ({ Usage: usage, Map: reference(map) });

function clothTexture(): Fields {
  const { width, height, rgba } = paintCloth();
  return {
    FromFileName: 'banner.png',
    Width: integer(width),
    Height: integer(height),
    Encoding: integer(TextureEncoding.raw),
    Layout: inline({
      BytesPerPixel: integer(4),
      ShiftForComponent: { numbers: [0, 8, 16, 24], as: 'i32' },
      BitsForComponent: { numbers: [8, 8, 8, 8], as: 'i32' },
    }),
    Images: array([{ MIPLevels: array([{ Stride: integer(width * 4), Pixels: numberArray('u8', rgba) }]) }]),
  };
}

const BONE_NAMES = ['Pole', ...Array.from({ length: CLOTH.bones }, (_, index) => `Cloth ${index + 1}`)];
const CLOTH_MIDDLE = CLOTH.top - CLOTH.height / 2;

const moved = (x: number, z: number): Value => ({ transform: [x, 0, z, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0, 0, 0, 1] });

/** X and Z from its parent. */
const boneOffset = (index: number): [number, number] => (index > 1 ? [BONE_LENGTH, 0] : [0, index * CLOTH_MIDDLE]);

function bone(name: string, index: number): Fields {
  const [x, z] = index > 0 ? [(index - 1) * BONE_LENGTH, CLOTH_MIDDLE] : [0, 0];
  return {
    Name: name,
    ParentIndex: integer(index - 1),
    Transform: moved(...boneOffset(index)),
    InverseWorldTransform: floats(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, 0, -z, 1),
  };
}

/** Each vertex is shared between the two bones whose middles are nearest. */
function clothVertex(column: number, row: number): Fields {
  const [across, down] = [column / CLOTH.columns, row / CLOTH.rows];
  const place = column === 0 ? 0 : Math.min(CLOTH.bones, across * CLOTH.bones + 0.5);
  const first = Math.floor(place);
  const share = Math.round((place - first) * 255);
  return {
    Position: floats(across * CLOTH.length, 0, CLOTH.top - down * CLOTH.height),
    BoneWeights: { numbers: [255 - share, share, 0, 0], as: 'normalisedU8' },
    BoneIndices: { numbers: [first, share > 0 ? first + 1 : 0, 0, 0], as: 'u8' },
    Normal: floats(0, -1, 0),
    TextureCoordinates0: floats(0.004 + across * 0.992, 0.006 + down * CLOTH_BOTTOM),
  };
}

/** A rigid mesh, as from a lathe. Each stretch of the outline has two rows of its own, which keeps edges sharp. */
function turnedMesh(name: string, outline: number[][], spot: number[], material: Fields): Fields {
  const downwards = outline.toReversed();
  const vertex = (column: number, row: number): Fields => {
    const [[upperRadius, upperZ], [lowerRadius, lowerZ]] = downwards.slice(row >> 1);
    const [radius, z] = downwards[(row + 1) >> 1];
    const [cos, sin] = [Math.cos, Math.sin].map((of) => of((2 * Math.PI * column) / SIDES));
    const [outward, upward] = [upperZ - lowerZ, lowerRadius - upperRadius];
    return {
      Position: floats(radius * cos, radius * sin, z),
      Normal: floats(...[outward * cos, outward * sin, upward].map((part) => part / Math.hypot(outward, upward))),
      TextureCoordinates0: floats(...spot),
    };
  };
  return gridMesh(name, SIDES, 2 * outline.length - 3, vertex, material);
}

function gridMesh(
  name: string,
  columns: number,
  rows: number,
  vertex: (column: number, row: number) => Fields,
  material: Fields,
): Fields {
  const items: Fields[] = [];
  const indices: number[] = [];
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [here, below] = [items.length, items.length + columns + 1];
      if (row < rows && column < columns) indices.push(here, below, here + 1, here + 1, below, below + 1);
      items.push(vertex(column, row));
    }
  }
  return {
    Name: name,
    PrimaryVertexData: reference({ Vertices: { items, as: 'variantArray' } }),
    PrimaryTopology: reference({
      Groups: array([{ MaterialIndex: integer(0), TriFirst: integer(0), TriCount: integer(indices.length / 3) }]),
      Indices16: numberArray('u16', indices),
    }),
    MaterialBindings: array([{ Material: reference(material) }]),
    BoneBindings: array(BONE_NAMES.map((boneName) => ({ BoneName: boneName }))),
  };
}

const curve = (knots: number[], controls: number[]): Value =>
  inline({ Degree: integer(1), Knots: numberArray('f32', knots), Controls: numberArray('f32', controls) });

/** A wave runs down the chain and grows towards the tail. `swing` is in radians. */
function wind(name: string, duration: number, swing: number): Fields {
  const steps = 30;
  const knots = Array.from({ length: steps + 1 }, (_, step) => (duration * step) / steps);
  const tracks = BONE_NAMES.slice(1).map((boneName, link): Fields => {
    const turns = knots.flatMap((time) => {
      const phase = (2 * Math.PI * time) / duration - link;
      const [twist, bend] = [0.12 * swing * Math.cos(phase), swing * (0.5 + link / CLOTH.bones) * Math.sin(phase)];
      return [twist / 2, 0, bend / 2, Math.sqrt(1 - (twist ** 2 + bend ** 2) / 4)];
    });
    const [x, z] = boneOffset(link + 1);
    return {
      Name: boneName,
      PositionCurve: curve([0], [x, 0, z]),
      OrientationCurve: curve(knots, turns),
      ScaleShearCurve: curve([0], [1, 0, 0, 0, 1, 0, 0, 0, 1]),
    };
  });
  const group = { Name: MODEL_NAME, TransformTracks: array(tracks), InitialPlacement: moved(0, 0) };
  return {
    Name: name,
    Duration: floats(duration),
    TimeStep: floats(duration / steps),
    TrackGroups: references([group]),
  };
}
