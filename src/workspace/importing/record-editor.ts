import { concerning } from '../../bytes/errors';
import { inTurns, type Job } from '../../model/job';
import type { RecordRules } from '../../model/record-rules';
import { CLASS_KEY, type Field, type FieldUpdate, foldKey, type KeyedKind } from '../../model/records';
import type { Draft } from '../edits/draft';
import { parseFormula } from '../query/formula';
import { fieldReader, kindsOfKey } from '../records/field-scans';
import { heldRecordsOf } from '../records/held-records';
import { loadedRecord } from '../records/packed';
import { RecordPacker, updatedRecord } from '../records/packing';
import { classOf, RecordSheet } from '../records/record-sheet';
import type { Catalog } from '../stack/catalog';
import type { Workspace } from '../workspace';
import { checkKey, FieldTypes, rulesFor } from './field-types';
import type { SheetEditor } from './sheet-editor';
import { TypeQuestions } from './type-questions';

/** Edits the records of a stack as the rows of a sheet. */
export class RecordEditor implements SheetEditor {
  readonly sheet: RecordSheet;
  readonly rowNoun = 'record';
  readonly codePage: string | undefined;
  readonly types: FieldTypes;
  private readonly rules: RecordRules;
  private readonly templateOf: (file: number) => (Field | undefined)[];
  private readonly kindsByKey = new Map<string, KeyedKind[]>();

  constructor(
    private readonly workspace: Workspace,
    private readonly catalog: Catalog,
    private readonly job: Job,
    readonly questions = new TypeQuestions(),
  ) {
    this.sheet = new RecordSheet(catalog, workspace.pool);
    this.codePage = catalog.layers.findLast(({ archive }) => archive.records)?.codePage;
    this.rules = rulesFor(workspace, catalog);
    this.types = new FieldTypes(workspace, catalog, this.rules);
    this.templateOf = this.reader([this.rules.files.templateKey]);
  }

  findRow(path: string): number | undefined {
    const file = this.catalog.find(path);
    return file !== undefined && this.catalog.layerOf(file).archive.records ? file : undefined;
  }

  isKey(name: string): boolean {
    return !this.rules.files.keyFault(name) && !parseFormula(name);
  }

  reader(keys: readonly string[]): (file: number) => (Field | undefined)[] {
    return fieldReader(heldRecordsOf(this.catalog), keys);
  }

  /**
   * The kind that the record's template gives; else the one that all records with the key have; else the user's answer.
   * A key that no record has is asked about once, and not for each template.
   */
  async kindOfNew(file: number, key: string, text: string): Promise<KeyedKind | undefined> {
    const { rules, job, kindsByKey } = this;
    const template = `${this.templateOf(file)[0]?.values[0] ?? ''}`;
    const known = (await this.types.of(template, job)).get(foldKey(key));
    if (known) return known;
    const inUse = kindsByKey.get(key) ?? (await kindsOfKey(heldRecordsOf(this.catalog), key, this.workspace.pool, job));
    kindsByKey.set(key, inUse);
    if (inUse.length === 1) return inUse[0];
    checkKey(rules, key);
    const answer = this.questions.ask(key, text, inUse.length > 0 ? rules.files.templateId(template) : undefined);
    return answer && { key: inUse[0]?.key ?? key, ...answer };
  }

  parse(kind: KeyedKind, text: string, previous?: Field): Field {
    return this.rules.files.readField(kind.key, kind, text, previous);
  }

  spell(value: string): string {
    return this.rules.spell(value);
  }

  async write(updates: ReadonlyMap<number, readonly FieldUpdate[]>, draft: Draft): Promise<void> {
    const { catalog } = this;
    const files = [...updates.keys()];
    for (const layer of new Set(files.map((file) => catalog.layerOf(file)))) {
      const packer = new RecordPacker(await draft.stringsOf(layer));
      const own = files.filter((file) => catalog.layerOf(file) === layer);
      await inTurns(own, this.job, (file) => {
        const changes = updates.get(file) ?? [];
        const ofClass = changes.find(({ before, after }) => (before ?? after)?.key === CLASS_KEY);
        const className = ofClass ? `${ofClass.after?.values[0] ?? ''}` : classOf(catalog, file);
        const record = loadedRecord(catalog, file);
        try {
          draft.setPackedRecord(
            file,
            updatedRecord(record, changes, packer, this.rules.files),
            record.content,
            className,
          );
        } catch (error) {
          throw concerning(catalog.path(file), error);
        }
      });
    }
  }
}
