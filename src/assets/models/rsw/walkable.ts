import { checkLimit } from '../../../bytes/limits';
import type { Rgb } from '../../../model/shapes/scene';
import type { CellGrid } from '../../pictures/gat/read';
import type { SceneBuilder } from '../common/builder';
import { quadIndices } from '../common/quads';
import { CELL_WIDTH } from '../gnd/read';

const WIDTH = CELL_WIDTH / 2;
/** The cells hover this far above the ground, so that it does not show through. */
const LIFT = 0.6;
const MAX_CELLS = 1280 * 1280;
const WALKABLE: { name: string; types: number[]; colour: Rgb }[] = [
  { name: 'Walkable', types: [0, 6], colour: [0.1, 1, 0.3] },
  { name: 'Walkable water', types: [3], colour: [0.1, 0.8, 1] },
];

/** A group that is off at first, and covers the cells on which a character can walk. */
export function addWalkableCells(builder: SceneBuilder, grid: CellGrid): void {
  checkLimit('the number of cells', grid.width * grid.height, MAX_CELLS);
  const parent = builder.addNode({ name: 'Walkable cells', isGroup: true, isHidden: true });
  for (const { name, types, colour } of WALKABLE) {
    const positions = cover(grid, types);
    if (positions.length === 0) continue;
    const material = builder.addMaterial({ name, colour, opacity: 0.45, blend: 'alpha', isUnlit: true });
    const indices = quadIndices(Array.from({ length: positions.length / 12 }, (_, quad) => quad));
    builder.addNode({ name, parent, mesh: builder.addMesh({ name, positions, surfaces: [{ indices, material }] }) });
  }
}

/** The corners of quads. Level cells that follow each other in a row become one. */
function cover({ width, height, depths, types }: CellGrid, wanted: readonly number[]): Float32Array<ArrayBuffer> {
  const corners: number[] = [];
  const isLevelAt = (cell: number, depth: number): boolean =>
    wanted.includes(types[cell]) && [0, 1, 2, 3].every((corner) => depths[cell * 4 + corner] === depth);
  for (let cell = 0, end = 1; cell < width * height; cell = end++) {
    if (!wanted.includes(types[cell])) continue;
    if (isLevelAt(cell, depths[cell * 4])) while (end % width > 0 && isLevelAt(end, depths[cell * 4])) end++;
    for (let corner = 0; corner < 4; corner++) {
      const x = (cell % width) + (corner & 1) * (end - cell);
      const z = Math.floor(cell / width) + (corner >> 1);
      corners.push((x - width / 2) * WIDTH, depths[cell * 4 + corner] - LIFT, (z - height / 2) * WIDTH);
    }
  }
  return Float32Array.from(corners);
}
