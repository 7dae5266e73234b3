import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { includedBy, joinGroups, variablesIn } from '../../assets/tables/tpl/parse';
import { decodeText } from '../../codecs/text';
import type { RecordFileRules } from '../../model/record-files';
import { type FieldType, foldKey } from '../../model/records';
import type { TemplateField } from '../../model/templates';

/** Keys and types are ASCII, so any code page would do. */
const CODE_PAGE = 'windows-1252';

/** Any other type is stored as a string. */
const NUMBER_TYPES = new Map<string, FieldType>([
  ['int', 'int'],
  ['real', 'float'],
  ['bool', 'bool'],
]);
const SCALAR_CLASSES = new Set(['variable', 'static', 'picklist']);
/** What follows `file_` in a type, where that is not the extensions themselves. */
const FILE_TYPES = new Map([
  ['snd', 'wav,ogg,mp3'],
  ['dbrr', 'dbr'],
]);

function fieldOf(variable: Map<string, string>, group: string): TemplateField | undefined {
  const [key, fieldClass, typeName, description, given] = ['name', 'class', 'type', 'description', 'defaultValue'].map(
    (attribute) => variable.get(attribute) ?? '',
  );
  if (!key || typeName === 'include' || typeName === 'eqnVariable') return undefined;
  const fileType = /^file_(.+)/.exec(typeName)?.[1];
  // A picklist's default is its list of choices, which a few templates part with commas.
  const choices = fieldClass === 'picklist' ? given.split(/[;,]/).flatMap((choice) => choice.trim() || []) : [];
  return {
    key,
    type: NUMBER_TYPES.get(typeName) ?? 'string',
    isList: fieldClass === 'array',
    isScalar: SCALAR_CLASSES.has(fieldClass),
    group,
    description: description.trim() || undefined,
    defaultText: fieldClass === 'picklist' ? undefined : given.trim().replace(/;+$/, '') || undefined,
    isFixed: fieldClass === 'static',
    choices: choices.length > 0 ? [...new Set(choices)] : undefined,
    extensions: fileType === undefined ? undefined : (FILE_TYPES.get(fileType) ?? fileType).split(','),
  };
}

/** A template's own definition of a key wins over those of its includes, but an include's fields are shown where it stands. */
export const templateFields: RecordFileRules['templateFields'] = async (id, read) => {
  const winners = new Map<string, TemplateField>();
  const shown: TemplateField[] = [];
  const visited = new Set<string>();
  async function visit(next: string, around: string): Promise<void> {
    // Includes can form a cycle.
    if (visited.has(next)) return;
    visited.add(next);
    const bytes = await read(next);
    const variables = bytes ? variablesIn(decodeText(bytes, getBOMEncoding(bytes) ?? CODE_PAGE)) : [];
    const groups = variables.map((variable) => joinGroups([around, variable.get('group')]));
    const own = variables.map((variable, index) => {
      const field = fieldOf(variable, groups[index]);
      if (!field || winners.has(foldKey(field.key))) return undefined;
      winners.set(foldKey(field.key), field);
      return field;
    });
    for (const [index, field] of own.entries()) {
      const included = includedBy(variables[index]);
      if (included) await visit(included, groups[index]);
      else if (field) shown.push(field);
    }
  }
  await visit(id, '');
  return new Map(shown.map((field) => [foldKey(field.key), field]));
};
