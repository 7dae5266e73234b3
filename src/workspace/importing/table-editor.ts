import { identify } from '../../assets';
import { changeTable } from '../../assets/tables/change-table';
import { type Bytes, equalBytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import type { AssetContext, AssetFormat, Decoded } from '../../model/asset';
import { baseName } from '../../model/paths';
import { type Field, type FieldUpdate, foldKey, type KeyedKind } from '../../model/records';
import type { CellTexts, Table } from '../../model/shapes/table';
import { contextOfFile, decodeFile, readAsset, type Settings } from '../decode/decode';
import type { Draft } from '../edits/draft';
import type { Host } from '../host';
import { cellText } from '../sheets/sheet';
import { TableSheet } from '../sheets/table-sheet';
import type { Catalog } from '../stack/catalog';
import type { SheetEditor } from './sheet-editor';

interface TableFile {
  file: number;
  bytes: Bytes;
  format: AssetFormat;
  context: AssetContext;
  decoded: Decoded<Table>;
}

/** Edits a table in a file. Every cell is a string here, and the file's format decides what it can hold. */
export class TableEditor implements SheetEditor {
  readonly sheet: TableSheet;
  readonly rowNoun = 'row';
  readonly codePage: string;
  readonly removed = new Set<number>();
  /** For each new row, the row that it is a copy of. New rows are numbered on from the last. */
  readonly added: (number | undefined)[] = [];
  private readonly table: Table;
  private readonly indexes: Map<string, number>;
  private readonly numberTypes = new Map<string, 'int' | 'float' | undefined>();
  private rowsByName?: Map<string, number[]>;

  private constructor(private readonly source: TableFile) {
    this.table = source.decoded.shape;
    this.sheet = new TableSheet(this.table);
    this.codePage = source.context.codePage;
    this.indexes = new Map(this.table.columns.map(({ name }, index) => [foldKey(name), index]));
  }

  static async of(catalog: Catalog, file: number, host: Host, settings: Settings = {}): Promise<TableEditor> {
    const decoded = await decodeFile(catalog, file, host, 'table', settings);
    const bytes = await readAsset(catalog, file, host);
    const { format } = identify(bytes, catalog.path(file));
    if (!format?.editTable) throw invalid(`${baseName(catalog.path(file))} cannot be edited as a table`);
    return new TableEditor({ file, bytes, format, decoded, context: contextOfFile(catalog, file, host, settings) });
  }

  findRows(name: string): readonly number[] {
    const names = (): string[] =>
      this.sheet.read(this.sheet.rows, this.sheet.naming).map(([cell]) => cellText(cell).trim());
    if (!this.rowsByName) {
      this.rowsByName = new Map();
      for (const [row, found] of names().entries())
        if (!this.rowsByName.get(found)?.push(row)) this.rowsByName.set(found, [row]);
    }
    return this.rowsByName.get(name) ?? [];
  }

  findRow(name: string): number | undefined {
    return this.findRows(name)[0];
  }

  addRow(copyOf?: number): number {
    return this.table.rowCount + this.added.push(copyOf) - 1;
  }

  isKey(name: string): boolean {
    const column = this.table.columns[this.indexes.get(foldKey(name)) ?? -1];
    return column !== undefined && !column.isReadOnly;
  }

  numbersIn(key: string): 'int' | 'float' | undefined {
    if (!this.numberTypes.has(key)) {
      const { type = 'text', cells = [] } = this.table.columns[this.indexes.get(foldKey(key)) ?? -1] ?? {};
      const isWhole = type === 'number' && Array.from(cells).every((cell) => cell === null || Number.isInteger(cell));
      this.numberTypes.set(key, type === 'text' ? undefined : isWhole ? 'int' : 'float');
    }
    return this.numberTypes.get(key);
  }

  reader(keys: readonly string[]): (row: number) => (Field | undefined)[] {
    const read = this.sheet.rowReader(keys);
    return (row) =>
      read(row).map((cell, at) =>
        cellText(cell) === '' ? undefined : { key: keys[at], type: 'string', values: [cellText(cell)] },
      );
  }

  async kindOfNew(_row: number, key: string): Promise<KeyedKind> {
    return { key, type: 'string', isList: false };
  }

  parse({ key }: KeyedKind, text: string): Field {
    return { key, type: 'string', values: [text.replace(/\r\n?/g, '\n').normalize('NFC')] };
  }

  spell(value: string): string {
    return value;
  }

  async write(updates: ReadonlyMap<number, readonly FieldUpdate[]>, draft: Draft): Promise<void> {
    const { file, bytes, format, context, decoded } = this.source;
    const { rowCount } = this.table;
    const textsOf = (row: number): CellTexts =>
      new Map(
        updates.get(row)?.map(({ before, after }) => {
          const key = (before ?? after)?.key ?? '';
          if (!this.isKey(key)) throw invalid(`it has no column ${key} that can be changed`);
          return [this.indexes.get(foldKey(key)) as number, `${after?.values[0] ?? ''}`];
        }),
      );
    try {
      const edited = await changeTable(format, bytes, context, decoded, {
        changed: new Map([...updates.keys()].filter((row) => row < rowCount).map((row) => [row, textsOf(row)])),
        removed: this.removed,
        added: this.added.map((copyOf, index) => ({ copyOf, texts: textsOf(rowCount + index) })),
      });
      if (!equalBytes(edited, bytes)) await draft.replace(file, edited);
    } catch (error) {
      throw concerning(baseName(context.path), error);
    }
  }
}
