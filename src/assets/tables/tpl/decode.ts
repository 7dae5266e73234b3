import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, AssetDecoder, Reference } from '../../../model/asset';
import type { TableColumn } from '../../../model/shapes/table';
import { readTableText } from '../../text/encoding';
import { includedBy, templatePath, variablesIn } from './parse';

const ATTRIBUTES = ['name', 'class', 'type', 'description', 'value', 'defaultValue'];

export const decodeTpl: AssetDecoder<'table'> = async (bytes, context) => {
  const { text, encoding, warnings } = readTableText(bytes, context);
  const variables = variablesIn(text);
  const columns = ATTRIBUTES.map(
    (name): TableColumn => ({ name, type: 'text', cells: variables.map((variable) => variable.get(name) || null) }),
  );
  return { shape: { rowCount: variables.length, columns }, settings: [encoding], warnings };
};

export function includedTemplates(bytes: Bytes, context: AssetContext): Reference[] {
  const ids = variablesIn(readTableText(bytes, context).text).flatMap((variable) => includedBy(variable) || []);
  return ids.map((id) => ({ path: templatePath(id), role: 'template', fallbacks: [id] }));
}
