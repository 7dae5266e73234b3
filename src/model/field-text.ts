import { invalid } from '../bytes/errors';
import { parseDecimal } from './decimal';
import { type Field, type FieldType, floatText, MAX_VALUES } from './records';

const MAX_INT = 2 ** 31 - 1;
const BOOLS: Record<string, number | undefined> = { false: 0, true: 1 };
/** The decimals that a `.dbr` file has. */
const DBR_DECIMALS = 6;

/** A field's values as they are typed: joined by `;`. */
export const valuesText = ({ type, values }: Field): string =>
  (type === 'float' ? values.map((value) => floatText(Number(value))) : values).join(';');

/**
 * Reads typed values, and refuses what the type cannot hold.
 * Whatever reads the same as in `previous` keeps its exact bits, also where six decimals had rounded it.
 */
export function parseField(key: string, type: FieldType, text: string, previous?: Field): Field {
  const before = previous?.type === type ? previous : undefined;
  if (before && text === valuesText(before)) return before;
  if (type === 'string') {
    // A single string may hold semicolons, and stays single if it did.
    const isOneText = before?.values.length === 1 && `${before.values[0]}`.includes(';');
    if (/[\r\n]/.test(text)) throw invalid(`${key} cannot hold a line break`);
    return checked({ key, type, values: isOneText ? [text] : text.split(';') });
  }
  const values = text.split(';').map((typed, index) => {
    const value = parseNumber(key, type, typed.trim());
    const old = before?.values[index];
    if (type !== 'float' || typeof old !== 'number') return value;
    const readsTheSame = Object.is(value, old) || typed.trim() === old.toFixed(DBR_DECIMALS);
    return readsTheSame ? old : value;
  });
  return checked({ key, type, values });
}

/** Whether a field of the type can hold the number. A float rounds it. */
export function holdsNumber(type: FieldType, number: number): boolean {
  if (type === 'float') return Number.isFinite(Math.fround(number));
  return type === 'int' ? number === (number | 0) : type === 'bool' && (number === 0 || number === 1);
}

function parseNumber(key: string, type: Exclude<FieldType, 'string'>, typed: string): number {
  const word = type === 'bool' && Object.hasOwn(BOOLS, typed.toLowerCase()) ? BOOLS[typed.toLowerCase()] : undefined;
  const number = parseDecimal(typed) ?? word ?? Number.NaN;
  if (holdsNumber(type, number)) return type === 'float' ? Math.fround(number) : number | 0;
  const expected = {
    bool: '0 or 1',
    int: `a whole number within ±${MAX_INT}`,
    float: 'a number, with a decimal point',
  };
  throw invalid(`${key} takes ${expected[type]}, not "${typed}"`);
}

function checked(field: Field): Field {
  if (field.values.length > MAX_VALUES) throw invalid(`${field.key} can hold at most ${MAX_VALUES} values`);
  return field;
}
