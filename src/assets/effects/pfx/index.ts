// PFX is the particle effect of Grim Dawn and Titan Quest: a list of emitters, of which only the files are read.
// It has no public specification; docs/formats/models.md says what is read.

import { hasSignature } from '../../../bytes/arrays';
import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';

export const pfx: AssetFormat = {
  id: 'pfx',
  label: 'Particle effect',
  extensions: ['pfx'],
  staysInExport: true,
  // The number 101 is followed by the first emitter's name, which is short.
  probe: ({ head }) =>
    hasSignature(head, 'e\0\0\0') && hasSignature(head, 'PFX1', 8 + head[4]) ? Bid.certain : Bid.none,
  decoders: { table: async (bytes) => (await import('./decode')).decodePfx(bytes) },
  references: async (bytes, { path }) => (await import('./decode')).referencesOfPfx(bytes, path),
};
