import type { CheckRule, Problem } from '../../model/check';
import type { Weight, WeightsOf } from '../../model/record-rules';
import type { Field } from '../../model/records';

/** The key of an entry's name, and that of its weight without the number. Mods enlarge the lists, so only the keys tell them. */
const LISTS: readonly [name: RegExp, weight: string][] = [
  [/^(.+)Name(?=\d+$)/, '$1Weight'],
  [/^loot(.+)Item(?=\d+$)/, 'chanceToEquip$1Item'],
  [/^(?:name|pool)(Champion|Epic|Legendary|)(?=\d+$)/, 'weight$1'],
];

const hasName = (field: Field | undefined): boolean =>
  field?.type === 'string' && field.values.some((value) => value.trim() !== '');

/** A weight without a name is left out of its list's total, as Grim Dawn does. */
export const weightsOf: WeightsOf = (fields) => {
  const byKey = new Map(fields.map((field) => [field.key, field]));
  const numberAt = (key: string): number | undefined => {
    const field = byKey.get(key);
    return field && field.type !== 'string' ? Math.max(0, field.values[0] ?? 0) : undefined;
  };
  const lists = new Map<string, { name: string; key: string; weight: number }[]>();
  for (const { key: name } of fields.filter(hasName)) {
    const [pattern, stem] = LISTS.find(([pattern]) => pattern.test(name)) ?? [];
    if (!pattern || !stem) continue;
    const key = name.replace(pattern, stem);
    const list = key.replace(/\d+$/, '');
    // The compiler leaves out an empty weight, so such an entry has none and never drops.
    const entry = { name, key, weight: numberAt(key) ?? 0 };
    if (!lists.get(list)?.push(entry)) lists.set(list, [entry]);
  }
  const weights = new Map<string, Weight>();
  for (const entries of lists.values()) {
    // Without any weight, numbered names such as a character's skills are no such list.
    if (!entries.some(({ key }) => numberAt(key) !== undefined)) continue;
    const total = entries.reduce((sum, { weight }) => sum + weight, 0);
    for (const { name, key, weight } of entries) weights.set(name, { key, weight, total });
  }
  // Titan Quest's tables by level give all their items one weight.
  const [items, weight] = [byKey.get('itemNames'), numberAt('defaultWeight')];
  if (items && weight !== undefined) {
    weights.set(items.key, { key: 'defaultWeight', weight, total: weight * items.values.filter(Boolean).length });
  }
  return weights;
};

/** Grim Dawn reads a table by level only up to its first entry without a name or a weight. */
export const checkLootGaps: CheckRule = async ({ forEachRecord }) => {
  const problems: Problem[] = [];
  await forEachRecord('LootItemTable_DynWeight', (path, fields) => {
    const numbers = [...weightsOf(fields)].flatMap(([name, { weight }]) =>
      weight > 0 && /^lootName\d+$/.test(name) ? Number(name.slice('lootName'.length)) : [],
    );
    let gap = 1;
    while (numbers.includes(gap)) gap++;
    if (!numbers.some((number) => number > gap)) return;
    const message = `entry ${gap} has no name or no weight, so the entries after it never drop`;
    problems.push({ rule: 'loot-gap', severity: 'warning', message, path, field: `lootName${gap}` });
  });
  return problems;
};
