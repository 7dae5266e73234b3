import { invalid } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { type Field, type FieldKind, firstText, foldKey, type KeyedKind, kindOf } from '../../model/records';
import { decodeFile } from '../decode/decode';
import type { Catalog } from '../stack/catalog';
import type { Workspace } from '../workspace';
import { checkKey, FieldTypes, rulesFor } from './field-types';

/** Changes a field that is there, adds one of a `kind`, or without `text` removes it. */
export interface FieldEdit {
  key: string;
  text?: string;
  kind?: FieldKind;
  /** With `kind`: if the record has the field by now, it is changed, and not refused. */
  mayExist?: boolean;
  /** Set where the user has asked for a value that the template's picklist does not offer. */
  isOther?: boolean;
  /** A new text for the tag that the field holds. If `text` is empty, a tag is made up. */
  markup?: string;
}

export async function storedFields(workspace: Workspace, catalog: Catalog, file: number): Promise<Field[]> {
  if (!catalog.layerOf(file).archive.records) throw invalid(`${catalog.path(file)} is in no database: edit it as text`);
  return (await decodeFile(catalog, file, workspace.host, 'record')).shape.fields;
}

export function withFieldEdit(
  workspace: Workspace,
  catalog: Catalog,
  fields: Field[],
  { key, text, kind }: FieldEdit,
): Field[] {
  const rules = rulesFor(workspace, catalog);
  if (text?.trim() === '') throw invalid(`${key} needs a value. The game's compiler leaves out a field without one`);
  if (kind && text !== undefined) {
    checkKey(rules, key);
    const existing = fields.find((field) => foldKey(field.key) === foldKey(key));
    if (existing) throw invalid(`this record has ${existing.key} already`);
    return rules.files.withAdded(fields, [rules.files.readField(key, kind, text)]);
  }
  const at = fields.findIndex((field) => field.key === key);
  if (at < 0) throw invalid(`this record has no field ${key}`);
  return text === undefined
    ? fields.toSpliced(at, 1)
    : fields.with(at, rules.files.readField(key, kindOf(fields[at]), text, fields[at]));
}

/** The fields that a record lacks, and that its template or the other records of that template have. */
export async function fieldsToAdd(
  workspace: Workspace,
  catalog: Catalog,
  file: number,
  job: Job,
): Promise<KeyedKind[]> {
  const fields = await storedFields(workspace, catalog, file);
  const rules = rulesFor(workspace, catalog);
  const known = await new FieldTypes(workspace, catalog, rules).of(firstText(fields, rules.files.templateKey), job);
  for (const { key } of fields) known.delete(foldKey(key));
  return [...known.values()];
}
