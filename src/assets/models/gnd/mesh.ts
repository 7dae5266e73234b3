import type { Bitmap } from '../../../model/shapes/picture';
import type { Mesh } from '../../../model/shapes/scene';
import { newBitmap } from '../../common/bitmaps';
import { computeNormals } from '../common/normals';
import { LARGEST_NUMBER } from '../common/numbers';
import { quadIndices } from '../common/quads';
import { CELL_WIDTH, type Ground, LIGHTMAP_SIDE, LIGHTMAP_SIZE, Side, SURFACE_SIZE } from './read';

const [SW, SE, NW, NE] = [0, 1, 2, 3];
/** For each `Side` and each of its corners: the cell that gives its depth, counted east and north, and that cell's corner. */
// biome-ignore format: one side on each line
const CORNERS = [
  [[0, 0, SW], [0, 0, SE], [0, 0, NW], [0, 0, NE]],
  [[0, 0, NW], [0, 0, NE], [0, 1, SW], [0, 1, SE]],
  [[0, 0, NE], [0, 0, SE], [1, 0, NW], [1, 0, SW]],
];
/** Where the members of a surface start. Its four u come first, then its four v. */
const At = { v: 16, texture: 32, lightmap: 34, blue: 36 } as const;
/** A surface names its lightmap in 16 bits. */
const MAX_LIGHTMAPS = 0x10000;

const lightmapCountOf = ({ lightmaps }: Ground): number => Math.min(MAX_LIGHTMAPS, lightmaps.length / LIGHTMAP_SIZE);
/** The atlas has at least one spare tile, which is fully lit. */
const tilesAcross = (ground: Ground): number => Math.ceil(Math.sqrt(lightmapCountOf(ground) + 1));

export function lightmapAtlas(ground: Ground): Bitmap {
  const [count, across] = [lightmapCountOf(ground), tilesAcross(ground)];
  const atlas = newBitmap(across * LIGHTMAP_SIDE, across * LIGHTMAP_SIDE);
  const pixelCount = LIGHTMAP_SIDE ** 2;
  for (let tile = 0; tile < across ** 2; tile++) {
    const [left, top] = [(tile % across) * LIGHTMAP_SIDE, Math.floor(tile / across) * LIGHTMAP_SIDE];
    const start = tile * LIGHTMAP_SIZE;
    for (let pixel = 0; pixel < pixelCount; pixel++) {
      const to = ((top + Math.floor(pixel / LIGHTMAP_SIDE)) * atlas.width + left + (pixel % LIGHTMAP_SIDE)) * 4;
      for (let channel = 0; channel < 3 && tile < count; channel++)
        atlas.rgba[to + channel] = ground.lightmaps[start + pixelCount + pixel * 3 + channel];
      atlas.rgba[to + 3] = tile < count ? ground.lightmaps[start + pixel] : 255;
    }
  }
  return atlas;
}

/** The places in `Ground.sides` of all that have a surface. A wall at the edge of the map has nothing to end on. */
export function quadsOf({ sides, width, height }: Ground): number[] {
  const quads: number[] = [];
  for (let at = 0; at < sides.length; at++) {
    const cell = Math.floor(at / 3);
    const isAtEdge =
      at % 3 === Side.north ? cell >= width * (height - 1) : at % 3 === Side.east && cell % width === width - 1;
    if (sides[at] >= 0 && !isAtEdge) quads.push(at);
  }
  return quads;
}

/** Nothing for a ground without surfaces. `materialOf` is asked once for each number of a texture, which may be -1. */
export function groundMesh(ground: Ground, materialOf: (texture: number) => number): Mesh | undefined {
  const { width, height, surfaces, sides, depths } = ground;
  const quads = quadsOf(ground);
  if (quads.length === 0) return undefined;
  const [lightmapCount, across] = [lightmapCountOf(ground), tilesAcross(ground)];
  const count = quads.length * 4;
  const [positions, uvs, lightmapUvs] = [3, 2, 2].map((each) => new Float32Array(count * each));
  const colours = new Uint8Array(count * 4).fill(255);
  const smoothing = new Int32Array(count);
  const pointDepths = new Float32Array((width + 1) * (height + 1)).fill(NaN);
  const byTexture = new Map<number, number[]>();
  quads.forEach((place, quad) => {
    const [cell, side, surface] = [Math.floor(place / 3), place % 3, sides[place] * SURFACE_SIZE];
    const stated = surfaces.getInt16(surface + At.texture, true);
    const texture = stated >= 0 && stated < ground.textures.length ? stated : -1;
    if (!byTexture.get(texture)?.push(quad)) byTexture.set(texture, [quad]);
    const tile = Math.min(lightmapCount, surfaces.getUint16(surface + At.lightmap, true));
    for (let corner = 0, vertex = quad * 4; corner < 4; corner++, vertex++) {
      const [east, north, own] = CORNERS[side][corner];
      const x = (cell % width) + east + (own & 1);
      const z = Math.floor(cell / width) + north + (own >> 1);
      const depth = depths[(cell + east + north * width) * 4 + own];
      positions[vertex * 3] = (x - width / 2) * CELL_WIDTH;
      positions[vertex * 3 + 1] = depth;
      positions[vertex * 3 + 2] = (z - height / 2) * CELL_WIDTH;
      for (let axis = 0; axis < 2; axis++) {
        const value = surfaces.getFloat32(surface + axis * At.v + corner * 4, true);
        uvs[vertex * 2 + axis] = Math.abs(value) < LARGEST_NUMBER ? value : 0;
        // The outer pixels of a tile repeat its neighbours, for the sake of filtering.
        const inTile = ((corner >> axis) & 1 ? LIGHTMAP_SIDE - 1 : 1) / LIGHTMAP_SIDE;
        lightmapUvs[vertex * 2 + axis] = ((axis ? Math.floor(tile / across) : tile % across) + inTile) / across;
      }
      // A point of the grid has the colour of the cell whose south-west corner it is.
      const coloured = x < width && z < height ? sides[(z * width + x) * 3 + Side.top] : -1;
      for (let channel = 0; channel < 3 && coloured >= 0; channel++)
        colours[vertex * 4 + channel] = surfaces.getUint8(coloured * SURFACE_SIZE + At.blue + 2 - channel);
      // Tops that meet at one depth share their normal. Walls stay flat.
      const point = z * (width + 1) + x;
      if (side === Side.top && Number.isNaN(pointDepths[point])) pointDepths[point] = depth;
      smoothing[vertex] = side === Side.top && pointDepths[point] === depth ? point : -1 - quad;
    }
  });
  const mesh = {
    name: 'Ground',
    positions,
    uvs,
    lightmapUvs,
    colours,
    surfaces: Array.from(byTexture, ([texture, own]) => ({ indices: quadIndices(own), material: materialOf(texture) })),
  };
  return { ...mesh, normals: computeNormals(mesh, smoothing) };
}
