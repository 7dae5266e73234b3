// A .dbd file of the WoWDBDefs project names the columns of one DBC table, for each build of the game. Described at
// https://github.com/wowdev/WoWDBDefs

import { damaged } from '../../../bytes/errors';
import { splitLines } from '../../common/probing';

export interface DefinedField {
  name: string;
  type: 'int' | 'float' | 'string' | 'locstring';
  /** The table and the column that its values are keys of. */
  foreignKey?: { table: string; column: string };
  /** In bytes. For a `locstring` it is that of one language. */
  size: number;
  isUnsigned: boolean;
  /** Set for an array. */
  length?: number;
}

/** Four numbers, of which the last is the build. */
export type ClientVersion = readonly number[];

export interface DefinedLayout {
  /** Each includes both its ends. */
  ranges: { first: ClientVersion; last: ClientVersion }[];
  fields: DefinedField[];
}

const COLUMN = /^(int|float|string|locstring)(?:<(\w+)::(\w+)>)?\s+(\w+)\??$/;
const FIELD = /^(?:\$([\w,]+)\$)?(\w+)(?:<(u?)(8|16|32|64)>)?(?:\[(\d{1,4})\])?$/;
const RANGE = /^(\d+(?:\.\d+){3})(?:-(\d+(?:\.\d+){3}))?$/;

export const parseVersion = (text: string): ClientVersion => text.split('.').map(Number);

export function parseDefinition(text: string): DefinedLayout[] {
  const columns = new Map<string, Pick<DefinedField, 'name' | 'type' | 'foreignKey'>>();
  const layouts: DefinedLayout[] = [];
  let block: 'columns' | DefinedLayout | undefined;
  const openLayout = (): DefinedLayout => {
    if (typeof block !== 'object' || block.fields.length > 0) layouts.push((block = { ranges: [], fields: [] }));
    return block;
  };
  splitLines(text).forEach((whole, index) => {
    const line = whole.split('//')[0].trim();
    const refuse = (what: string): never => {
      throw damaged(`line ${index + 1} is no ${what}: "${line.slice(0, 60)}"`);
    };
    if (whole.trim() === '' && block !== 'columns') block = undefined;
    if (line === '' || line.startsWith('COMMENT ')) return;
    if (line === 'COLUMNS') block = 'columns';
    else if (line.startsWith('LAYOUT ')) openLayout();
    else if (line.startsWith('BUILD ')) {
      for (const item of line.slice('BUILD '.length).split(',')) {
        const [, first, last = first] = RANGE.exec(item.trim()) ?? refuse('list of builds');
        openLayout().ranges.push({ first: parseVersion(first), last: parseVersion(last) });
      }
    } else if (block === 'columns') {
      const [, type, table, column, name] = COLUMN.exec(line) ?? refuse('column');
      columns.set(name, {
        name,
        type: type as DefinedField['type'],
        foreignKey: table ? { table, column } : undefined,
      });
    } else {
      const [, marks = '', name, unsigned, bits = 32, length] = FIELD.exec(line) ?? refuse('field');
      const column = columns.get(name) ?? refuse('field that COLUMNS lists');
      const size = column.type === 'int' ? Number(bits) / 8 : 4;
      const field = { ...column, size, isUnsigned: unsigned === 'u', length: length ? Number(length) : undefined };
      if (!marks.split(',').includes('noninline')) (block ?? refuse('part of a layout')).fields.push(field);
    }
  });
  if (columns.size === 0) throw damaged('it lists no COLUMNS');
  return layouts;
}
