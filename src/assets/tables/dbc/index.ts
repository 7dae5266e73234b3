// DBC is a table of World of Warcraft's client: rows of one size, and a block of strings. Described at
// https://wowdev.wiki/DBC

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const dbc: AssetFormat = {
  id: 'dbc',
  label: 'DBC table',
  extensions: ['dbc'],
  probe: startsWith('WDBC'),
  decoders: { table: async (bytes, context) => (await import('./decode')).decodeDbc(bytes, context) },
  editTable: async (...edit) => (await import('./edit')).editDbc(...edit),
};
