import { type DbrLines, numberItems, readDbrLines } from '../../assets/tables/dbr/lines';
import { DbrScanner, type ScannedLine, textOf } from '../../assets/tables/dbr/scanner';
import { isTemplate, type KnownFields } from '../../assets/tables/tpl/parse';
import { isUnmarkedUtf8, unicodeOf } from '../../assets/text/encoding';
import { type Bytes, equalBytes, NO_BYTES } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import { CODE_PAGES, decodeText, loadEncoder } from '../../codecs/text';
import { holdsNumber } from '../../model/field-text';
import type { Job } from '../../model/job';
import { floatToWord, TypeCode, unpackRecord, WORD_SIZE, wordsOf } from '../../model/packed-record';
import { foldPath } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import type { Field } from '../../model/records';
import { foldKey } from '../../model/records';
import { plural } from '../../model/wording';
import { fileBytesOf } from '../bulk/open-item';
import { checkAssetSize } from '../decode/context';
import type { Draft } from '../edits/draft';
import { heldRecordsOf } from '../records/held-records';
import { StringPool } from '../records/string-pool';
import type { Catalog } from '../stack/catalog';
import type { Input, Layer } from '../stack/layer';
import type { Workspace } from '../workspace';
import { type FieldKind, kindOf, readField, TEMPLATE_KEY, withAdded } from './dbr-fields';
import { FieldTypes } from './field-types';
import { Problems } from './problems';
import { TypeQuestions } from './type-questions';

const READS_AT_ONCE = 64;
const LINES_NAMED = 20;
const SINGLE_STRING: FieldKind = { type: 'string', isList: false };
/** Text with a word in it can be nothing but a string. A spreadsheet's TRUE, and C's words for numbers, are none. */
const WORD = /\b(?!(?:true|false|nan|inf)\b)[a-z_]|\P{ASCII}/iu;

export interface ImportOptions {
  /** Those found so far, which are told together with the records' own. */
  problems?: Problems;
  /** Whether the files were extracted from a database whose text only looks like UTF-8, or is meant to stay so. */
  areAsStored?: boolean;
}

/** Takes `.dbr` files as records, with `.tpl` files for their types. Refuses where a type cannot be known. */
export async function importRecords(
  draft: Draft,
  workspace: Workspace,
  files: readonly Input[],
  job: Job,
  { problems = new Problems(), areAsStored }: ImportOptions = {},
): Promise<void> {
  const questions = new TypeQuestions();
  await new RecordImport(draft, workspace, job, questions, { problems, areAsStored }).gather(files);
  const { open } = questions;
  for (const template of new Set(open.map((question) => question.template))) {
    const keys = open.flatMap((question) => (question.template === template ? question.key : [])).join(', ');
    problems.add(
      invalid(
        `a .dbr stores no types, and nothing tells those of ${keys} (${template || 'no template'}). Add the .tpl templates, or a database with records of these templates`,
      ),
    );
  }
  problems.throwIfAny();
}

/** The rules of the game whose database a catalog holds. */
export function rulesFor(workspace: Workspace, catalog: Catalog): RecordRules {
  const rules = workspace.stacks.find((stack) => stack.catalog === catalog)?.game.recordRules;
  if (!rules || !catalog.layers.some(({ archive }) => archive.records))
    throw invalid('records need an open ARZ to go into');
  return rules;
}

/** A path from its `records` folder on, since a mod's sources lie in `database/records`. */
export const fromRecordsFolder = (path: string): string | undefined => /(?:^|\/)(records\/.*)$/i.exec(path)?.[1];

/** A record that a file replaces. */
interface Replaced {
  fields: Field[];
  lines: DbrLines;
}

/** The file that is being read. */
interface Reading {
  path: string;
  template: string;
  known: KnownFields;
  strings: StringPool;
}

export class RecordImport {
  private readonly catalog: Catalog;
  private readonly rules: RecordRules;
  private readonly topDatabase: Layer;
  private readonly unconverted: string[] = [];
  private readonly shortened: string[] = [];
  private readonly scanner = new DbrScanner();
  /** In the top database. An object is found much faster than a text. */
  private readonly keyIds = new Map<FieldKind, number>();
  /** Where each new record is packed. */
  private words = new Int32Array();
  private readonly problems: Problems;
  private readonly types: FieldTypes;

  constructor(
    private readonly draft: Draft,
    private readonly workspace: Workspace,
    private readonly job: Job,
    private readonly questions: TypeQuestions,
    private readonly options: ImportOptions = {},
  ) {
    this.problems = options.problems ?? new Problems();
    this.catalog = draft.catalog;
    this.rules = rulesFor(workspace, this.catalog);
    this.topDatabase = this.catalog.layers.findLast(({ archive }) => archive.records) as Layer;
    this.types = new FieldTypes(workspace, this.catalog, this.rules);
  }

  /** The draft is complete only if no question is left open. */
  async take(files: readonly Input[]): Promise<void> {
    await this.gather(files);
    this.problems.throwIfAny();
  }

  /** Takes the files that are sound, and adds what is wrong with the others to the problems. */
  async gather(files: readonly Input[]): Promise<void> {
    const { catalog, workspace, job } = this;
    this.types.give(files.filter(isTemplate));
    const records = files.filter((file) => !isTemplate(file));
    const held = heldRecordsOf(catalog);
    await held.load(held.among(records.flatMap(({ path }) => this.replacedBy(path) ?? [])), workspace.pool, job);
    const sources = new Map<string, string>();
    await this.readEach(records, ({ path }, bytes) => {
      const place = foldPath(fromRecordsFolder(path) ?? path);
      if (sources.has(place)) throw invalid(`${path}: ${sources.get(place)} is the same record`);
      sources.set(place, path);
      return this.takeRecord(path, bytes);
    });
    const { unconverted, shortened } = this;
    if (unconverted.length > 0) {
      this.draft.notes.push(
        `UTF-8 without a byte-order mark was stored byte for byte in ${plural(unconverted.length, 'record')}, first ${unconverted[0]}. That is right for extracted records. Save text of your own as "UTF-8 with BOM" to have it converted to ${CODE_PAGES[this.topDatabase.codePage]}`,
      );
    }
    if (shortened.length > 0) {
      this.draft.notes.push(
        `only the first value was stored, as the game's compiler does, in ${plural(shortened.length, 'field')} where the template allows no list, first ${shortened[0]}`,
      );
    }
  }

  private async readEach(files: readonly Input[], take: (file: Input, bytes: Bytes) => Promise<void>): Promise<void> {
    const total = files.reduce((sum, { source }) => sum + source.size, 0);
    const read = async ({ source }: Input): Promise<Bytes> => {
      checkAssetSize(source.size);
      return this.workspace.host.open(source).read(0, source.size);
    };
    for (let start = 0, done = 0; start < files.length; start += READS_AT_ONCE) {
      this.job.signal.throwIfAborted();
      const some = files.slice(start, start + READS_AT_ONCE);
      const contents = await Promise.allSettled(some.map(read));
      for (const [index, content] of contents.entries()) {
        try {
          if (content.status === 'rejected') throw content.reason;
          await take(some[index], content.value);
        } catch (error) {
          this.problems.add(error, some[index].path);
        }
        done += some[index].source.size;
      }
      this.job.progress(done, total);
    }
  }

  /** What is not Unicode is the record's own bytes, as the games' compiler takes them. */
  private decode(bytes: Bytes, { codePage }: Layer = this.topDatabase): string {
    const text = decodeText(bytes, 'utf-8');
    const isAscii = text.length === bytes.length && !text.includes('\uFFFD');
    return isAscii ? text : decodeText(bytes, unicodeOf(bytes) ?? codePage);
  }

  /**
   * The bytes of an extracted record must come back whatever they look like. An export's report tells of such records.
   * Older reports do not, so a database that is built from nothing also takes as it is what cannot be converted.
   */
  private async decodeNew(path: string, bytes: Bytes): Promise<string> {
    const { codePage } = this.topDatabase;
    const text = this.decode(bytes);
    if (codePage === 'utf-8' || text.length === bytes.length || !isUnmarkedUtf8(bytes)) return text;
    const isFromNothing = this.catalog.layers.every(
      ({ original }) => !original.records || original.entries.count === 0,
    );
    const fits = (await loadEncoder(codePage))(text.normalize('NFC')) !== undefined;
    if (!this.options.areAsStored && (fits || !isFromNothing)) return text;
    this.unconverted.push(path);
    return decodeText(bytes, codePage);
  }

  private replacedBy(path: string): number | undefined {
    const file = this.catalog.find(path) ?? this.catalog.find(fromRecordsFolder(path) ?? path);
    return file !== undefined && this.catalog.layerOf(file).archive.records ? file : undefined;
  }

  private async takeRecord(path: string, bytes: Bytes): Promise<void> {
    const file = this.replacedBy(path);
    if (file === undefined) return this.addNew(path, await this.decodeNew(path, bytes));
    const layer = this.catalog.layerOf(file);
    const { content, stringAt } = storedRecord(this.catalog, file);
    const extracted = fileBytesOf(content, layer.decoder, layer.archive.shared);
    if (bytes.length > 0 && equalBytes(bytes, extracted)) return;
    const replaced = { fields: unpackRecord(content, stringAt), lines: readDbrLines(this.decode(extracted, layer)) };
    await this.draft.setRecord(
      file,
      await this.fieldsOf(path, this.decode(bytes, layer), layer, replaced),
      replaced.fields,
    );
  }

  /** A record that was never filled in is stored empty. */
  private async addNew(path: string, source: string): Promise<void> {
    const { lines, skipped } = this.scanner.read(source);
    const [template, className] = [TEMPLATE_KEY, 'Class'].map((key) => {
      const line = lines.find(({ folded }) => folded === foldKey(key));
      return line ? textOf(source, line) : '';
    });
    const reading = await this.startReading(path, template, skipped, this.topDatabase);
    const content = this.pack(source, lines, reading);
    await this.draft.addPackedRecord(fromRecordsFolder(path) ?? path, content, structuredClone(className));
  }

  private pack(source: string, lines: ScannedLine[], reading: Reading): Bytes {
    // No field has more words than characters.
    if (this.words.length < source.length) this.words = new Int32Array(source.length);
    const { words } = this;
    for (const line of lines) line.key = reading.known.get(line.folded)?.key ?? line.key;
    let at = 0;
    for (const line of withAdded([], lines)) {
      const kind = reading.known.get(line.folded);
      if (kind && holdsNumber(kind.type, line.number)) {
        let keyId = this.keyIds.get(kind);
        if (keyId === undefined) this.keyIds.set(kind, (keyId = reading.strings.idOf(kind.key)));
        words[at++] = TypeCode[kind.type] | (1 << 16);
        words[at++] = keyId;
        words[at++] = kind.type === 'float' ? floatToWord(line.number) : line.number;
      } else {
        const fields: Field[] = [];
        this.addField(fields, reading, line.folded, line.key, textOf(source, line));
        const packed = wordsOf(reading.strings.pack(fields));
        words.set(packed, at);
        at += packed.length;
      }
    }
    return new Uint8Array(words.buffer.slice(0, at * WORD_SIZE));
  }

  private async startReading(path: string, template: string, skipped: number[], layer: Layer): Promise<Reading> {
    if (skipped.length > 0) {
      const others =
        skipped.length > 1 ? `. Nor ${skipped.length > 2 ? 'do lines' : 'does line'} ${listed(skipped.slice(1))}` : '';
      this.problems.add(
        invalid(`line ${skipped[0]} does not have the form key,value, that a .dbr consists of${others}`),
        path,
      );
    }
    return { path, template, known: await this.types.of(template, this.job), strings: await StringPool.of(layer) };
  }

  private async fieldsOf(path: string, source: string, layer: Layer, replaced: Replaced): Promise<Field[]> {
    const { texts, skipped } = readDbrLines(source);
    if (texts.size === 0 && skipped.length === 0 && replaced.fields.length > 0) throw invalid('it has no fields');
    const reading = await this.startReading(path, texts.get(TEMPLATE_KEY) ?? '', skipped, layer);
    const unmatched = new Map<string, string>();
    for (const key of texts.keys()) unmatched.set(foldKey(key), key);
    const kept: Field[] = [];
    for (const field of replaced.fields) {
      const folded = foldKey(field.key);
      const text = texts.get(field.key) ?? texts.get(unmatched.get(folded) ?? '');
      unmatched.delete(folded);
      // This also keeps what the text cannot show, such as an empty value or a space at the end.
      if (text === replaced.lines.texts.get(field.key)) kept.push(field);
      else if (text !== undefined) this.addField(kept, reading, folded, field.key, text, field);
    }
    const added: Field[] = [];
    for (const [folded, key] of unmatched) this.addField(added, reading, folded, key, texts.get(key) as string);
    return withAdded(kept, added);
  }

  /** Adds none while its type is unknown, or where its value is a problem. */
  private addField(
    fields: Field[],
    reading: Reading,
    folded: string,
    key: string,
    text: string,
    previous?: Field,
  ): void {
    const known = reading.known.get(folded);
    const kind: FieldKind | undefined = previous
      ? { ...kindOf(previous), ...(known?.isList && { isList: true }) }
      : (known ?? (WORD.test(text) ? SINGLE_STRING : this.questions.ask(key, text, reading.template)));
    if (!kind) return;
    let values = text;
    if (kind.type !== 'string' && text.includes(';')) {
      const items = numberItems(text);
      if (items.length === 0) return;
      // The game's editor can save a picklist's whole list of choices.
      const isTooLong = items.length > 1 && known?.isScalar && !kind.isList;
      if (isTooLong) this.shortened.push(`${key} in ${reading.path}`);
      values = isTooLong ? items[0] : items.join(';');
    }
    try {
      const field = readField(previous?.key ?? known?.key ?? key, kind, values, this.rules, previous);
      // Packing would stop at the record's first text that its code page lacks.
      if (field.type === 'string') for (const value of field.values) reading.strings.idOf(value);
      fields.push(field);
    } catch (error) {
      this.problems.add(error, reading.path);
    }
  }
}

const listed = (numbers: readonly number[]): string =>
  numbers.slice(0, LINES_NAMED).join(', ') + (numbers.length > LINES_NAMED ? ' and others' : '');

/** A record that is held. One that cannot be read has no fields. */
function storedRecord(catalog: Catalog, file: number): { content: Bytes; stringAt(id: number): string } {
  let stored = { content: NO_BYTES, stringAt: String as (id: number) => string };
  heldRecordsOf(catalog).scanner(({ stringAt }) => (words, start, end) => {
    stored = { content: new Uint8Array(words.slice(start, end).buffer), stringAt };
  })([file]);
  return stored;
}
