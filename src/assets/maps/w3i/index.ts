// W3I holds the name, the author, the players and the forces of a Warcraft III map.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { namedOrStarting } from '../common/probing';

export const w3i: AssetFormat = {
  id: 'w3i',
  label: 'Map information',
  extensions: ['w3i'],
  staysInExport: true,
  // A released version, how often the map was saved, and the build of an editor.
  // oxlint-disable-next-line no-control-regex
  probe: namedOrStarting(['w3i'], /^[\x12\x19\x1a\x1c\x1f-\x21]\0\0\0[^][^]\0\0[^][\x11-\x18]\0\0/),
  decoders: { table: async (bytes, context) => (await import('./table')).decodeInfo(bytes, context) },
  references: async (bytes, context) => (await import('./table')).loadingScreenOf(bytes, context),
};
