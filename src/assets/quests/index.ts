// QST and CNV are the quests and conversations of Grim Dawn. Their layout is not known, so only the paths in them are
// read; docs/formats/models.md says how.

import type { AssetFormat } from '../../model/asset';
import { startsWith } from '../common/probing';

const formatOf = (id: string, label: string, signature: string): AssetFormat => ({
  id,
  label,
  extensions: [id],
  staysInExport: true,
  probe: startsWith(signature),
  decoders: { table: async (bytes) => (await import('./paths')).decodePaths(bytes) },
  references: async (bytes, { path }) => (await import('./paths')).referencesIn(bytes, path),
});

export const qst = formatOf('qst', 'Quest', 'QST2');
export const cnv = formatOf('cnv', 'Conversation', 'CNV \x06');
