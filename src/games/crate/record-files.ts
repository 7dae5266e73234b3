import { numberItems, readDbrLines } from '../../assets/tables/dbr/lines';
import { DbrScanner } from '../../assets/tables/dbr/scanner';
import { templateId, templatePath } from '../../assets/tables/tpl/parse';
import { parseField, valuesText } from '../../model/field-text';
import { baseName, foldPath, withoutExtension } from '../../model/paths';
import type { RecordFileRules } from '../../model/record-files';
import type { Field, FieldKind } from '../../model/records';
import { parseLink } from './links';

const TEMPLATE_KEY = 'templateName';
/** A spreadsheet's TRUE and FALSE, and C's nan and inf, stand for numbers. Any other word makes a value a string. */
const WORD = /\b(?!(?:true|false|nan|inf)\b)[a-z_]|\P{ASCII}/iu;

const TAG_KEY =
  /Tag\d*$|^(?:description|itemText|setName|setDescription|lootRandomizerName|skillDisplayName|skillBaseDescription)$/;

/** No list and no link, as most strings are. */
const ONE_WORD = /^\w+$/;

type Spell = (value: string) => string;

/** The rules of `.dbr` and `.tpl` files. The two games differ only in how they `spell` a link. */
export const dbrRules = (spell: Spell): RecordFileRules => ({
  extensions: { record: 'dbr', template: 'tpl' },
  templateKey: TEMPLATE_KEY,
  lineForm: 'key,value,',
  // A mod's sources lie in `database/records`, and its database starts at `records`.
  recordPath: (path) => /(?:^|\/)(records\/.*)$/i.exec(path)?.[1],
  keyFault: (text) => (/^[^\s,;]+$/.test(text) ? undefined : 'it is empty, or has a space, comma or semicolon'),
  readLines: readDbrLines,
  newScanner: () => new DbrScanner(),
  isText: (text) => WORD.test(text),
  numberItems,
  readField: (key, kind, text, previous) => readField(key, kind, text, spell, previous),
  comesBefore,
  withAdded,
  templateId,
  templatePath,
  templateFields: async (id, read) => (await import('./templates')).templateFields(id, read),
  isLeftover: (id) => /(?:^|\/)(?:copy of |backup\/)/.test(id),
  holdsTag: (key, value) => /^x?tag/i.test(value) || TAG_KEY.test(key),
  newTag: (path, key) => `tag_${withoutExtension(baseName(path))}_${key}`.replace(/\W+/g, '_'),
  ownTagFile: 'modstrings.txt',
  withTag: async (...edit) => (await import('../../assets/tables/tags/edit')).withTag(...edit),
});

function readField(key: string, kind: FieldKind, text: string, spell: Spell, previous?: Field): Field {
  if (kind.type !== 'string' || (previous && text === valuesText(previous))) {
    return parseField(key, kind.type, text, previous);
  }
  if (ONE_WORD.test(text)) return { key, type: 'string', values: [text] };
  const items = parseField(key, 'string', text).values.map((item) => `${item}`.trim());
  const isList = kind.isList || (items.length === 1 && items[0] === text) || items.every((item) => parseLink(item));
  const values = (isList ? items : [text]).map((value, index) => {
    if (!previous) return spell(value);
    if (!parseLink(value)) return value;
    const old = `${previous.values[index]}`;
    return foldPath(old) === foldPath(value) ? old : spell(value);
  });
  return { key, type: 'string', values };
}

const comesBefore = (key: string, other: string): boolean =>
  other !== TEMPLATE_KEY && (key === TEMPLATE_KEY || key < other);

/** The compiler puts the template first, and the other fields in the order of their keys. */
function withAdded<Keyed extends { key: string }>(fields: readonly Keyed[], added: readonly Keyed[]): Keyed[] {
  const pending = added.toSorted((a, b) => (comesBefore(a.key, b.key) ? 1 : -1));
  const merged: Keyed[] = [];
  for (const field of fields) {
    while (pending.length > 0 && comesBefore(pending[pending.length - 1].key, field.key))
      merged.push(...pending.splice(-1));
    merged.push(field);
  }
  return merged.concat(pending.reverse());
}
