import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { includedBy, variablesIn } from '../../assets/tables/tpl/parse';
import { decodeText } from '../../codecs/text';
import type { RecordFileRules } from '../../model/record-files';
import { type FieldType, foldKey, type KeyedKind } from '../../model/records';

/** Keys and types are ASCII, so any code page would do. */
const CODE_PAGE = 'windows-1252';

const TYPES = new Map<string, FieldType>([
  ['int', 'int'],
  ['real', 'float'],
  ['bool', 'bool'],
  ['string', 'string'],
  ['equation', 'string'],
]);

const SCALAR_CLASSES = new Set(['variable', 'static', 'picklist']);

export const templateFields: RecordFileRules['templateFields'] = async (id, read) => {
  const fields = new Map<string, KeyedKind>();
  // A set's iterator also visits what is added meanwhile. Each template is read once, even if includes form a cycle.
  const ids = new Set([id]);
  for (const next of ids) {
    const bytes = await read(next);
    for (const variable of bytes ? variablesIn(decodeText(bytes, getBOMEncoding(bytes) ?? CODE_PAGE)) : []) {
      const included = includedBy(variable);
      if (included) ids.add(included);
      const [key = '', typeName = ''] = [variable.get('name'), variable.get('type')];
      const type = typeName.startsWith('file_') ? 'string' : TYPES.get(typeName);
      if (!type || fields.has(foldKey(key))) continue;
      const fieldClass = variable.get('class') ?? '';
      fields.set(foldKey(key), { key, type, isList: fieldClass === 'array', isScalar: SCALAR_CLASSES.has(fieldClass) });
    }
  }
  return fields;
};
