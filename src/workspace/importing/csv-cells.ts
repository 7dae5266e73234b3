import { invalid } from '../../bytes/errors';
import { parseDecimal } from '../../model/decimal';
import { valuesText } from '../../model/field-text';
import type { Field, FieldType } from '../../model/records';
import { FORMULA } from '../sheets/output';

/** With fewer digits than this, a rounded number is more likely typed than cut by a spreadsheet. */
const MIN_ROUNDED_DIGITS = 6;

/** A cell without the apostrophe that our export puts before what looks like a formula. Older exports have one before a lone dash. */
export const unguarded = (cell: string): string =>
  cell.startsWith("'") && (FORMULA.test(cell.slice(1)) || cell.slice(1).trim() === '-') ? cell.slice(1) : cell;

/** Whether a spreadsheet has only respelled a string: `true` as `TRUE`, or `007` as `7`. */
export function isRespelled(stored: string, cell: string): boolean {
  const [before, now] = [stored.trim(), cell.trim()];
  if (/^(true|false)$/i.test(before)) return before.toLowerCase() === now.toLowerCase();
  const number = parseDecimal(before);
  return before === now || (number !== undefined && number === parseDecimal(now.replace(',', '.')));
}

/**
 * A cell's numbers as `parseField` takes them, from the spelling of any country.
 * A value that a spreadsheet has only rounded for display gets its stored text back.
 */
export function numbersText(
  cell: string,
  type: FieldType,
  hasDecimalCommas: boolean,
  before: Field | undefined,
): string {
  const stored = before ? valuesText(before).split(';') : [];
  const items = cell.split(';');
  return items
    .map((item, index) => {
      // An array is text to a spreadsheet, so its points stay points.
      const readings = readingsOf(
        item.replace(/[\s']/g, '').replace('−', '-'),
        type,
        hasDecimalCommas && items.length === 1,
      );
      if (readings.some((reading) => isRounded(stored[index], reading))) return stored[index];
      if (readings.length > 1)
        throw invalid(`"${item}" may mean ${readings.join(' or ')}. Save numbers without grouping`);
      return readings[0];
    })
    .join(';');
}

function readingsOf(text: string, type: FieldType, hasDecimalCommas: boolean): string[] {
  const [decimal, grouped] = [text.replace(',', '.'), text.replace(/[.,]/g, '')];
  if (/^[+-]?[1-9]\d{0,2}[.,]\d{3}$/.test(text)) {
    if (text.includes(',') === hasDecimalCommas) return [decimal];
    return type === 'int' ? [grouped] : [decimal, grouped];
  }
  const [, whole, fraction] =
    /^([+-]?[1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(text)?.toSpliced(2, 1) ?? [];
  return [whole ? whole.replace(/[.,]/g, '') + (fraction ? `.${fraction}` : '') : decimal];
}

function isRounded(stored: string | undefined, text: string): boolean {
  const number = parseDecimal(text);
  if (stored === undefined || number === undefined) return stored === text;
  if (number === Number(stored)) return true;
  const [mantissa, exponent] = text.split(/e/i);
  const digits = mantissa.replace(/\D/g, '').replace(/^0+/, '').length;
  const isCut = exponent === undefined ? text.includes('.') && digits >= MIN_ROUNDED_DIGITS : digits > 1;
  return isCut && digits < stored.length && Number(Number(stored).toPrecision(digits)) === number;
}
