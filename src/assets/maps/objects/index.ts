// Object data are a Warcraft III map's changes to units, items, abilities and the like, and its new ones.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { namedOrStarting } from '../common/probing';

const EXTENSIONS = ['w3u', 'w3t', 'w3a', 'w3h', 'w3q', 'w3b', 'w3d'];

export const mapObjects: AssetFormat = {
  id: 'map-objects',
  label: 'Object data',
  extensions: EXTENSIONS,
  // A version, then a changed object of the game's or, where there is none, a new one.
  // oxlint-disable-next-line no-control-regex
  probe: namedOrStarting(EXTENSIONS, /^[\x01-\x03]\0\0\0([^][^]\0\0\w{4}\0{4}|\0{4}[^][^]\0\0\w{8})[^][^]\0\0/),
  decoders: { table: async (bytes, context) => (await import('./table')).decodeObjects(bytes, context) },
  editTable: async (...edit) => (await import('./edit')).editObjects(...edit),
  references: async (bytes, context) => (await import('./references')).filesNamedBy(bytes, context),
};
