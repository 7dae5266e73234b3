import type { Bytes } from '../../bytes/arrays';
import { invalid } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import { withReadAhead } from '../../bytes/source';
import { createHasher, loadChecksums } from '../../codecs/checksums';
import { Mark } from '../../model/entries';
import type { EntryToSave, SaveRequest, SourceArchive } from '../../model/saving';
import { plural } from '../../model/wording';
import { type OpenedEntry, openItem, openOrigin } from '../bulk/open-item';
import type { Host } from '../host';
import type { SavableKind } from '../open/varieties';
import type { Layer } from '../stack/layer';
import type { FileToSave, SaveContents } from './contents';

const MAX_READ_WHOLE = 8 * MiB;
const UNCHECKED = { thorough: false, warn: (): void => {} };

export interface MemberRequest extends SaveRequest {
  entries: readonly MemberToSave[];
}

/** Turns what the user chose into what a format's saver takes. The notes say what that kind of archive cannot hold. */
export function orderFor(
  contents: SaveContents,
  { format, variety }: SavableKind,
  encrypt: boolean,
  host: Host,
): { order: MemberRequest; notes: string[] } {
  const notes: string[] = [];
  const keepOnly = (
    members: FileToSave[],
    fits: (member: FileToSave) => boolean,
    reason: (count: number) => string,
  ): FileToSave[] => {
    const kept = members.filter(fits);
    if (kept.length < members.length) notes.push(reason(members.length - kept.length));
    return kept;
  };
  const layerOf = ({ catalog, file }: FileToSave): Layer => catalog.layerOf(file);
  const advice = variety.deletesWith ? `. To delete files with a patch, save it as ${variety.deletesWith}` : '';
  const holdsRecords = variety.holds === 'records';
  let members = keepOnly(
    contents.members,
    (member) => (layerOf(member).original.records !== undefined) === holdsRecords,
    (count) =>
      `${plural(count, holdsRecords ? 'file' : 'record')} left out, since this kind of archive holds only ${variety.holds}`,
  );
  members = keepOnly(
    members,
    ({ catalog, file, isDeleted }) => variety.holdsDeletions || !(isDeleted || catalog.marks(file) & Mark.deletion),
    (count) => `${plural(count, 'deletion')} left out, since this kind of archive cannot hold any${advice}`,
  );
  if (members.length === 0 && notes.length > 0) throw invalid(`nothing is left to save: ${notes.join('; ')}`);

  const sourceArchives = new Map<Layer, SourceArchive>();
  const sourceArchiveOf = (layer: Layer): SourceArchive => {
    const sourceArchive = sourceArchives.get(layer) ?? {
      format: layer.decoder.id,
      archive: layer.original,
      source: withReadAhead(openOrigin(layer.unedited().origin, layer.decoder, host)),
    };
    sourceArchives.set(layer, sourceArchive);
    return sourceArchive;
  };
  // Archives that appear under different folders can share one file only with those folders in their names.
  const hasOneMount = new Set(members.map((member) => layerOf(member).mount)).size <= 1;
  const entries = members.map((member) => {
    const layer = layerOf(member);
    return new MemberToSave(
      member,
      sourceArchiveOf(layer),
      hasOneMount && layer.original.game === variety.game,
      hasOneMount,
      host,
    );
  });
  const base = contents.base?.decoder.id === format ? sourceArchiveOf(contents.base) : undefined;
  return { order: { variety: variety.id, base, entries, encrypt }, notes };
}

/** Its properties are computed on demand, because a large archive has hundreds of thousands of entries. */
export class MemberToSave implements EntryToSave {
  /** The CRC-32 of the content, once it has been read whole. It spares the check a second reading. */
  private sum?: string;
  private decodedPath?: string;

  constructor(
    private readonly member: FileToSave,
    private readonly sourceArchive: SourceArchive,
    private readonly keepsName: boolean,
    private readonly dropsMount: boolean,
    private readonly host: Host,
  ) {}

  private get layer(): Layer {
    return this.member.catalog.layerOf(this.member.file);
  }

  private get entry(): number {
    return this.member.catalog.entryOf(this.member.file);
  }

  get path(): string {
    this.decodedPath ??= this.member.catalog
      .path(this.member.file)
      .slice(this.dropsMount ? this.layer.mount.length : 0);
    return this.decodedPath;
  }

  get name(): EntryToSave['name'] {
    return this.keepsName ? this.member.catalog.rawName(this.member.file) : undefined;
  }

  get marks(): number {
    const { catalog, file, isDeleted } = this.member;
    if (isDeleted) return Mark.deletion | (catalog.marks(file) & Mark.nameless);
    return catalog.marks(file) & ~(catalog.isPatched(file) ? Mark.patch : 0);
  }

  get size(): number {
    return this.member.isDeleted ? 0 : this.member.catalog.size(this.member.file);
  }

  get from(): EntryToSave['from'] {
    const { sourceArchive, entry, member } = this;
    if (entry >= sourceArchive.archive.entries.count) return undefined;
    const edit = this.layer.edits.byEntry.get(entry);
    const isIntact = !edit?.content && !member.isDeleted && !member.catalog.isPatched(member.file);
    return { sourceArchive, entry, isIntact, isRenamed: edit?.name !== undefined };
  }

  get strings(): EntryToSave['strings'] {
    return this.layer.archive.records?.strings;
  }

  async *stream(): AsyncGenerator<Bytes> {
    if (this.size >= 0 && this.size <= MAX_READ_WHOLE) return yield await this.read();
    const hasher = await createHasher('CRC-32');
    for await (const chunk of (await this.open()).stream()) {
      hasher.update(chunk);
      yield chunk;
    }
    this.sum = hasher.digest();
  }

  async read(): Promise<Bytes> {
    const content = await (await this.open()).read();
    this.sum = (await loadChecksums()).hex('CRC-32', content);
    return content;
  }

  /** The CRC-32 of the content, or nothing if it cannot be read. */
  async findSum(): Promise<string | undefined> {
    try {
      if (this.sum === undefined) for await (const _chunk of this.stream());
    } catch {
      return undefined;
    }
    return this.sum;
  }

  private open(): Promise<OpenedEntry> {
    const { catalog, file } = this.member;
    return openItem(this.layer.origin, catalog.item(file), this.host, UNCHECKED, this.sourceArchive.source);
  }
}
