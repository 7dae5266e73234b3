// STR is a Ragnarok effect: flat layers of textures that move, turn and fade between keys. Described at
// https://ragnarokresearchlab.github.io/file-formats/str/

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const str: AssetFormat = {
  id: 'str',
  label: 'STR effect',
  extensions: ['str'],
  staysInExport: true,
  probe: startsWith('STRM'),
  decoders: { picture: async (bytes, context) => (await import('./decode')).decodeStr(bytes, context) },
  references: async (bytes, { path }) => (await import('./read')).referencesOfStr(bytes, path),
};
