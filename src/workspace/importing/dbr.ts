import { type DbrLines, readDbrLines } from '../../assets/dbr/lines';
import { isUnmarkedUtf8, unicodeOf } from '../../assets/text/encoding';
import { type Bytes, equalBytes, NO_BYTES } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import { CODE_PAGES, decodeText } from '../../codecs/text';
import type { Job } from '../../model/job';
import { unpackRecord } from '../../model/packed-record';
import { foldPath } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import type { Field } from '../../model/records';
import { formatCount, plural } from '../../model/wording';
import { fileOf } from '../bulk/open-item';
import type { Draft } from '../edits/draft';
import { checkAssetSize } from '../preview/decode';
import { foldKey } from '../query/keys';
import type { Catalog } from '../stack/catalog';
import type { Input, Layer } from '../stack/layer';
import { heldRecordsOf } from '../tables/held-records';
import type { Workspace } from '../workspace';
import { type FieldKind, kindOf, readField, TEMPLATE_KEY, withAdded } from './dbr-fields';
import { FieldTypes } from './dbr-types';
import { isTemplate } from './tpl';
import { TypeQuestions } from './type-questions';

const READS_AT_ONCE = 64;
const FIELDS_NAMED = 20;
/** Text with a word in it can be nothing but a string. A spreadsheet's TRUE, and C's words for numbers, are none. */
const WORD = /\b(?!(?:true|false|nan|inf)\b)[a-z_]|\P{ASCII}/iu;

/** Takes `.dbr` files as records, with `.tpl` files for their types. Refuses where a type cannot be known. */
export async function importRecords(
  draft: Draft,
  workspace: Workspace,
  files: readonly Input[],
  job: Job,
): Promise<void> {
  const questions = new TypeQuestions();
  await new RecordImport(draft, workspace, job, questions).take(files);
  const untyped = questions.open;
  if (untyped.length === 0) return;
  const named = untyped.slice(0, FIELDS_NAMED).map(({ key, template }) => `${key} (${template || 'no template'})`);
  const more = untyped.length > FIELDS_NAMED ? ` and ${formatCount(untyped.length - FIELDS_NAMED)} more` : '';
  throw invalid(
    `a .dbr stores no types, and nothing tells those of ${named.join(', ')}${more}. Add the .tpl templates, or a database with records of these templates`,
  );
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

export class RecordImport {
  private readonly catalog: Catalog;
  private readonly rules: RecordRules;
  private readonly topDatabase: Layer;
  private readonly ambiguous: string[] = [];
  private readonly types: FieldTypes;

  constructor(
    private readonly draft: Draft,
    private readonly workspace: Workspace,
    private readonly job: Job,
    private readonly questions: TypeQuestions,
  ) {
    this.catalog = draft.catalog;
    this.rules = rulesFor(workspace, this.catalog);
    this.topDatabase = this.catalog.layers.findLast(({ archive }) => archive.records) as Layer;
    this.types = new FieldTypes(workspace, this.catalog, this.rules);
  }

  /** The draft is complete only if no question is left open. */
  async take(files: readonly Input[]): Promise<void> {
    const { catalog, workspace, job } = this;
    this.types.give(files.filter(isTemplate));
    const records = files.filter((file) => !isTemplate(file));
    const held = heldRecordsOf(catalog);
    await held.load(held.among(records.flatMap(({ path }) => this.replacedBy(path) ?? [])), workspace.pool, job);
    const sources = new Map<string, string>();
    await this.readEach(records, ({ path }, bytes) => {
      const place = foldPath(fromRecordsFolder(path) ?? path);
      if (sources.has(place)) throw invalid(`${sources.get(place)} is the same record`);
      sources.set(place, path);
      return this.takeRecord(path, bytes);
    });
    if (this.ambiguous.length > 0) {
      this.draft.notes.push(
        `UTF-8 without a byte-order mark was stored byte for byte in ${plural(this.ambiguous.length, 'record')}, first ${this.ambiguous[0]}. That is right for extracted records. Save text of your own as "UTF-8 with BOM" to have it converted to ${CODE_PAGES[this.topDatabase.codePage]}`,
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
          throw concerning(some[index].path, error);
        }
        done += some[index].source.size;
      }
      this.job.progress(done, total);
    }
  }

  /** What is not Unicode is the record's own bytes, as the games' compiler takes them. */
  private decode(bytes: Bytes, { codePage }: Layer = this.topDatabase): string {
    return decodeText(bytes, unicodeOf(bytes) ?? codePage);
  }

  /** A database that is built from nothing may be an extracted one, whose bytes must come back whatever they look like. */
  private decodeNew(path: string, bytes: Bytes): string {
    const { codePage } = this.topDatabase;
    const isFromNothing = this.catalog.layers.every(
      ({ original }) => !original.records || original.entries.count === 0,
    );
    if (!isFromNothing || codePage === 'utf-8' || !isUnmarkedUtf8(bytes)) return this.decode(bytes);
    this.ambiguous.push(path);
    return decodeText(bytes, codePage);
  }

  private replacedBy(path: string): number | undefined {
    const file = this.catalog.find(path) ?? this.catalog.find(fromRecordsFolder(path) ?? path);
    return file !== undefined && this.catalog.layerOf(file).archive.records ? file : undefined;
  }

  private async takeRecord(path: string, bytes: Bytes): Promise<void> {
    const file = this.replacedBy(path);
    if (file === undefined) {
      const fields = await this.fieldsOf(this.decodeNew(path, bytes));
      return this.draft.addRecord(foldPath(fromRecordsFolder(path) ?? path), fields);
    }
    const layer = this.catalog.layerOf(file);
    const { content, stringAt } = storedRecord(this.catalog, file);
    const extracted = fileOf(content, layer.decoder, layer.archive.shared);
    if (bytes.length > 0 && equalBytes(bytes, extracted)) return;
    const replaced = { fields: unpackRecord(content, stringAt), lines: readDbrLines(this.decode(extracted, layer)) };
    await this.draft.setRecord(file, await this.fieldsOf(this.decode(bytes, layer), replaced), replaced.fields);
  }

  private async fieldsOf(source: string, replaced?: Replaced): Promise<Field[]> {
    const { texts, skipped } = readDbrLines(source);
    if (skipped.length > 0)
      throw invalid(`line ${skipped[0]} does not have the form key,value, that a .dbr consists of`);
    if (texts.size === 0) throw invalid('it has no fields');
    const template = texts.get(TEMPLATE_KEY) ?? '';
    const unmatched = new Map([...texts].map(([key, text]) => [foldKey(key), { key, text }]));
    const kept: Field[] = [];
    for (const field of replaced?.fields ?? []) {
      const text = texts.get(field.key) ?? unmatched.get(foldKey(field.key))?.text;
      unmatched.delete(foldKey(field.key));
      // This also keeps what the text cannot show, such as an empty value or a space at the end.
      if (text === replaced?.lines.texts.get(field.key)) kept.push(field);
      else if (text !== undefined) kept.push(...(await this.fieldOf(template, field.key, text, field)));
    }
    const added: Field[] = [];
    for (const { key, text } of unmatched.values()) added.push(...(await this.fieldOf(template, key, text)));
    return withAdded(kept, added);
  }

  /** None while its type is unknown. */
  private async fieldOf(template: string, key: string, text: string, previous?: Field): Promise<Field[]> {
    const mayHaveBecomeList = previous?.type === 'string' && previous.values.length < 2 && text.includes(';');
    const known =
      previous && !mayHaveBecomeList ? undefined : (await this.types.of(template, this.job)).get(foldKey(key));
    const byText: FieldKind | undefined = WORD.test(text) ? { type: 'string', isList: false } : undefined;
    const kind = previous
      ? { ...kindOf(previous), ...(known?.isList && { isList: true }) }
      : (known ?? byText ?? this.questions.ask(key, text, template));
    return kind ? [readField(previous?.key ?? known?.key ?? key, kind, text, this.rules, previous)] : [];
  }
}

/** A record that is held. One that cannot be read has no fields. */
function storedRecord(catalog: Catalog, file: number): { content: Bytes; stringAt(id: number): string } {
  let stored = { content: NO_BYTES, stringAt: String as (id: number) => string };
  heldRecordsOf(catalog).scanner(({ stringAt }) => (words, start, end) => {
    stored = { content: new Uint8Array(words.slice(start, end).buffer), stringAt };
  })([file]);
  return stored;
}
