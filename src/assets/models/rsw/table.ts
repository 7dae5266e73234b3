import type { AssetDecoder } from '../../../model/asset';
import type { Cell, TableColumn } from '../../../model/shapes/table';
import { type RswObject, readRsw } from './read';

const TEXTS = ['kind', 'name', 'file'];
const FLOATS =
  'x y z rotationX rotationY rotationZ scaleX scaleY scaleZ speed red green blue range volume interval rate'.split(' ');
const FOLDERS = { model: 'data/model/', sound: 'data/wav/' };

/** The models, lights, sounds and effects of a map, in the file's order and with its numbers. */
export const listObjects: AssetDecoder<'table'> = async (bytes, context) => {
  const rows = readRsw(bytes, context).objects.map(rowOf);
  const column = (name: string, type: TableColumn['type']): TableColumn => ({
    name,
    type,
    cells: rows.map((row) => (row[name] as Cell | undefined) ?? null),
  });
  const columns = [
    ...TEXTS.map((name) => column(name, 'text')),
    column('effect', 'number'),
    ...FLOATS.map((name) => column(name, 'float')),
  ];
  return { shape: { rowCount: rows.length, columns } };
};

function rowOf(object: RswObject): Record<string, unknown> {
  const [x, y, z] = object.position;
  const file = 'file' in object && object.file ? FOLDERS[object.kind] + object.file.replaceAll('\\', '/') : null;
  const [rotationX, rotationY, rotationZ] = object.kind === 'model' ? object.rotation : [];
  const [scaleX, scaleY, scaleZ] = object.kind === 'model' ? object.scale : [];
  const [red, green, blue] = object.kind === 'light' ? object.colour : [];
  return { ...object, file, x, y, z, rotationX, rotationY, rotationZ, scaleX, scaleY, scaleZ, red, green, blue };
}
