// IMP lists the files that were imported into a Warcraft III map.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { namedOrStarting } from '../common/probing';

export const imp: AssetFormat = {
  id: 'imp',
  label: 'Map imports',
  extensions: ['imp'],
  // oxlint-disable-next-line no-control-regex
  probe: namedOrStarting(['imp'], /^\x01\0\0\0[^][^]\0\0[\0-\x1f][ -~]+\.\w{2,4}\0/),
  decoders: { table: async (bytes, context) => (await import('./table')).decodeImports(bytes, context) },
  editTable: async (...edit) => (await import('./table')).editImports(...edit),
  references: async (bytes, context) => (await import('./table')).importedFiles(bytes, context),
};
