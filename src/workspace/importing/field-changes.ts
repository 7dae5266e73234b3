import { type Bytes, concat } from '../../bytes/arrays';
import { concerning } from '../../bytes/errors';
import type { Job } from '../../model/job';
import { countAt, keyAt, nextField, typeAt, unpackField, WORD_SIZE } from '../../model/packed-record';
import type { RecordRules } from '../../model/record-rules';
import { FIELD_TYPES, type Field, foldKey } from '../../model/records';
import type { Draft } from '../edits/draft';
import { type HeldRecords, heldRecordsOf, type RecordLayer } from '../records/held-records';
import { assignSlots, findFields } from '../records/record-fields';
import { classOf } from '../records/record-sheet';
import { StringPool } from '../records/string-pool';
import type { Catalog } from '../stack/catalog';
import type { Workspace } from '../workspace';
import { checkKey, type KeyedKind, kindOf, readField, TEMPLATE_KEY, withAdded } from './dbr-fields';
import { FieldTypes } from './field-types';
import { rulesFor } from './record-import';
import { TypeQuestions } from './type-questions';

/** So many records take a few dozen milliseconds to rewrite. */
const SLICE = 500;

/** Without `before` the field is added, and without `after` removed. */
export interface FieldUpdate {
  before?: Field;
  after?: Field;
}

const sameValues = (a: Field, b: Field): boolean =>
  a.values.length === b.values.length && a.values.every((value, index) => Object.is(value, b.values[index]));

/** Changes to single fields of many records, gathered so that they can be looked at before they are made. */
export class FieldChanges {
  readonly byFile = new Map<number, FieldUpdate[]>();
  /** What was left alone, and why. */
  readonly notes: string[] = [];
  readonly records: HeldRecords;
  readonly types: FieldTypes;
  readonly rules: RecordRules;
  private readonly templateOf: (file: number) => (Field | undefined)[];
  private readonly kindsByKey = new Map<string, KeyedKind[]>();

  constructor(
    readonly workspace: Workspace,
    readonly catalog: Catalog,
    readonly job: Job,
    readonly questions = new TypeQuestions(),
  ) {
    this.records = heldRecordsOf(catalog);
    this.rules = rulesFor(workspace, catalog);
    this.types = new FieldTypes(workspace, catalog, this.rules);
    this.templateOf = this.reader([TEMPLATE_KEY]);
  }

  /** Gives a loaded record's fields under these keys. */
  reader(keys: readonly string[]): (file: number) => (Field | undefined)[] {
    const { slots, places } = assignSlots(keys);
    let found: (Field | undefined)[] = [];
    const scan = this.records.scanner((layer) =>
      findFields(layer, slots, (slot, words, field) => {
        for (const place of places[slot]) found[place] ??= unpackField(words, field, layer.stringAt);
      }),
    );
    return (file) => {
      found = [];
      scan([file]);
      return found;
    };
  }

  /** Nothing is recorded unless the values differ. */
  change(file: number, before: Field | undefined, after: Field | undefined): void {
    if (before === after || (before && after && sameValues(before, after))) return;
    const changes = this.byFile.get(file) ?? [];
    changes.push({ before, after });
    this.byFile.set(file, changes);
  }

  /** Sets a field from typed text, adding it if it is missing; empty text removes it. Nothing is set while its type is asked for. */
  async setText(file: number, key: string, before: Field | undefined, text: string): Promise<void> {
    if (text.trim() === '') return this.change(file, before, undefined);
    const kind = await this.kindFor(file, key, before, text);
    if (kind) this.change(file, before, readField(kind.key, kind, text, this.rules, before));
  }

  /**
   * That of the field itself; else as the record's template has it; else as all records with that key have it; else the
   * user's answer. A key that no record has is asked for once, and not for each template.
   */
  async kindFor(file: number, key: string, before: Field | undefined, text: string): Promise<KeyedKind | undefined> {
    if (before) return { key: before.key, ...kindOf(before) };
    const template = `${this.templateOf(file)[0]?.values[0] ?? ''}`;
    const known = (await this.types.of(template, this.job)).get(foldKey(key));
    if (known) return known;
    const inUse = await this.kindsInUse(key);
    if (inUse.length === 1) return inUse[0];
    checkKey(key);
    const answer = this.questions.ask(key, text, inUse.length > 0 ? template : undefined);
    return answer && { key: inUse[0]?.key ?? key, ...answer };
  }

  /** Only the changed fields are packed anew; the others keep their bytes. */
  async applyTo(draft: Draft): Promise<void> {
    const { catalog, byFile } = this;
    const files = Uint32Array.from(byFile.keys());
    for (const layer of new Set(Array.from(files, (file) => catalog.layerOf(file)))) {
      const strings = await StringPool.of(layer);
      let slice: Uint32Array;
      const scan = this.records.scanner((source) => (block, start, end, index) => {
        const [file, words] = [slice[index], block.subarray(start, end)];
        const changes = byFile.get(file) ?? [];
        const ofClass = changes.find(({ before, after }) => (before ?? after)?.key === 'Class');
        const className = ofClass ? `${ofClass.after?.values[0] ?? ''}` : classOf(catalog, file);
        try {
          draft.setPackedRecord(file, rewritten(words, source, changes, strings), bytesOf(words).slice(), className);
        } catch (error) {
          throw concerning(catalog.path(file), error);
        }
      });
      const own = files.filter((file) => catalog.layerOf(file) === layer);
      for (let start = 0; start < own.length; start += SLICE) {
        await this.job.takeTurn?.();
        this.job.signal.throwIfAborted();
        slice = own.subarray(start, start + SLICE);
        scan(slice);
      }
    }
  }

  /** One for each type that some record has under the key. */
  private async kindsInUse(key: string): Promise<KeyedKind[]> {
    const { records, kindsByKey } = this;
    const found = kindsByKey.get(key);
    if (found) return found;
    const kinds = new Map<number, KeyedKind>();
    const scan = records.scanner((layer) =>
      findFields(layer, assignSlots([key]).slots, (_slot, words, field) => {
        const type = typeAt(words, field);
        const isList = kinds.get(type)?.isList || countAt(words, field) > 1;
        kinds.set(type, { key: layer.stringAt(keyAt(words, field)), type: FIELD_TYPES[type], isList });
      }),
    );
    await records.load(records.files, this.workspace.pool, this.job, scan);
    kindsByKey.set(key, [...kinds.values()]);
    return [...kinds.values()];
  }
}

const bytesOf = (words: Int32Array): Bytes =>
  new Uint8Array(words.buffer as ArrayBuffer, words.byteOffset, words.length * WORD_SIZE);

function rewritten(words: Int32Array, layer: RecordLayer, changes: readonly FieldUpdate[], strings: StringPool): Bytes {
  const replaced = new Map(changes.flatMap(({ before, after }) => (before ? [[before.key, after] as const] : [])));
  /** An untouched field stands in the list by its key alone, and is copied from here. */
  const kept = new Map<Field, Int32Array>();
  const fields: Field[] = [];
  for (let at = 0; at < words.length; at = nextField(words, at)) {
    const key = layer.stringAt(keyAt(words, at));
    const field: Field | undefined = replaced.has(key) ? replaced.get(key) : { key, type: 'int', values: [] };
    if (field && !replaced.delete(key)) kept.set(field, words.subarray(at, nextField(words, at)));
    if (field) fields.push(field);
  }
  const added = changes.flatMap(({ before, after }) => (before ? [] : (after ?? [])));
  return concat(
    withAdded(fields, added).map((field) => {
      const stored = kept.get(field);
      return stored ? bytesOf(stored) : strings.pack([field]);
    }),
  );
}
