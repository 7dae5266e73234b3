import { isUnmarkedUtf8, unicodeOf } from '../../assets/text/encoding';
import { type Bytes, equalBytes } from '../../bytes/arrays';
import { detached } from '../../bytes/detached';
import { invalid } from '../../bytes/errors';
import { CODE_PAGES, decodeText, loadEncoder } from '../../codecs/text';
import { holdsNumber } from '../../model/field-text';
import type { Job } from '../../model/job';
import { extensionOf, foldPath } from '../../model/paths';
import type { LineScanner, RecordFileRules, RecordLines, ScannedLine } from '../../model/record-files';
import { CLASS_KEY, type Field, type FieldKind, foldKey, type KeyedKind, kindOf } from '../../model/records';
import { plural } from '../../model/wording';
import { fileBytesOf } from '../bulk/open-item';
import { checkAssetSize } from '../decode/context';
import { Draft } from '../edits/draft';
import { heldRecordsOf } from '../records/held-records';
import { fieldsOf, loadedRecord } from '../records/packed';
import { RecordPacker } from '../records/packing';
import { StringPool } from '../records/string-pool';
import type { Catalog } from '../stack/catalog';
import type { Input, Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { FieldTypes, type KnownFields, rulesFor } from './field-types';
import { Problems } from './problems';
import { proposedAnswers, type TypeAnswers, TypeQuestions } from './type-questions';

const READS_AT_ONCE = 64;
const LINES_NAMED = 20;
const SINGLE_STRING: FieldKind = { type: 'string', isList: false };

export interface ImportOptions {
  /** The problems found so far, which are reported together with those of the records. */
  problems?: Problems;
  /** Whether the files were extracted from a database whose text only looks like UTF-8, or is meant to stay so. */
  areAsStored?: boolean;
  /** Whether a type that cannot be known is taken from the values. */
  guessesTypes?: boolean;
}

/** Imports record files, with templates for their types. Refuses where a type cannot be known. */
export async function importRecords(
  draft: Draft,
  workspace: Workspace,
  files: readonly Input[],
  job: Job,
  { problems = new Problems(), areAsStored, guessesTypes }: ImportOptions = {},
): Promise<void> {
  const questions = new TypeQuestions(guessesTypes ? await guessTypes(draft, workspace, files, job) : {});
  await new RecordImport(draft, workspace, job, questions, { problems, areAsStored }).gather(files);
  const { open } = questions;
  const { extensions } = rulesFor(workspace, draft.catalog).files;
  for (const template of new Set(open.map((question) => question.template))) {
    const keys = open.flatMap((question) => (question.template === template ? question.key : [])).join(', ');
    problems.add(
      invalid(
        `a .${extensions.record} stores no types, and nothing tells those of ${keys} (${template || 'no template'}). Add the .${extensions.template} templates, or a database with records of these templates, or pack with --guess-types`,
      ),
    );
  }
  problems.throwIfAny();
}

/** A type depends on the values in all files, so they are first imported into a draft that is then dropped. */
async function guessTypes(draft: Draft, workspace: Workspace, files: readonly Input[], job: Job): Promise<TypeAnswers> {
  const questions = new TypeQuestions();
  const stack = workspace.stacks.find(({ catalog }) => catalog === draft.catalog) as Stack;
  await new RecordImport(new Draft(workspace, stack), workspace, job, questions).gather(files);
  const { open } = questions;
  if (open.length > 0) {
    draft.notes.push(
      `the types of ${plural(open.length, 'key')} were guessed from their values, first ${open[0].key} as ${open[0].proposed}. A bool cannot be told from an int`,
    );
  }
  return proposedAnswers(open);
}

/** A record that a file replaces. */
interface Replaced {
  fields: Field[];
  lines: RecordLines;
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
  private readonly rules: RecordFileRules;
  private readonly topDatabase: Layer;
  private readonly unconverted: string[] = [];
  private readonly shortened: string[] = [];
  private readonly scanner: LineScanner;
  /** For new records, which go into the top database. */
  private packer?: RecordPacker;
  /** By template, and in that by `ScannedLine.id`: what a key stands for. An index is much quicker than a key's text. */
  private readonly slots = new Map<KnownFields, ({ kind?: KeyedKind; keyId: number } | undefined)[]>();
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
    const rules = rulesFor(workspace, this.catalog);
    this.rules = rules.files;
    this.scanner = rules.files.newScanner();
    this.topDatabase = draft.database;
    this.types = new FieldTypes(workspace, this.catalog, rules);
  }

  /** The draft is complete only if no question is left open. */
  async take(files: readonly Input[]): Promise<void> {
    await this.gather(files);
    this.problems.throwIfAny();
  }

  /** Imports the files that are valid, and adds what is wrong with the others to the problems. */
  async gather(files: readonly Input[]): Promise<void> {
    const { catalog, workspace, job } = this;
    const isTemplate = ({ path }: Input): boolean => extensionOf(path) === this.rules.extensions.template;
    this.types.give(files.filter(isTemplate));
    const records = files.filter((file) => !isTemplate(file));
    const held = heldRecordsOf(catalog);
    await held.load(held.among(records.flatMap(({ path }) => this.replacedBy(path) ?? [])), workspace.pool, job);
    const sources = new Map<string, string>();
    await this.readEach(records, ({ path }, bytes) => {
      const place = foldPath(this.placeOf(path));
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

  /** A file that is not Unicode is in the database's code page, since the games' compiler copies its bytes. */
  private decode(bytes: Bytes, { codePage }: Layer = this.topDatabase): string {
    const text = decodeText(bytes, 'utf-8');
    const isAscii = text.length === bytes.length && !text.includes('\uFFFD');
    return isAscii ? text : decodeText(bytes, unicodeOf(bytes) ?? codePage);
  }

  /**
   * Text in a code page can look like UTF-8, and an extracted record must get its bytes back. An export's report says
   * when that is so. Older reports do not, so a new database also keeps the bytes of text that cannot be converted.
   */
  private async decodeNew(path: string, bytes: Bytes): Promise<string> {
    const { codePage } = this.topDatabase;
    const text = this.decode(bytes);
    if (codePage === 'utf-8' || text.length === bytes.length || !isUnmarkedUtf8(bytes)) return text;
    const isNewDatabase = this.catalog.layers.every(
      ({ original }) => !original.records || original.entries.count === 0,
    );
    const fits = (await loadEncoder(codePage))(text.normalize('NFC')) !== undefined;
    if (!this.options.areAsStored && (fits || !isNewDatabase)) return text;
    this.unconverted.push(path);
    return decodeText(bytes, codePage);
  }

  private placeOf(path: string): string {
    return this.rules.recordPath(path) ?? path;
  }

  private replacedBy(path: string): number | undefined {
    const file = this.catalog.find(path) ?? this.catalog.find(this.placeOf(path));
    return file !== undefined && this.catalog.layerOf(file).archive.records ? file : undefined;
  }

  private async takeRecord(path: string, bytes: Bytes): Promise<void> {
    const file = this.replacedBy(path);
    if (file === undefined) return this.addNew(path, await this.decodeNew(path, bytes));
    const layer = this.catalog.layerOf(file);
    const stored = loadedRecord(this.catalog, file);
    const extracted = fileBytesOf(stored.content, layer.decoder, layer.archive.shared);
    if (bytes.length > 0 && equalBytes(bytes, extracted)) return;
    const replaced = { fields: fieldsOf(stored), lines: this.rules.readLines(this.decode(extracted, layer)) };
    await this.draft.setRecord(
      file,
      await this.replacingFields(path, this.decode(bytes, layer), layer, replaced),
      replaced.fields,
    );
  }

  /** A record that was never filled in is stored empty. */
  private async addNew(path: string, source: string): Promise<void> {
    const { lines, skipped } = this.scanner.read(source);
    const [template, className] = [this.rules.templateKey, CLASS_KEY].map((key) => {
      const line = lines.find(({ folded }) => folded === foldKey(key));
      return line ? this.scanner.textOf(source, line) : '';
    });
    const reading = await this.startReading(path, template, skipped, this.topDatabase);
    const content = this.pack(source, lines, reading);
    await this.draft.addPackedRecord(this.placeOf(path), content, detached(className));
  }

  private pack(source: string, lines: ScannedLine[], reading: Reading): Bytes {
    const packer = (this.packer ??= new RecordPacker(reading.strings));
    packer.start();
    const { known, strings } = reading;
    const slots = this.slots.get(known) ?? [];
    this.slots.set(known, slots);
    for (const line of lines) {
      while (slots.length <= line.id) slots.push(undefined);
      const { kind } = (slots[line.id] ??= { kind: known.get(line.folded), keyId: -1 });
      if (kind) line.key = kind.key;
    }
    for (const line of this.rules.withAdded([], lines)) {
      const slot = slots[line.id];
      if (slot?.kind && holdsNumber(slot.kind.type, line.number)) {
        if (slot.keyId < 0) slot.keyId = strings.idOf(slot.kind.key);
        packer.addNumber(slot.kind.type, slot.keyId, line.number);
      } else {
        const field = this.readField(reading, line.folded, line.key, this.scanner.textOf(source, line));
        if (field) packer.add(field);
      }
    }
    return packer.finish();
  }

  private async startReading(path: string, template: string, skipped: number[], layer: Layer): Promise<Reading> {
    if (skipped.length > 0) {
      const others =
        skipped.length > 1 ? `. Nor ${skipped.length > 2 ? 'do lines' : 'does line'} ${listed(skipped.slice(1))}` : '';
      this.problems.add(
        invalid(
          `line ${skipped[0]} does not have the form ${this.rules.lineForm} that a .${this.rules.extensions.record} consists of${others}`,
        ),
        path,
      );
    }
    return { path, template, known: await this.types.of(template, this.job), strings: await StringPool.of(layer) };
  }

  private async replacingFields(path: string, source: string, layer: Layer, replaced: Replaced): Promise<Field[]> {
    const { texts, skipped } = this.rules.readLines(source);
    if (texts.size === 0 && skipped.length === 0 && replaced.fields.length > 0) throw invalid('it has no fields');
    const reading = await this.startReading(path, texts.get(this.rules.templateKey) ?? '', skipped, layer);
    const unmatched = new Map<string, string>();
    for (const key of texts.keys()) unmatched.set(foldKey(key), key);
    const kept: (Field | undefined)[] = [];
    for (const field of replaced.fields) {
      const folded = foldKey(field.key);
      const text = texts.get(field.key) ?? texts.get(unmatched.get(folded) ?? '');
      unmatched.delete(folded);
      // This also keeps what the text cannot show, such as an empty value or a space at the end.
      if (text === replaced.lines.texts.get(field.key)) kept.push(field);
      else if (text !== undefined) kept.push(this.readField(reading, folded, field.key, text, field));
    }
    const added = Array.from(unmatched, ([folded, key]) =>
      this.readField(reading, folded, key, texts.get(key) as string),
    );
    return this.rules.withAdded(
      kept.filter((field) => field !== undefined),
      added.filter((field) => field !== undefined),
    );
  }

  /** Gives nothing while the field's type is unknown, or where its value is invalid. */
  private readField(reading: Reading, folded: string, key: string, text: string, previous?: Field): Field | undefined {
    const known = reading.known.get(folded);
    const kind: FieldKind | undefined = previous
      ? { ...kindOf(previous), ...(known?.isList && { isList: true }) }
      : (known ??
        (this.rules.isText(text)
          ? SINGLE_STRING
          : this.questions.ask(key, text, this.rules.templateId(reading.template))));
    if (!kind) return undefined;
    if (kind === SINGLE_STRING) this.questions.noteText(key);
    let values = text;
    if (kind.type !== 'string' && text.includes(';')) {
      const items = this.rules.numberItems(text);
      if (items.length === 0) return undefined;
      // The game's editor can save a picklist's whole list of choices.
      const isTooLong = items.length > 1 && known?.isScalar && !kind.isList;
      if (isTooLong) this.shortened.push(`${key} in ${reading.path}`);
      values = isTooLong ? items[0] : items.join(';');
    }
    try {
      const field = this.rules.readField(previous?.key ?? known?.key ?? key, kind, values, previous);
      // This reports each text that the code page cannot hold, where packing would stop at the first.
      if (field.type === 'string') for (const value of field.values) reading.strings.idOf(value);
      return field;
    } catch (error) {
      this.problems.add(error, reading.path);
      return undefined;
    }
  }
}

const listed = (numbers: readonly number[]): string =>
  numbers.slice(0, LINES_NAMED).join(', ') + (numbers.length > LINES_NAMED ? ' and others' : '');
