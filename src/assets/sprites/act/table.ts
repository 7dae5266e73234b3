import { type Bytes, toHex } from '../../../bytes/arrays';
import type { Decoded } from '../../../model/asset';
import type { Cell, Table, TableColumn } from '../../../model/shapes/table';
import { readAct } from './read';

const COLUMNS: Record<string, TableColumn['type']> = {
  action: 'number',
  frame: 'number',
  layer: 'number',
  image: 'number',
  imageType: 'text',
  x: 'float',
  y: 'float',
  scaleX: 'float',
  scaleY: 'float',
  degrees: 'number',
  tint: 'text',
  milliseconds: 'number',
  event: 'text',
};

/** One row for each layer, numbered as the file numbers them. This needs no sprite. */
export function listLayers(bytes: Bytes): Decoded<Table> {
  const rows = readAct(bytes).flatMap(({ frames, frameDuration }, action) =>
    frames.flatMap(({ layers, event }, frame) =>
      layers.map(
        ({ trueColour, tint, ...placement }, layer): Record<string, Cell | undefined> => ({
          ...placement,
          action,
          frame,
          layer,
          imageType: trueColour ? 'true-colour' : 'indexed',
          tint: `#${toHex(Uint8Array.from(tint))}`,
          milliseconds: Math.round(frameDuration),
          event,
        }),
      ),
    ),
  );
  const columns = Object.entries(COLUMNS).map(([name, type]) => ({
    name,
    type,
    cells: rows.map((row) => row[name] ?? null),
  }));
  return { shape: { rowCount: rows.length, columns } };
}
