import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Reference } from '../../../model/asset';
import { stringDecoder } from '../../text/encoding';
import { loadMapStrings, mapReference } from '../common/warcraft';
import { roleOf } from './fields';
import { readObjects, valuesOf } from './file';
import { textsOf } from './table';

/** What map makers type to say that there is no file. */
const NO_FILE = /^(none|_|-|\.?)(\.md[lx])?$/i;

/** The models, icons and textures that the objects name. */
export async function filesNamedBy(bytes: Bytes, context: AssetContext): Promise<Reference[]> {
  const values = readObjects(bytes, context.path).objects.flatMap(valuesOf);
  const { decode } = stringDecoder(textsOf(values), context);
  const lookUp = await loadMapStrings(context, []);
  const named = new Map<string, Reference>();
  for (const { field, content } of values) {
    const role = roleOf(field);
    if (!role || typeof content === 'number') continue;
    const paths = lookUp(decode(content)).split(',');
    for (const path of paths.map((part) => part.trim()))
      if (!NO_FILE.test(path)) named.set(path, mapReference(path, role));
  }
  return [...named.values()];
}
