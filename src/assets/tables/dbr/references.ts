import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Reference } from '../../../model/asset';
import { decodeDbr } from './parse';

/** A folder and an extension, and none of the signs that an equation has. */
const PATH = /^[^*?<>|"]+[/\\][^*?<>|"]+\.[a-z][a-z\d]{1,3}$/i;

/** The values that are paths. Each one's role is its field. */
export const referencesOfDbr = (bytes: Bytes, context: AssetContext): Reference[] =>
  decodeDbr(bytes, context).shape.fields.flatMap(({ key, type, values }) =>
    type === 'string'
      ? values.filter((value) => PATH.test(value.trim())).map((path) => ({ path: path.trim(), role: key }))
      : [],
  );
