import { inTurns, type Job } from '../../model/job';
import type { Catalog } from '../stack/catalog';
import { type FileKind, fileKindOf } from '../tree/file-kind';

const DOT = 0x2e;
const LONGEST_EXTENSION = 10;
/** Junk names can make up any number of extensions. The rest count as having none. */
const MAX_EXTENSIONS = 1000;

export interface Tally {
  name: string;
  count: number;
  size: number;
}

export interface KindTally extends Tally {
  name: FileKind;
  /** The commonest first. Files without an extension have the name "". */
  extensions: Tally[];
}

/** What some files are, going by their names and the archives' directories. Nothing is unpacked. */
export interface Contents {
  /** The commonest first. */
  kinds: KindTally[];
  /** Of the records of databases, the commonest first. */
  classes: Tally[];
}

/** In lower case. It is read from the stored name, since decoding 250,000 names would take several times as long. */
function extensionOfFile(catalog: Catalog, file: number): string {
  const name = catalog.rawName(file);
  let extension = '';
  for (let at = name.length - 1; at >= 0 && extension.length <= LONGEST_EXTENSION; at--) {
    if (name[at] === DOT) return extension.toLowerCase();
    extension = String.fromCharCode(name[at]) + extension;
  }
  return '';
}

const commonestFirst = <Counted extends Tally>(tallies: Iterable<Counted>): Counted[] =>
  [...tallies].sort((a, b) => b.count - a.count || b.size - a.size);

function add(tallies: Map<string, Tally>, name: string, size: number): void {
  const tally = tallies.get(name) ?? { name, count: 0, size: 0 };
  if (tally.count++ === 0) tallies.set(name, tally);
  tally.size += size;
}

export async function contentsOf(catalog: Catalog, files: ArrayLike<number>, job: Job): Promise<Contents> {
  const [extensions, classes] = [new Map<string, Tally>(), new Map<string, Tally>()];
  await inTurns(files, job, (file) => {
    const size = Math.max(0, catalog.size(file));
    const own = extensionOfFile(catalog, file);
    const isCounted = extensions.has(own) || (extensions.size < MAX_EXTENSIONS && /^\w+$/.test(own));
    add(extensions, isCounted ? own : '', size);
    const { records } = catalog.layerOf(file).archive;
    const className = records?.classNames[records.classes[catalog.entryOf(file)]];
    if (className) add(classes, className, size);
  });
  const kinds = new Map<FileKind, KindTally>();
  for (const extension of commonestFirst(extensions.values())) {
    const name = fileKindOf(`.${extension.name}`);
    const kind = kinds.get(name) ?? { name, count: 0, size: 0, extensions: [] };
    kind.count += extension.count;
    kind.size += extension.size;
    kind.extensions.push(extension);
    kinds.set(name, kind);
  }
  return { kinds: commonestFirst(kinds.values()), classes: commonestFirst(classes.values()) };
}
