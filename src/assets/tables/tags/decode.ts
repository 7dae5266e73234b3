import type { AssetDecoder } from '../../../model/asset';
import type { TableColumn } from '../../../model/shapes/table';
import { readTableText } from '../../text/encoding';
import { parseTagLines } from './parse';

export const decodeTags: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const tags = parseTagLines(text);
  const columns = ['tag', 'text'].map(
    (name, part): TableColumn => ({ name, type: 'text', cells: tags.map((tag) => tag[part]) }),
  );
  return { shape: { rowCount: tags.length, columns }, settings: [encoding], warnings };
};
