import { type Field, foldKey } from '../../../model/records';
import type { TemplateField } from '../../../model/templates';

const NOT_IN_TEMPLATE = 'Not in the template';
const GENERAL = 'General';

/** A row of the record view. */
export interface FieldLine {
  id: string;
  field: Field;
  /** Empty without a template. */
  group: string;
  guide?: TemplateField;
  /** Set for a field that only the template has. */
  isUnset?: boolean;
}

/**
 * A record's fields under its template's groups, with those that it lacks. Without a template they keep their order.
 * The template does not list the field that names it, which therefore stays first.
 */
export function layOutFields(fields: readonly Field[], template: readonly TemplateField[]): FieldLine[] {
  const byKey = new Map<string, Field[]>();
  for (const field of fields) byKey.set(foldKey(field.key), [...(byKey.get(foldKey(field.key)) ?? []), field]);
  const lineOf = (field: Field, group: string, guide?: TemplateField): FieldLine => ({
    id: `${field.key} ${byKey.get(foldKey(field.key))?.indexOf(field) ?? 0}`,
    field,
    group,
    guide,
  });
  if (template.length === 0) return fields.map((field) => lineOf(field, ''));

  const known = new Set(template.map(({ key }) => foldKey(key)));
  const others = fields.filter(({ key }) => !known.has(foldKey(key)));
  const groups = new Map<string, FieldLine[]>();
  const place = (line: FieldLine): unknown => groups.get(line.group)?.push(line) ?? groups.set(line.group, [line]);
  if (others[0] === fields[0] && fields.length > 0) place(lineOf(others.shift() as Field, ''));
  for (const guide of template) {
    const [{ key, type }, group] = [guide, guide.group || GENERAL];
    const stored = byKey.get(foldKey(key));
    if (stored) for (const field of stored) place(lineOf(field, group, guide));
    else place({ ...lineOf({ key, type, values: [] }, group, guide), isUnset: true });
  }
  for (const field of others) place(lineOf(field, NOT_IN_TEMPLATE));
  return [...groups.values()].flat();
}
