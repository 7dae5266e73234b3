import type { Animation } from './animation';
import type { Picture } from './picture';
import type { RecordShape } from './record';
import type { Scene } from './scene';
import type { Sound } from './sound';
import type { Structure } from './structure';
import type { Table } from './table';
import type { Text } from './text';

/** Everything a file can decode to. Viewers and exporters know these, never formats. */
export interface Shapes {
  /** Pixels, in frames and mip levels. */
  picture: Picture;
  /** A sprite's images, and its actions in each direction. */
  animation: Animation;
  /** Columns of cells. */
  table: Table;
  /** The typed fields of a database's record. */
  record: RecordShape;
  /** Decoded text. */
  text: Text;
  /** A sound file that browsers play. */
  sound: Sound;
  /** The tree of values in a self-describing file. */
  structure: Structure;
  /** Meshes, materials and motions in 3D. */
  scene: Scene;
}

/** The name of a shape. */
export type ShapeKind = keyof Shapes;
