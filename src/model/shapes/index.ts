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
  picture: Picture;
  animation: Animation;
  table: Table;
  record: RecordShape;
  text: Text;
  sound: Sound;
  structure: Structure;
  scene: Scene;
}

export type ShapeKind = keyof Shapes;
