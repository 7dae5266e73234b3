import { packByteStrings } from '../../bytes/byte-strings';
import { nameKey } from '../../workspace/edits/combine';
import type { Host } from '../../workspace/host';
import type { EntryEdit } from '../../workspace/stack/entry-edit';
import type { Layer } from '../../workspace/stack/layer';
import { deleteSet, openDatabase, type StoredFile, type StoredSave, type StoredSet } from './database';
import { digestOfLayer } from './identity';
import { lockSet, type Unlock } from './locks';
import { type EditRow, type Edits, encodePage, ownNameOf, splitIntoPages } from './pages';

const newId = (): string => `${Date.now()} ${Math.random()}`;

/** Keeps one stored set equal to the edits of one open archive. */
export class SetWriter {
  id = newId();
  /** The edits as they are in a file that is known to be on disk. */
  savedEdits?: Edits;
  /** Why storage refused an edit. It is not offered again unasked, since that may take long. */
  refusals = new WeakMap<EntryEdit, unknown>();
  private readonly writer = newId();
  private unlock?: Unlock;
  /** What storage holds, by page and by entry. */
  private readonly pages = new Map<number, Edits>();
  private readonly stored: Edits = new Map();
  private nextPage = 0;
  private saves: { file: StoredFile; save: StoredSave }[] = [];
  private storedSaveCount = 0;
  private readonly serials = new WeakMap<EntryEdit, number>();

  constructor(
    private readonly layer: Layer,
    private readonly host: Host,
  ) {}

  /** Goes on with a set that has just been read, which spares writing it again and the room for a copy. */
  async adopt(set: StoredSet, pages: Map<number, EditRow[]>, saves: StoredSave[], unlock: Unlock): Promise<void> {
    await (await openDatabase()).put('sets', { ...set, writer: this.writer });
    this.close();
    this.forgetStored();
    this.id = set.id;
    this.unlock = unlock;
    this.savedEdits = undefined;
    this.saves = saves.map((save, index) => ({ file: set.savedFiles[index], save }));
    this.storedSaveCount = saves.length;
    for (const [number, rows] of pages) {
      this.pages.set(number, new Map(rows.map(({ entry, edit }) => [entry, edit])));
      this.nextPage = number + 1;
      for (const { entry, edit, serial } of rows) {
        this.stored.set(entry, edit);
        this.serials.set(edit, serial);
      }
    }
  }

  addSave(file: StoredFile, edits: Edits): void {
    const { original } = this.layer;
    const rows = Array.from(edits, ([entry, edit]) => {
      const ownName = ownNameOf(original, entry)?.slice();
      const name = edit.removed ? undefined : (edit.name ?? ownName);
      const key = name && nameKey(original, name, entry);
      return { entry, serial: this.serialOf(edit), key, ownName, hasContent: edit.content !== undefined };
    });
    this.saves.push({ file, save: { rows, ownStrings: original.records?.strings } });
  }

  /** Returns the entries whose edits storage refused. */
  async write(): Promise<Edits> {
    const { byEntry } = this.layer.edits;
    const { savedEdits, stored } = this;
    const isSaved =
      savedEdits?.size === byEntry.size && [...byEntry].every(([entry, edit]) => savedEdits.get(entry) === edit);
    const wanted: Edits = new Map(isSaved ? [] : byEntry);
    if (this.pages.size > 0 && !(await this.isStillOurs())) {
      this.close();
      this.forgetStored();
      this.id = newId();
    }
    if (wanted.size === 0) {
      if (this.pages.size > 0) await deleteSet(this.id);
      this.forgetStored();
      return wanted;
    }

    this.unlock ??= await lockSet(this.id);
    const set = await this.describe();
    const missing = (): [number, EntryEdit][] => [...wanted].filter(([entry, edit]) => stored.get(entry) !== edit);
    // The earlier form of an edit is deleted only after its new form has been stored.
    for (const page of splitIntoPages(missing().filter(([, edit]) => !this.refusals.has(edit)))) {
      const number = this.nextPage++;
      await this.writePage(set, number, page).catch(async (error) => {
        for (const edit of page.values()) this.refusals.set(edit, error);
        // In a private window, Chromium counts a refused value against the quota until the next deletion.
        await (await openDatabase()).delete('pages', [this.id, number]);
      });
    }
    for (const [number, page] of this.pages) {
      const current = [...page].filter(([entry, edit]) => wanted.has(entry) && stored.get(entry) === edit);
      if (current.length < page.size) await this.writePage(set, number, new Map(current));
    }
    if (this.pages.size > 0 && this.storedSaveCount < this.saves.length) await this.writeSaves(set);
    return new Map(missing());
  }

  /** Releases the set, so that any tab can restore it. */
  close(): void {
    this.unlock?.();
    this.unlock = undefined;
  }

  private readonly serialOf = (edit: EntryEdit): number => {
    const serial = this.serials.get(edit) ?? Math.random();
    this.serials.set(edit, serial);
    return serial;
  };

  private forgetStored(): void {
    this.pages.clear();
    this.stored.clear();
    this.storedSaveCount = 0;
  }

  /** The user may have cleared the site's data. */
  private async isStillOurs(): Promise<boolean> {
    const set = await (await openDatabase()).get('sets', this.id);
    return set !== undefined && 'writer' in set && set.writer === this.writer;
  }

  private async describe(): Promise<StoredSet> {
    const { variety, input, edits, mod } = this.layer;
    const name = mod ? input.path : this.layer.name;
    return {
      id: this.id,
      writer: this.writer,
      archive: { name, variety, size: input.source.size, digest: await digestOfLayer(this.layer, this.host) },
      savedFiles: this.saves.slice(0, this.storedSaveCount).map(({ file }) => file),
      count: this.stored.size,
      changedAt: Date.now(),
      addedCount: edits.addedCount,
      addedStrings: packByteStrings(edits.addedStrings.length, (index) => edits.addedStrings[index]),
    };
  }

  /** One transaction, so that a set's count is true whenever the page is closed. */
  private async writePage(set: StoredSet, number: number, page: Edits): Promise<void> {
    const { stored, id } = this;
    const dropped = [...(this.pages.get(number) ?? [])].filter(
      ([entry, edit]) => !page.has(entry) && stored.get(entry) === edit,
    );
    const count = stored.size - dropped.length + [...page.keys()].filter((entry) => !stored.has(entry)).length;
    const value = page.size > 0 ? encodePage(page, this.layer.original, this.serialOf) : undefined;
    const transaction = (await openDatabase()).transaction(['sets', 'pages'], 'readwrite');
    const sets = transaction.objectStore('sets');
    const pages = transaction.objectStore('pages');
    await Promise.all([
      transaction.done,
      value ? pages.put(value, [id, number]) : pages.delete([id, number]),
      count > 0 ? sets.put({ ...set, count }) : sets.delete(id),
    ]);
    for (const [entry] of dropped) stored.delete(entry);
    for (const [entry, edit] of page) stored.set(entry, edit);
    if (value) this.pages.set(number, page);
    else this.pages.delete(number);
  }

  private async writeSaves(set: StoredSet): Promise<void> {
    const { storedSaveCount: first, id } = this;
    const saves = [...this.saves];
    const savedFiles = saves.map(({ file }) => file);
    const transaction = (await openDatabase()).transaction(['sets', 'saves'], 'readwrite');
    await Promise.all([
      transaction.done,
      ...saves.slice(first).map(({ save }, index) => transaction.objectStore('saves').put(save, [id, first + index])),
      transaction.objectStore('sets').put({ ...set, count: this.stored.size, savedFiles }),
    ]);
    this.storedSaveCount = saves.length;
  }
}
