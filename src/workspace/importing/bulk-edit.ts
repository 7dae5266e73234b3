import { concerning, invalid } from '../../bytes/errors';
import { parseDecimal } from '../../model/decimal';
import { parseField } from '../../model/field-text';
import type { RecordRules } from '../../model/record-rules';
import { type Field, shortestFloat } from '../../model/records';
import { plural } from '../../model/wording';
import type { FieldChanges } from './field-changes';

/** What to do to one field of many records. Setting empty text removes the field. */
export type BulkOperation = { key: string } & (
  | { kind: 'set'; text: string; addsMissing: boolean }
  | { kind: 'add' | 'multiply'; text: string }
  | { kind: 'replace'; find: string; text: string }
);

/** Fewer than a double has, so that 45 × 0.7 is rounded as 31.5 and not as 31.499999999999996. */
const ARITHMETIC_DIGITS = 14;

/** `files` must be loaded. */
export async function planBulkEdit(
  changes: FieldChanges,
  files: Iterable<number>,
  operation: BulkOperation,
): Promise<void> {
  const { key } = operation;
  const read = changes.reader([key]);
  const transform = operation.kind === 'set' ? undefined : transformOf(operation, changes.rules);
  let [missing, unfit] = [0, 0];
  for (const file of files) {
    const [before] = read(file);
    try {
      if (operation.kind === 'set' && (before || operation.addsMissing))
        await changes.setText(file, key, before, operation.text);
      else if (!before) missing++;
      else {
        const after = transform?.(before);
        if (after) changes.change(file, before, after);
        else unfit++;
      }
    } catch (error) {
      throw concerning(changes.catalog.path(file), error);
    }
  }
  const wanted = operation.kind === 'replace' ? 'text' : 'a number';
  if (missing > 0) changes.notes.push(`left alone: ${plural(missing, 'record')} without ${key}`);
  if (unfit > 0) changes.notes.push(`left alone: ${plural(unfit, 'record')} where ${key} is not ${wanted}`);
}

/** The function gives `undefined` for a field of a type that the operation does not apply to. */
function transformOf(
  operation: Exclude<BulkOperation, { kind: 'set' }>,
  rules: RecordRules,
): (field: Field) => Field | undefined {
  if (operation.kind === 'replace') {
    const { find, text } = operation;
    if (find === '') throw invalid('type the text to find');
    return (field) =>
      field.type === 'string'
        ? {
            ...field,
            values: field.values.map((value) =>
              value.includes(find) ? rules.spell(value.replaceAll(find, () => text)) : value,
            ),
          }
        : undefined;
  }
  const amount = parseDecimal(operation.text.trim());
  if (amount === undefined) throw invalid(`a number such as 1.2 was expected, not "${operation.text}"`);
  return (field) => {
    if (field.type !== 'int' && field.type !== 'float') return undefined;
    const values = field.values.map((stored) => {
      const shown = field.type === 'float' ? shortestFloat(stored) : stored;
      const exact = Number((operation.kind === 'add' ? shown + amount : shown * amount).toPrecision(ARITHMETIC_DIGITS));
      if (exact === shown || !Number.isFinite(shown)) return stored;
      const result = field.type === 'int' ? Math.sign(exact) * Math.round(Math.abs(exact)) : exact;
      return Number(parseField(field.key, field.type, `${result}`).values[0]);
    });
    return { ...field, values };
  };
}
