import { type FieldGroups, groupIndexOf } from '../../../model/field-groups';
import { inNaturalOrder } from '../../../model/natural-order';
import { type Field, foldKey } from '../../../model/records';
import type { TemplateField } from '../../../model/templates';

const NOT_IN_TEMPLATE = 'Not in the template';
const GENERAL = 'General';
/** A key's last number, unless it is part of a word, as in `ranged1hAnim`. */
const NUMBERED = /^(.*\D)(\d+)([A-Z][A-Za-z]*)?$/;
/** A family with more members than this would not fit side by side. */
const MAX_MEMBERS = 6;

/** A row of the record view. */
export interface FieldLine {
  id: string;
  field: Field;
  group: string;
  guide?: TemplateField;
  /** Set for a field that only the template has. */
  isUnset?: boolean;
  /** For `lootWeight12`: the family is `loot`, and the member `lootWeight`. */
  numbered?: { family: string; member: string; number: number };
}

/** Fields that belong together by their numbers, as a small table. */
export interface Family {
  id: string;
  group: string;
  members: string[];
  numbers: number[];
  lines: FieldLine[];
}

function numberedOf(key: string, { memberWords }: FieldGroups): FieldLine['numbered'] {
  const [, stem, digits, ending = ''] = NUMBERED.exec(key) ?? [];
  if (!stem) return undefined;
  return {
    family: stem.replace(memberWords, '') || stem,
    member: stem + (ending && `…${ending}`),
    number: Number(digits),
  };
}

/** Each family comes together where its first field stands, in the order of its numbers, with names before amounts. */
function withFamiliesTogether(lines: readonly FieldLine[]): FieldLine[] {
  const isAmount = ({ field }: FieldLine): number => Number(field.type !== 'string');
  return [...Map.groupBy(lines, ({ id, numbered }) => (numbered ? `family ${numbered.family}` : id)).values()].flatMap(
    (family) =>
      family.sort((a, b) => (a.numbered?.number ?? 0) - (b.numbered?.number ?? 0) || isAmount(a) - isAmount(b)),
  );
}

/**
 * A record's fields in groups, with what players see before looks and sounds. With a template these are its groups, and
 * the fields that the record lacks are among them. Without one, they go by the words in the keys.
 */
export function layOutFields(
  fields: readonly Field[],
  template: readonly TemplateField[],
  rules: FieldGroups,
): FieldLine[] {
  const byKey = Map.groupBy(fields, ({ key }) => foldKey(key));
  const lineOf = (field: Field, group: string, guide?: TemplateField): FieldLine => ({
    id: `${field.key} ${byKey.get(foldKey(field.key))?.indexOf(field) ?? 0}`,
    field,
    group,
    guide,
    numbered: numberedOf(field.key, rules),
  });
  const known = new Set(template.map(({ key }) => foldKey(key)));
  const others = inNaturalOrder(
    fields.filter(({ key }) => !known.has(foldKey(key))),
    ({ key }) => key,
  );
  // A template does not list the field that names it, which is a record's first.
  const isFirst = (field: Field): boolean => field === fields[0] && template.length > 0;
  const lines = [
    ...others.filter(isFirst).map((field) => lineOf(field, '')),
    ...template.flatMap((guide) => {
      const [{ key, type }, group] = [guide, guide.group || GENERAL];
      const stored = byKey.get(foldKey(key))?.map((field) => lineOf(field, group, guide));
      return stored ?? { ...lineOf({ key, type, values: [] }, group, guide), isUnset: true };
    }),
    ...others
      .filter((field) => !isFirst(field))
      .map((field) =>
        lineOf(field, template.length > 0 ? NOT_IN_TEMPLATE : rules.groups[groupIndexOf(rules, field.key)].name),
      ),
  ];
  // A group takes the place of its middle key, so that one stray key does not move it.
  const rankOf = (group: readonly FieldLine[]): number =>
    group[0].group === NOT_IN_TEMPLATE
      ? rules.groups.length
      : group.map(({ field }) => groupIndexOf(rules, field.key)).sort((a, b) => a - b)[group.length >> 1];
  return Array.from(Map.groupBy(lines, ({ group }) => group).values(), (group) => ({ group, rank: rankOf(group) }))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ group }) => withFamiliesTogether(group));
}

/** The same for the fields of one line of a family's table. */
export const familyLineOf = ({ group, numbered }: FieldLine): string | undefined =>
  numbered && `${group} ${numbered.family} ${numbered.number}`;

/** Makes a table of each family that has several members and several numbers. */
export function withFamilyTables(lines: readonly FieldLine[]): (FieldLine | Family)[] {
  const runs = Map.groupBy(lines, ({ id, group, numbered }) => (numbered ? `family ${group} ${numbered.family}` : id));
  return [...runs].flatMap(([id, run]): (FieldLine | Family)[] => {
    const members = [...new Set(run.flatMap(({ numbered }) => numbered?.member ?? []))];
    const numbers = [...new Set(run.flatMap(({ numbered }) => numbered?.number ?? []))];
    // A record may repeat a key, and two fields cannot share a cell.
    const places = new Set(run.map(({ numbered }) => `${numbered?.member} ${numbered?.number}`));
    const isTable =
      members.length > 1 && members.length <= MAX_MEMBERS && numbers.length > 1 && places.size === run.length;
    return isTable ? [{ id, group: run[0].group, members, numbers, lines: run }] : run;
  });
}
