import { checkLimit } from '../../../bytes/limits';
import type { AssetContext, Reference } from '../../../model/asset';
import type { Rgb } from '../../../model/shapes/scene';
import type { SceneBuilder } from '../common/builder';
import { LARGEST_NUMBER } from '../common/numbers';
import { quadIndices } from '../common/quads';
import { addTextures, referencesTo } from '../common/ragnarok-scene';
import type { Warnings } from '../common/warnings';
import { CELL_WIDTH, type Ground, Side, type Water, type WaterZones } from './read';

const PICTURE_COUNT = 32;
const CELLS_PER_PICTURE = 4;
const TICKS_PER_SECOND = 60;
const OPACITY = 0.56;
/** The game ships ten. */
const MAX_TYPES = 32;
/** For water whose pictures are missing. */
const PLAIN_BLUE: Rgb = [0.25, 0.5, 0.75];

/** The cells under water, with the water of each, by its type. */
export type Flooded = Map<number, { cell: number; water: Water }[]>;

/** Every map states a level, so only this tells whether it has water: a cell has some if a wave can reach a corner. */
export function floodedCells({ width, height, depths, sides }: Ground, { columns, rows, zones }: WaterZones): Flooded {
  const flooded: Flooded = new Map();
  // The last zone takes the cells that are left over.
  const zoneOf = (at: number, size: number, count: number): number =>
    Math.min(count - 1, Math.floor(at / Math.max(1, Math.floor(size / count))));
  for (let cell = 0; cell < width * height; cell++) {
    if (sides[cell * 3 + Side.top] < 0) continue;
    const water =
      zones[zoneOf(Math.floor(cell / width), height, rows) * columns + zoneOf(cell % width, width, columns)];
    const deepest = Math.max(depths[cell * 4], depths[cell * 4 + 1], depths[cell * 4 + 2], depths[cell * 4 + 3]);
    if (!(deepest > water.level - water.waveHeight && Math.abs(water.level) < LARGEST_NUMBER)) continue;
    if (!flooded.get(water.type)?.push({ cell, water })) flooded.set(water.type, [{ cell, water }]);
  }
  checkLimit('the number of kinds of water', flooded.size, MAX_TYPES);
  return flooded;
}

const picturesOf = (type: number): string[] =>
  Array.from({ length: PICTURE_COUNT }, (_, frame) => `워터/water${type}${`${frame}`.padStart(2, '0')}.jpg`);

export const referencesOfWater = (flooded: Flooded): Reference[] =>
  referencesTo('texture', [...flooded.keys()].flatMap(picturesOf));

/** Gives the names of the pictures that are absent. */
export async function addWater(
  builder: SceneBuilder,
  { width, height }: Ground,
  flooded: Flooded,
  context: AssetContext,
  warnings: Warnings,
): Promise<string[]> {
  const absent: string[] = [];
  if (flooded.size === 0) return absent;
  const parent = builder.addNode({ name: 'Water', isGroup: true });
  for (const [type, cells] of flooded) {
    const name = `Water of type ${type}`;
    const pictures = picturesOf(type).slice(0, context.thumbnailSize ? 1 : undefined);
    const texturings = await addTextures(builder, pictures, undefined, context, warnings);
    const textures = texturings.flatMap(({ texture }) => texture ?? []);
    absent.push(...texturings.flatMap(({ missingTexture }) => missingTexture ?? []));
    const period = (textures.length * Math.max(1, cells[0].water.frameDelay)) / TICKS_PER_SECOND;
    if (textures.length > 1) builder.playFor(period);
    const material = builder.addMaterial({
      name,
      texture: textures[0],
      textureMotion: textures.length > 1 ? { period, frames: textures } : undefined,
      colour: textures.length > 0 ? undefined : PLAIN_BLUE,
      opacity: OPACITY,
      blend: 'alpha',
      isUnlit: true,
      isTwoSided: true,
    });
    const [positions, uvs] = [12, 8].map((each) => new Float32Array(cells.length * each));
    cells.forEach(({ cell, water }, quad) => {
      for (let corner = 0, vertex = quad * 4; corner < 4; corner++, vertex++) {
        const [x, z] = [(cell % width) + (corner & 1), Math.floor(cell / width) + (corner >> 1)];
        positions.set([(x - width / 2) * CELL_WIDTH, water.level, (z - height / 2) * CELL_WIDTH], vertex * 3);
        uvs.set([x / CELLS_PER_PICTURE, z / CELLS_PER_PICTURE], vertex * 2);
      }
    });
    const surfaces = [{ indices: quadIndices([...cells.keys()]), material }];
    builder.addNode({ name, parent, mesh: builder.addMesh({ name, positions, uvs, surfaces }) });
  }
  return absent;
}
