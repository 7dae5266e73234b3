import { type Bytes, equalBytes } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { invalid } from '../../bytes/errors';
import { decodeText } from '../../codecs/text';
import { Mark } from '../../model/entries';
import { foldPath } from '../../model/paths';
import { CLASS_KEY, type Field, firstText } from '../../model/records';
import type { Settings } from '../decode/decode';
import { stringRenumberer } from '../records/packing';
import { StringPool } from '../records/string-pool';
import type { Catalog } from '../stack/catalog';
import type { EntryEdit } from '../stack/entry-edit';
import type { Step } from '../stack/history';
import type { Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { ModArchives } from './mod-archives';
import { loadNamer, saverOf, tidyPath } from './naming';
import { fitPicture } from './pictures';

type Content = NonNullable<EntryEdit['content']>;

/** Edits that are gathered, and then take effect together as one step of Undo. A refusal leaves everything as it was. */
export class Draft {
  /** The stack as it was when the draft began. The file numbers that the methods take are those of this catalog. */
  readonly catalog: Catalog;
  /** What the user should hear once it is committed. */
  readonly notes: string[] = [];
  private readonly steps = new Map<string, Step>();
  private readonly additions = new Map<Layer, number>();
  private readonly namers = new Map<string, (path: string) => Bytes>();
  /** The folded paths that this draft gives out, with how they were spelled. */
  private readonly claimed = new Map<string, string>();
  private readonly vacated = new Set<number>();
  private readonly archives: ModArchives;
  /** The entry of the mod that each file has been copied to. */
  private readonly copies = new Map<number, number>();
  /** For the databases whose edited records go into the mod. */
  private readonly recordCopiers = new Map<Layer, (file: number, content: Bytes, className: string) => void>();

  constructor(
    private readonly workspace: Workspace,
    private readonly stack: Stack,
  ) {
    this.catalog = stack.catalog;
    this.archives = new ModArchives(stack, workspace.host);
  }

  /** The database that takes new records. */
  get database(): Layer {
    const { database } = this.archives;
    if (!database) throw invalid('none of the open archives can hold records: it needs a database');
    return database;
  }

  get takesFiles(): boolean {
    return this.archives.takesFiles;
  }

  /** A picture is converted to the file's format, under `settings`. */
  async replace(file: number, given: Content, settings?: Settings): Promise<void> {
    const layer = this.catalog.layerOf(file);
    if (layer.original.records)
      throw invalid(
        `${this.catalog.path(file)} is a record: import a .${this.stack.game.recordRules?.files.extensions.record} file to replace it`,
      );
    const picture = await fitPicture(this.workspace, this.stack, file, given, settings);
    this.notes.push(...(picture?.warnings ?? []));
    const content = picture?.bytes ?? given;
    // The game would read its loose file, and not a copy in an archive.
    const target = layer.diskPaths && !layer.isSource ? undefined : await this.archives.forCopiesFrom(layer);
    // A copy under the same name would not stand for a nameless entry, or for one of another locale.
    if (target && !(this.catalog.marks(file) & Mark.nameless) && !this.catalog.isSecondary(file)) {
      this.archives.checkWins(file, target);
      const name = layer.original.game === target.original.game ? this.catalog.rawName(file).slice() : undefined;
      return this.copy(file, target, { name: name ?? (await this.nameFor(target, this.catalog.path(file))), content });
    }
    if (!layer.takesEdits) await saverOf(layer);
    this.amend(file, { content });
  }

  /** Adds a file, or replaces the one at that path. `codePage` is that of its name, where it is not the archive's. */
  async put(typedPath: string, content: Content, codePage?: string): Promise<void> {
    const path = tidyPath(typedPath);
    const present = this.catalog.find(path);
    const layer = await this.archives.forNewFile(path).catch((error) => {
      if (present === undefined) throw error;
      return this.catalog.layerOf(present);
    });
    const name = await this.nameFor(layer, path, codePage);
    // A path in the other spelling is the same file.
    const shown = layer.mount + decodeText(name, layer.codePage);
    const existing = present ?? this.catalog.find(shown);
    this.claim(codePage ? path : shown, path);
    if (existing === undefined) this.add(layer, { name, content });
    else await this.replace(existing, content);
  }

  /** Adds a file under a name exactly as an archive had it, however odd. */
  async putVerbatim(path: string, content: Content, codePage?: string): Promise<void> {
    const layer = await this.archives.forNewFile(path);
    this.add(layer, { name: await this.nameFor(layer, path, codePage), content });
  }

  /** `was` are the record's fields now. Nothing is recorded unless `fields` differ from them. */
  async setRecord(file: number, fields: readonly Field[], was: readonly Field[]): Promise<void> {
    const strings = await this.stringsOf(this.catalog.layerOf(file));
    this.setPackedRecord(file, strings.pack(fields), strings.pack(was), firstText(fields, CLASS_KEY));
  }

  /** The strings to pack a database's records with. This has to be called before `setPackedRecord`. */
  async stringsOf(layer: Layer): Promise<StringPool> {
    const strings = await StringPool.of(layer);
    const target = await this.archives.forCopiesFrom(layer);
    if (!target || this.recordCopiers.has(layer)) return strings;
    const renumber = stringRenumberer((id) => strings.bytesOf(id), await StringPool.of(target));
    const nameOf = await loadNamer(target);
    this.recordCopiers.set(layer, (file, content, className) => {
      this.archives.checkWins(file, target);
      this.copy(file, target, { name: nameOf(this.catalog.path(file)), content: renumber(content), className });
    });
    return strings;
  }

  /** The same as `setRecord` for a packed record, with string ids from `stringsOf` its layer. */
  setPackedRecord(file: number, content: Bytes, was: Bytes, className: string): void {
    if (equalBytes(content, was)) return;
    const copyRecord = this.recordCopiers.get(this.catalog.layerOf(file));
    // A record that is renamed in its own archive is edited there too, since a copy would keep the old path.
    if (copyRecord && !this.vacated.has(file)) return copyRecord(file, content, className);
    const edit = this.editOf(file);
    const baseline = edit?.content ? edit.baseline : was;
    const isAsOnDisk = baseline !== undefined && equalBytes(content, baseline);
    this.amend(
      file,
      isAsOnDisk ? { content: undefined, className: undefined, baseline: undefined } : { content, className, baseline },
    );
  }

  /** Adds a record to `database`. */
  async addRecord(typedPath: string, fields: readonly Field[]): Promise<void> {
    const strings = await StringPool.of(this.database);
    await this.addPackedRecord(typedPath, strings.pack(fields), firstText(fields, CLASS_KEY));
  }

  /** The same with string ids from that database's `StringPool`. */
  async addPackedRecord(typedPath: string, content: Bytes, className: string): Promise<void> {
    const path = tidyPath(typedPath);
    if (this.catalog.find(path) !== undefined) throw invalid(`${path} exists already`);
    const layer = this.database;
    this.claim(path, path);
    this.add(layer, { name: await this.nameFor(layer, path), content, className });
  }

  /** Renames or moves files, all at once, so that they may trade places. */
  async rename(moves: readonly { file: number; path: string }[]): Promise<void> {
    for (const { file } of moves) this.vacated.add(file);
    for (const { file, path: typedPath } of moves) {
      const path = tidyPath(typedPath);
      const layer = this.catalog.layerOf(file);
      if (path === this.catalog.path(file)) continue;
      if (this.catalog.marks(file) & Mark.protected)
        throw invalid(`${this.catalog.path(file)} is protected under its name, so it cannot be renamed`);
      if (!foldPath(path).startsWith(foldPath(layer.mount)))
        throw invalid(`${path} is outside ${layer.mount}, which is all that ${layer.name} holds`);
      const name = await this.nameFor(layer, path);
      const shown = layer.mount + decodeText(name, layer.codePage);
      const existing = this.catalog.find(shown);
      if (existing !== undefined && !this.vacated.has(existing)) throw invalid(`${path} exists already`);
      this.claim(`${shown} ${this.catalog.variant(file)}`, path);
      const entry = this.catalog.entryOf(file);
      const { entries } = layer.original;
      const isAsOnDisk = entry < entries.count && equalBytes(name, byteStringAt(entries.names, entry));
      this.amend(file, { name: isAsOnDisk ? undefined : name });
    }
  }

  async remove(file: number): Promise<void> {
    const layer = this.catalog.layerOf(file);
    await saverOf(layer);
    const entry = this.catalog.entryOf(file);
    this.set(layer, entry, entry < layer.original.entries.count ? { removed: true } : undefined);
  }

  /** Makes an entry, shown or removed, as it is on disk. */
  revert(layer: Layer, entry: number): void {
    this.set(layer, entry, undefined);
  }

  /** Returns how many entries it changed. */
  commit(label: string): number {
    if (this.stack.catalog !== this.catalog) throw invalid('the archives changed in the meantime. Try again');
    const steps = [...this.steps.values()].filter(({ before, after }) => before !== after);
    for (const [layer, count] of this.additions) layer.edits.addedCount += count;
    this.archives.commit((layer) => this.additions.has(layer));
    if (steps.length > 0) this.workspace.history.perform({ label, steps });
    return steps.length;
  }

  private async nameFor(layer: Layer, path: string, codePage = layer.codePage): Promise<Bytes> {
    const key = `${layer.id} ${codePage}`;
    const namer = this.namers.get(key) ?? (await loadNamer(layer, codePage));
    this.namers.set(key, namer);
    return namer(path);
  }

  private claim(key: string, path: string): void {
    const existing = this.claimed.get(foldPath(key));
    if (existing !== undefined)
      throw invalid(`${path} and ${existing} would be the same name in the archive, which ignores case`);
    this.claimed.set(foldPath(key), path);
  }

  private copy(file: number, target: Layer, edit: EntryEdit): void {
    const earlier = this.copies.get(file);
    if (earlier === undefined) this.copies.set(file, this.add(target, edit));
    else this.set(target, earlier, edit);
    const encoding = this.catalog.layerOf(file).chosenEncodings.get(this.catalog.entryOf(file));
    if (encoding) target.chosenEncodings.set(this.copies.get(file) as number, encoding);
  }

  /** Returns the new entry. */
  private add(layer: Layer, edit: EntryEdit): number {
    const added = this.additions.get(layer) ?? 0;
    this.additions.set(layer, added + 1);
    const entry = layer.original.entries.count + layer.edits.addedCount + added;
    this.set(layer, entry, edit);
    return entry;
  }

  private editOf(file: number): EntryEdit | undefined {
    const [layer, entry] = [this.catalog.layerOf(file), this.catalog.entryOf(file)];
    const step = this.steps.get(`${layer.id} ${entry}`);
    return step ? step.after : layer.edits.byEntry.get(entry);
  }

  private amend(file: number, changes: EntryEdit): void {
    const edit = { ...this.editOf(file), ...changes };
    this.set(this.catalog.layerOf(file), this.catalog.entryOf(file), edit.name || edit.content ? edit : undefined);
  }

  private set(layer: Layer, entry: number, after: EntryEdit | undefined): void {
    this.steps.set(`${layer.id} ${entry}`, { layer, entry, before: layer.edits.byEntry.get(entry), after });
  }
}
