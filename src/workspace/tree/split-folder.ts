import { foldPath } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';
import { decodeName } from '../stack/path-list';

const SLASH = 0x2f;
const BACKSLASH = 0x5c;

export interface Group {
  name: string;
  files: Uint32Array;
  size: number;
}

/** For each file, how many bytes of its name the folders that have been split account for. */
const cursorsOf = perCatalog((catalog) => new Uint32Array(catalog.count));

/** The groups that one split finds. Number 0 is the folder's own files. */
class Groups {
  readonly names = [''];
  readonly counts = [0];
  readonly sizes = [0];
  private readonly byKey = new Map<string, number>();

  numberOf(name: string): number {
    const key = foldPath(name);
    if (!this.byKey.has(key)) {
      this.byKey.set(key, this.names.push(name) - 1);
      this.counts.push(0);
      this.sizes.push(0);
    }
    return this.byKey.get(key) as number;
  }
}

/**
 * Sorts a folder's files, given in ascending order, into its own and those of each folder in it.
 * It works on the raw names and decodes each folder's name once, since it stands between a drop and the first rows.
 * Each folder must be split at most once, and after its parent.
 */
export function splitFolder(catalog: Catalog, files: Uint32Array, depth: number): { own: Group; folders: Group[] } {
  const groups = new Groups();
  const numbers = new Uint32Array(files.length);
  for (let index = 0; index < files.length;) index = splitLayer(catalog, files, index, depth, groups, numbers);

  const gathered = new Uint32Array(files.length);
  const ends = new Uint32Array(groups.counts.length);
  for (let number = 1; number < ends.length; number++) ends[number] = ends[number - 1] + groups.counts[number - 1];
  for (let index = 0; index < files.length; index++) gathered[ends[numbers[index]]++] = files[index];

  const [own, ...folders] = groups.names.map((name, number) => ({
    name,
    files: gathered.subarray(ends[number] - groups.counts[number], ends[number]),
    size: groups.sizes[number],
  }));
  return { own, folders };
}

/** Numbers the files of one layer, from `first` on. Returns the index after its last. */
function splitLayer(
  catalog: Catalog,
  files: Uint32Array,
  first: number,
  depth: number,
  groups: Groups,
  numbers: Uint32Array,
): number {
  const layer = catalog.layerIndexOf(files[first]);
  const paths = catalog.pathsOfLayer(layer);
  const { names, codePage } = paths.bytes;
  const { bytes, starts, lengths } = names;
  const { sizes } = catalog.layers[layer].archive.entries;
  const [base, limit] = [catalog.bases[layer], catalog.bases[layer + 1]];
  const cursors = cursorsOf(catalog);
  const mounted = paths.mount.split('/').slice(0, -1).at(depth);
  const mountedNumber = mounted === undefined ? 0 : groups.numberOf(mounted);
  /** Where a name of each hash was last seen, and its group. */
  const seen = new Map<number, { start: number; length: number; number: number }>();

  let index = first;
  for (; index < files.length && files[index] < limit; index++) {
    const entry = files[index] - base;
    let number = mountedNumber;
    if (number === 0) {
      const start = starts[entry] + cursors[files[index]];
      const end = starts[entry] + lengths[entry];
      let at = start;
      let hash = 0;
      for (; at < end && bytes[at] !== BACKSLASH && bytes[at] !== SLASH; at++)
        hash = (Math.imul(hash, 31) + bytes[at]) & 0x3fffffff;
      if (at < end) {
        const length = at - start;
        let known = seen.get(hash);
        let same = 0;
        if (known?.length === length) while (same < length && bytes[known.start + same] === bytes[start + same]) same++;
        if (known?.length !== length || same < length) {
          known = { start, length, number: groups.numberOf(decodeName(bytes.subarray(start, at), codePage)) };
          seen.set(hash, known);
        }
        number = known.number;
        cursors[files[index]] += length + 1;
      }
    }
    numbers[index] = number;
    groups.counts[number]++;
    if (sizes[entry] > 0) groups.sizes[number] += sizes[entry];
  }
  return index;
}
