import { concerning, invalid } from '../../bytes/errors';
import { parseDecimal } from '../../model/decimal';
import { parseField } from '../../model/field-text';
import { type Field, shortestFloat } from '../../model/records';
import { plural } from '../../model/wording';
import type { FieldChanges } from './field-changes';
import type { SheetEditor } from './sheet-editor';

/** What to do to one field of many rows. Setting empty text removes the field. */
export type BulkOperation = { key: string } & (
  | { kind: 'set'; text: string; addsMissing: boolean }
  | { kind: 'add' | 'multiply'; text: string }
  | { kind: 'replace'; find: string; text: string }
);

/** Fewer than a double has, so that 45 × 0.7 is rounded as 31.5 and not as 31.499999999999996. */
const ARITHMETIC_DIGITS = 14;

/** Halves go away from zero. */
const rounded = (number: number): number => Math.sign(number) * Math.round(Math.abs(number));

/** `rows` must be loaded. */
export async function planBulkEdit(
  changes: FieldChanges,
  rows: Iterable<number>,
  operation: BulkOperation,
): Promise<void> {
  const { key } = operation;
  const { editor } = changes;
  const read = editor.reader([key]);
  const transform = operation.kind === 'set' ? undefined : transformOf(operation, editor);
  let [missing, ofOtherType] = [0, 0];
  for (const row of rows) {
    const [before] = read(row);
    try {
      if (operation.kind === 'set' && (before || operation.addsMissing))
        await changes.setText(row, key, before, operation.text);
      else if (!before) missing++;
      else {
        const after = transform?.(before);
        if (after) changes.change(row, before, after);
        else ofOtherType++;
      }
    } catch (error) {
      throw concerning(changes.nameOf(row), error);
    }
  }
  const wanted = operation.kind === 'replace' ? 'text' : 'a number';
  if (missing > 0) changes.notes.push(`left alone: ${plural(missing, editor.rowNoun)} without ${key}`);
  if (ofOtherType > 0)
    changes.notes.push(`left alone: ${plural(ofOtherType, editor.rowNoun)} where ${key} is not ${wanted}`);
}

/** The function gives `undefined` for a field of a type that the operation does not apply to. */
function transformOf(
  operation: Exclude<BulkOperation, { kind: 'set' }>,
  editor: SheetEditor,
): (field: Field) => Field | undefined {
  if (operation.kind === 'replace') {
    const { find, text } = operation;
    if (find === '') throw invalid('type the text to find');
    return (field) =>
      field.type === 'string'
        ? {
            ...field,
            values: field.values.map((value) =>
              value.includes(find) ? editor.spell(value.replaceAll(find, () => text)) : value,
            ),
          }
        : undefined;
  }
  const amount = parseDecimal(operation.text.trim());
  if (amount === undefined) throw invalid(`a number such as 1.2 was expected, not "${operation.text}"`);
  const calculate = (number: number): number =>
    Number((operation.kind === 'add' ? number + amount : number * amount).toPrecision(ARITHMETIC_DIGITS));
  return (field) => {
    if (field.type === 'string' && editor.numbersIn) {
      const number = parseDecimal(field.values[0].trim());
      if (number === undefined) return undefined;
      const exact = calculate(number);
      // In a column with words among its numbers, each number keeps its own kind.
      const isWhole = (editor.numbersIn(field.key) ?? (Number.isInteger(number) ? 'int' : 'float')) === 'int';
      if (!Number.isFinite(exact)) throw invalid(`${field.key} would be too large`);
      return { ...field, values: [`${isWhole ? rounded(exact) : exact}`] };
    }
    if (field.type !== 'int' && field.type !== 'float') return undefined;
    const values = field.values.map((stored) => {
      const shown = field.type === 'float' ? shortestFloat(stored) : stored;
      const exact = calculate(shown);
      if (exact === shown || !Number.isFinite(shown)) return stored;
      const result = field.type === 'int' ? rounded(exact) : exact;
      return Number(parseField(field.key, field.type, `${result}`).values[0]);
    });
    return { ...field, values };
  };
}
