import { type Bytes, viewOf } from '../../../bytes/arrays';
import { checkLimit, LIMITS } from '../../../bytes/limits';
import type { AssetContext, AssetDecoder, Decoded, Setting } from '../../../model/asset';
import type { Table, TableColumn } from '../../../model/shapes/table';
import { choose } from '../../common/settings';
import { checkTableSize } from '../../common/tables';
import { stringDecoder } from '../../text/encoding';
import { type DbcFile, readDbc } from './file';
import { chooseLayout, type Fit } from './layouts';
import { placeFields, readColumn } from './named-columns';

const FIELD_SIZE = 4;
const TYPES = { integer: 'Integer', unsigned: 'Unsigned integer', float: 'Float', text: 'Text' };
/** Every integer up to 200 million is below this when read as a float. */
const SMALLEST_POSSIBLE_FLOAT = 1e-30;
const SMALLEST_LIKELY_FLOAT = 1e-9;
const LARGEST_LIKELY_FLOAT = 1e9;

/** The file has no column names or types. They come from its definition, or else columns are numbered and guessed. */
export const decodeDbc: AssetDecoder<'table'> = async (bytes, context) => {
  const file = readDbc(bytes);
  const { fit, ...choice } = await chooseLayout(file, context);
  const { shape, settings = [], warnings = [] } = fit ? namedTable(file, fit, context) : guessedTable(file, context);
  return { shape, settings: [...settings, ...choice.settings], warnings: [...choice.warnings, ...warnings] };
};

function namedTable(file: DbcFile, fit: Fit, context: AssetContext): Decoded<Table> {
  const { decode, encoding, warnings } = stringDecoder([file.strings], context);
  const stringAt = stringReader(file.strings, decode);
  const columns = placeFields(fit, file).map((placed) => readColumn(placed, file, stringAt));
  return { shape: { rowCount: file.recordCount, columns }, settings: [encoding], warnings };
}

function guessedTable(file: DbcFile, context: AssetContext): Decoded<Table> {
  const { recordCount, fieldCount, recordSize, records, strings } = file;
  if (fieldCount * FIELD_SIZE !== recordSize) {
    checkTableSize(recordCount, recordSize);
    const columns = Array.from({ length: recordSize }, (_, at): TableColumn => {
      const cells = new Uint8Array(recordCount).map((_, row) => records[row * recordSize + at]);
      return { name: `byte${at}`, type: 'number', cells };
    });
    const warning = `${fieldCount} fields share ${recordSize} bytes in a way the file does not tell, so each byte is a column`;
    return { shape: { rowCount: recordCount, columns }, warnings: fieldCount === recordSize ? [] : [warning] };
  }

  checkTableSize(recordCount, fieldCount);
  const view = viewOf(records);
  const { decode, encoding, warnings } = stringDecoder([strings], context);
  const stringAt = stringReader(strings, decode);
  const settings: Setting[] = [];
  const columns = Array.from({ length: fieldCount }, (_, field): TableColumn => {
    const words = new Int32Array(recordCount);
    for (let row = 0; row < recordCount; row++) words[row] = view.getInt32(row * recordSize + field * FIELD_SIZE, true);
    const name = `field${field}`;
    const setting = choose(context, name, `Type of ${name}`, TYPES, guessType(words, strings));
    settings.push(setting);
    return { name, settingId: name, ...readAs(setting.value, words, stringAt) };
  });
  return { shape: { rowCount: recordCount, columns }, settings: [...settings, encoding], warnings };
}

function guessType(words: Int32Array<ArrayBuffer>, strings: Bytes): keyof typeof TYPES {
  if (words.every((word) => word === 0 || word === 1)) return 'integer';
  if (words.every((word) => word === 0 || (strings[word - 1] === 0 && word < strings.length))) return 'text';
  const sizes = new Float32Array(words.buffer).map(Math.abs).filter((size) => size !== 0);
  const arePossible = sizes.every((size) => size >= SMALLEST_POSSIBLE_FLOAT && size <= LARGEST_LIKELY_FLOAT);
  const likely = sizes.filter((size) => size >= SMALLEST_LIKELY_FLOAT);
  return arePossible && likely.length * 2 >= sizes.length ? 'float' : 'integer';
}

function readAs(
  type: string,
  words: Int32Array<ArrayBuffer>,
  stringAt: (offset: number) => string | number,
): Pick<TableColumn, 'type' | 'cells'> {
  if (type === 'text') return { type, cells: Array.from(words, stringAt) };
  if (type === 'float') return { type, cells: new Float32Array(words.buffer) };
  return { type: 'number', cells: type === 'unsigned' ? new Uint32Array(words.buffer) : words };
}

/** An offset outside the block stays a number. */
function stringReader(strings: Bytes, decode: (string: Bytes) => string): (offset: number) => string | number {
  const known = new Map<number, string>();
  let total = 0;
  return (offset) => {
    if (offset < 0 || offset >= strings.length) return offset;
    let text = known.get(offset);
    if (text === undefined) {
      const end = strings.indexOf(0, offset);
      text = decode(strings.subarray(offset, end < 0 ? undefined : end));
      known.set(offset, text);
    }
    // Any number of cells can point at one long string.
    total += text.length;
    checkLimit('the length of all texts', total, LIMITS.assetBytes);
    return text;
  };
}
