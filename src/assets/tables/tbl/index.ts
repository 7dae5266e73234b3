// TBL is the string table of StarCraft (numbered) and of Diablo II (hashed by key). It has no public specification;
// docs/formats/assets.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { Bid } from '../../../model/format';
import { kindOfTable } from './layout';

export const tbl: AssetFormat = {
  id: 'tbl',
  label: 'String table',
  extensions: ['tbl'],
  probe: ({ head, size }) => (kindOfTable(head, size) ? Bid.likely : Bid.none),
  decoders: { table: async (bytes, context) => (await import('./decode')).decodeTbl(bytes, context) },
  editTable: async (...edit) => (await import('./edit')).editTbl(...edit),
};
