import { LOOSE_GAME } from '../../archives/loose';
import type { ByteStrings } from '../../bytes/byte-strings';
import type { Failure } from '../../bytes/errors';
import type { SourceSpec } from '../../bytes/source';
import type { Archive } from '../../model/archive';
import type { EntryDecoder, Secret } from '../../model/format';
import type { FoundArchive } from '../../model/game';
import { baseName } from '../../model/paths';
import { resident } from '../service';
import type { EntryEdit } from './entry-edit';
import type { Origin } from './item';
import { LayerEdits } from './layer-edits';
import { PathList } from './path-list';

/** A file as a front hands it over. `path` has folders only when it came as part of a folder. */
export interface Input {
  path: string;
  source: SourceSpec;
  /** The names of the archives that it lies in, the outermost first. */
  inside?: string[];
  /** Set to search the file for intact entries where its directory is lost. */
  scan?: boolean;
  /** The id of the sample that it is part of. */
  sample?: string;
}

/** A file has more or fewer folders before its name, depending on what it was dropped with. */
export const mayBeSamePath = (a: string, b: string): boolean => `/${a}`.endsWith(`/${b}`) || b.endsWith(`/${a}`);

/** An archive that could not be opened. The failure's message does not repeat the path. */
export interface Unopened {
  input: Input;
  failure: Failure;
}

/** An open archive as a member of a stack. */
export class Layer implements FoundArchive {
  /** Random, so that it needs no counter and a worker that replaces another does not repeat it. */
  readonly id = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  readonly edits = new LayerEdits();
  enabled = true;
  /** Why its game's rule has switched it off. */
  offReason?: string;
  /** The part of the game that it belongs to. */
  group?: string;
  /** What tells it from the other archives of its name in its stack. */
  qualifier?: string;
  /** The folder that its entries appear under. */
  mount = '';
  /** The code page that its names are shown in. */
  codePage: string;
  /** The code page that the user has chosen for its names and for the text in its files. */
  chosenCodePage?: string;
  /** The encodings that the user has chosen for single files, by entry. */
  readonly chosenEncodings = new Map<number, string>();
  /** What it has been unlocked with. */
  secret?: Secret;
  /** For an archive that was started here: what it is to be saved as. */
  variety?: string;
  /** For an archive that was started here as a part of a mod: the mod's name. */
  mod?: string;
  /** Set for a folder of sources, which a build turns into an archive. */
  isSource = false;
  /** For a folder that a game reads beside its archives: each entry's path from the game's folder, as it is on disk. */
  diskPaths?: readonly string[];
  /** Its edits as they were last saved. */
  savedEdits?: ReadonlyMap<number, EntryEdit>;
  /** Set for a lone file that was dropped to be used on the entries of its stack. */
  isCompanion = false;
  private decoded?: { names: ByteStrings; variety: string; paths: PathList };

  constructor(
    public input: Input,
    readonly decoder: EntryDecoder,
    /** As it is on disk. */
    public original: Archive,
  ) {
    this.codePage = original.codePage;
  }

  /** With the edits. */
  get archive(): Archive {
    return this.edits.applyTo(this.original, this.decoder);
  }

  /** A layer of no stack that shows this one without its edits. */
  unedited(): Layer {
    return Object.assign(new Layer(this.input, this.decoder, this.original), {
      mount: this.mount,
      codePage: this.codePage,
      chosenCodePage: this.chosenCodePage,
    });
  }

  chooseCodePage(codePage: string): void {
    this.codePage = codePage;
    this.chosenCodePage = codePage;
  }

  /** How many entries have been edited, or changed back, since the last save. */
  get unsavedCount(): number {
    const { edits, savedEdits } = this;
    if (!savedEdits) return edits.count;
    return [...new Set([...edits.byEntry.keys(), ...savedEdits.keys()])].filter((entry) => !this.isSaved(entry)).length;
  }

  /** Whether its files can be replaced. Only an archive also takes new files, renames and deletions. */
  get takesEdits(): boolean {
    return this.decoder.loadSaver !== undefined || this.diskPaths !== undefined;
  }

  isSaved(entry: number): boolean {
    return this.savedEdits?.get(entry) === this.edits.byEntry.get(entry);
  }

  /** The bytes that it takes on disk. For loose files, `input` is only the first of them. */
  get size(): number {
    const { original, input } = this;
    const isLoose = original.game === LOOSE_GAME && original.entries.count > 0;
    return isLoose ? original.entries.sizes.reduce((sum, size) => sum + size, 0) : input.source.size;
  }

  get path(): string {
    return this.input.path;
  }

  get name(): string {
    return baseName(this.path);
  }

  /** Its name for people, which no other layer of its stack has. */
  get label(): string {
    return this.qualifier ? `${this.name} (${this.qualifier})` : this.name;
  }

  get origin(): Origin {
    const { spilled, shared } = this.archive;
    return { decoder: this.decoder.id, source: spilled ?? this.input.source, shared: resident(shared) };
  }

  /** `names` as shown. The last result is kept, so rearranging a stack decodes nothing again. */
  decode(names: ByteStrings): PathList {
    const variety = `${this.codePage} ${this.mount}`;
    if (this.decoded?.names !== names || this.decoded.variety !== variety) {
      const earlier = this.decoded?.variety === variety ? this.decoded.paths : undefined;
      const paths = earlier?.changedTo(names) ?? new PathList(names, this.codePage, this.mount);
      this.decoded = { names, variety, paths };
    }
    return this.decoded.paths;
  }
}
