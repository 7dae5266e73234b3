import type { Bytes } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { AssetContext, Decoded } from '../../../model/asset';
import { parseDecimal } from '../../../model/decimal';
import type { Field } from '../../../model/records';
import type { RecordShape } from '../../../model/shapes/record';
import { readText } from '../../text/encoding';
import { numberItems, readDbrLines } from './lines';

const INTEGER = /^[+-]?\d+$/;
const NOT_FINITE = new Map([
  ['nan', Number.NaN],
  ['inf', Infinity],
  ['-inf', -Infinity],
]);
const FILE_REFERENCE = /\.\w{3}$/;

export function decodeDbr(bytes: Bytes, context: AssetContext): Decoded<RecordShape> {
  const { text: source, encoding } = readText(bytes, context);
  const { texts, skipped } = readDbrLines(source);
  if (texts.size === 0) throw damaged('no line has the form key,value, that a .dbr record consists of');

  const warnings = ['a .dbr stores no types, so they are guessed from the values'];
  if (skipped.length > 0) {
    warnings.push(
      `lines without the form key,value, were left out: ${skipped.length}, the first at line ${skipped[0]}`,
    );
  }
  return { shape: { fields: Array.from(texts, ([key, text]) => toField(key, text)) }, warnings, settings: [encoding] };
}

function toField(key: string, text: string): Field {
  const items = numberItems(text);
  if (items.length === 0) return { key, type: 'string', values: [text] };
  if (items.every((item) => INTEGER.test(item) && Number(item) === (Number(item) | 0))) {
    return { key, type: 'int', values: items.map(Number) };
  }
  if (items.every((item) => parseDecimal(item) !== undefined || NOT_FINITE.has(item))) {
    return { key, type: 'float', values: items.map((item) => NOT_FINITE.get(item) ?? Math.fround(Number(item))) };
  }
  // A single string may hold semicolons, so only lists of files are taken for arrays.
  return { key, type: 'string', values: items.every((item) => FILE_REFERENCE.test(item)) ? items : [text] };
}
