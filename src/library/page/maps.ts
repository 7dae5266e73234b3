import { type Failure, toFailure } from '../../bytes/errors';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Bitmap } from '../../model/shapes/picture';
import type { Table } from '../../model/shapes/table';
import { decodeInPool, type Settings } from '../../workspace/decode/decode';
import type { Call } from '../../workspace/service';
import { cellText } from '../../workspace/sheets/sheet';
import type { FileRef } from '../../workspace/stack/catalog';
import type { Workspace } from '../../workspace/workspace';

export interface MapOverview {
  /** Each is a label and its text. */
  properties: string[][];
  /** The names of the columns, and then a row for each player. */
  players: string[][];
  picture?: Bitmap;
  parts: { label: string; file: FileRef; settings?: Settings }[];
  /** Why the properties and players are missing. */
  failure?: Failure;
}

/** The columns that an overview has room for. */
const PLAYER_COLUMNS = ['player', 'name', 'controller', 'race', 'force'];

const rowsOf = (rowCount: number, columns: Table['columns']): string[][] =>
  Array.from({ length: rowCount }, (_, row) => columns.map(({ cells }) => cellText(cells[row])));

export async function overview(id: number, call: Call, workspace: Workspace): Promise<MapOverview | undefined> {
  const { catalog, game, mapSummary: summary } = workspace.stack(id);
  if (!game.mapRules || summary === undefined) return undefined;
  const files = await game.mapRules.loadFiles();
  const decode = async <Kind extends ShapeKind>(file: number, kind: Kind, settings = {}): Promise<Shapes[Kind]> =>
    (await decodeInPool(catalog, file, workspace, kind, settings, call)).shape;

  let picture: Bitmap | undefined;
  for (const file of files.pictures.flatMap((path) => catalog.find(path) ?? [])) {
    // A protected map's minimap may be junk. The file's own view says why it does not decode.
    picture ??= (await decode(file, 'picture').catch(() => undefined))?.frames[0][0];
  }
  const parts = files.parts.flatMap(({ path, ...part }) => {
    const file = catalog.find(path);
    return file === undefined ? [] : { ...part, file: catalog.refOf(file) };
  });
  try {
    const [map, players] = await Promise.all(['map', 'players'].map((part) => decode(summary, 'table', { part })));
    const columns = players.columns.filter(({ name }) => PLAYER_COLUMNS.includes(name));
    const playerRows = [columns.map(({ name }) => name), ...rowsOf(players.rowCount, columns)];
    return { properties: rowsOf(map.rowCount, map.columns), players: playerRows, picture, parts };
  } catch (error) {
    call.signal.throwIfAborted();
    return { properties: [], players: [], picture, parts, failure: toFailure(error) };
  }
}
