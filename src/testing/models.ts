import { type Fields, writeGr2 } from '../../samples/granny/writer';
import { gr2 } from '../assets/models/gr2';
import type { Dialect } from '../assets/models/gr2/magic';
import type { Bytes } from '../bytes/arrays';
import { structureToJson } from '../workspace/convert/structure-json';
import { contextOf, type Surroundings } from './assets';

export const PLAIN: Dialect = { littleEndian: true, pointerSize: 4 };
const fileOf = (model: Bytes | Fields) => (model instanceof Uint8Array ? model : writeGr2(model, PLAIN));

export const sceneOf = (model: Bytes | Fields, surroundings?: Surroundings) =>
  gr2.decoders.scene!(fileOf(model), contextOf(surroundings));

export const structureOf = (model: Bytes | Fields) => gr2.decoders.structure!(fileOf(model), contextOf());

export const jsonOf = async (model: Bytes | Fields) =>
  JSON.parse(Buffer.from(structureToJson((await structureOf(model)).shape).json).toString());

/** The object that a path of member names and item numbers leads to, for a test to change. */
export function fieldsAt(root: Fields, path: string): Fields {
  return path.split('.').reduce((at, step) => {
    const value = at[step];
    return value.object ?? value.items ?? value;
  }, root);
}
