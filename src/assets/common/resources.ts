// What the files of Grim Dawn and Titan Quest have in common.

import { type Bytes, hasSignature } from '../../bytes/arrays';
import type { Cursor } from '../../bytes/cursor';
import { damaged, unsupported } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import type { Reference } from '../../model/asset';
import { extensionOf } from '../../model/paths';
import { rootedReference } from './rooted-reference';

export const RESOURCE_CODE_PAGE = 'windows-1252';

const ROLES: Readonly<Record<string, string | undefined>> = {
  tex: 'texture',
  msh: 'model',
  anm: 'animation',
  ssh: 'shader',
  dbr: 'record',
  qst: 'quest',
  wav: 'sound',
};

/** A 32-bit length, and that many characters. */
export const readString = (cursor: Cursor): string => decodeText(cursor.bytes(cursor.u32()), RESOURCE_CODE_PAGE);

/** The first folder of a resource's path names its archive, so an archive that was opened alone has it without. */
export function resourceReference(path: string, from: string): Reference {
  const role = ROLES[extensionOf(path)] ?? 'file';
  const inArchive = role === 'record' ? path : path.replace(/^[^/\\]+[/\\]/, '');
  return rootedReference([path, inArchive], role, from);
}

export const resourceReferences = (paths: readonly string[], from: string): Reference[] =>
  [...new Set(paths)].filter((path) => path !== '').map((path) => resourceReference(path, from));

/** The Asset Manager keeps the recipe for a file under that file's name. */
export function expectKind(bytes: Bytes, signature: string, kind: string): void {
  if (hasSignature(bytes, signature)) return;
  if (hasSignature(bytes, 'AST'))
    throw unsupported(
      `this is the Asset Manager's recipe for ${kind}. The built file is in the mod's resources folder`,
    );
  throw damaged(`it does not start as ${kind} of Grim Dawn or Titan Quest does`);
}
