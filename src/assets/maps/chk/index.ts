// CHK is the scenario inside a StarCraft map: a run of tagged sections.
// It has no official specification; docs/formats/maps.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { namedOrStarting } from '../common/probing';

export const chk: AssetFormat = {
  id: 'chk',
  label: 'StarCraft scenario',
  extensions: ['chk'],
  staysInExport: true,
  // oxlint-disable-next-line no-control-regex
  probe: namedOrStarting(['chk'], /^(TYPE\x04|VER \x02)\0\0\0/),
  decoders: { table: async (bytes, context) => (await import('./table')).decodeScenario(bytes, context) },
};
