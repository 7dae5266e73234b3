import { foldPath } from '../../model/paths';
import { type Catalog, perCatalog } from '../stack/catalog';

/** Marks the files whose path contains a text, in any of its spellings. */
type FindPart = (text: string) => Promise<Uint8Array>;

const SOFT_HYPHEN = '\xad';
const WESTERN_LETTER = /[\xa1-\xff]/;
/** Each piece of the text takes one pass over all paths. */
const MAX_PIECES = 12;
/** The ASCII end of a file's name, which is the same in every spelling. */
const NAME_END = /[\w-]*\.[a-z\d]+(?![\w/])/gi;
const NAME_CHARACTER = /[\p{L}\p{N}_.-]/u;

const straighten = (text: string): string => text.replace(/[‘’ʼ]/g, "'");
const withoutSoftHyphens = (text: string): string => text.replaceAll(SOFT_HYPHEN, '');
const shownIn = ({ files }: Catalog, marks: Uint8Array): number[] => Array.from(files.filter((file) => marks[file]));

/** For a text that no path contains: the files that it names as an error message would, or that have all of its words. */
export async function matchLoosely(catalog: Catalog, typed: string, findPart: FindPart): Promise<number[]> {
  const text = typed.normalize('NFC').replace(/[\\/]+/g, '/');
  const bare = text.replace(/^["'`“‘]+|["'`”’]+$/g, '').replace(/^\.?\//, '');
  const ways = [
    async (): Promise<number[]> => (bare && bare !== typed ? shownIn(catalog, await findPart(bare)) : []),
    async (): Promise<number[]> => matchHyphenated(catalog, bare),
    (): Promise<number[]> => matchMentioned(catalog, text, findPart),
    (): Promise<number[]> => matchBelowDrive(catalog, bare, findPart),
    (): Promise<number[]> => matchWords(catalog, bare, findPart),
  ];
  for (const way of ways) {
    const files = await way();
    if (files.length > 0) return files;
  }
  return [];
}

/** The files whose Western spelling has soft hyphens, with that spelling as it is copied from a screen. */
const hyphenatedIn = perCatalog((catalog): Map<number, string> => {
  const byte = SOFT_HYPHEN.charCodeAt(0);
  const files = Array.from(catalog.files.filter((file) => catalog.rawName(file).includes(byte)));
  const paths = catalog.paths(files, 'western');
  return new Map(files.map((file, index) => [file, foldPath(withoutSoftHyphens(paths[index]))]));
});

function matchHyphenated(catalog: Catalog, text: string): number[] {
  if (!WESTERN_LETTER.test(text)) return [];
  const wanted = foldPath(withoutSoftHyphens(text));
  return [...hyphenatedIn(catalog)].flatMap(([file, path]) => (path.includes(wanted) ? file : []));
}

/** The files whose path stands in the text. A game may put its own folder before it, or leave the first folders out. */
async function matchMentioned(catalog: Catalog, text: string, findPart: FindPart): Promise<number[]> {
  let found = new Set<number>();
  let longest = 1;
  for (const { 0: end, index } of [...text.matchAll(NAME_END)].slice(0, MAX_PIECES)) {
    const upToEnd = text.slice(0, index + end.length);
    const files = shownIn(catalog, await findPart(end));
    const paths = catalog.paths(files, WESTERN_LETTER.test(upToEnd) ? 'western' : 'korean');
    const wanted = comparable(upToEnd);
    files.forEach((file, at) => {
      const length = mentionedNames(wanted, comparable(paths[at]));
      if (length > longest) [found, longest] = [new Set(), length];
      if (length === longest) found.add(file);
    });
  }
  return [...found];
}

const comparable = (text: string): string => foldPath(straighten(withoutSoftHyphens(text)));

/** How many of the last names of `path` the text ends in, or 0 if it ends in another path. */
function mentionedNames(text: string, path: string): number {
  const names = path.split('/');
  for (let count = names.length; count > 0; count--) {
    const tail = names.slice(-count).join('/');
    if (!text.endsWith(tail)) continue;
    const before = text.charAt(text.length - tail.length - 1);
    return NAME_CHARACTER.test(before) || (before === '/' && count < names.length) ? 0 : count;
  }
  return 0;
}

/** For a folder, or the start of a name, after the folder that the game is installed in. */
async function matchBelowDrive(catalog: Catalog, text: string, findPart: FindPart): Promise<number[]> {
  if (!/^[a-z]:\//i.test(text)) return [];
  const names = text.split('/').slice(0, MAX_PIECES);
  for (let start = 1; start < names.length - 1; start++) {
    const top = foldPath(`${names[start]}/`);
    const marks = await findPart(text.slice(names.slice(0, start).join('/').length + 1));
    const files = shownIn(catalog, marks).filter((file) => catalog.foldedPath(file).startsWith(top));
    if (files.length > 0) return files;
  }
  return [];
}

/** Each word may be in the path or in the label, in any order. */
async function matchWords(catalog: Catalog, text: string, findPart: FindPart): Promise<number[]> {
  const words = straighten(text).toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length > MAX_PIECES || (words.length < 2 && !words[0]?.includes("'"))) return [];
  let files = Array.from(catalog.files);
  for (const word of words) {
    const marks = await findPart(word);
    const hasLabel = (file: number): boolean =>
      straighten(catalog.labels?.get(file) ?? '')
        .toLowerCase()
        .includes(word);
    files = files.filter((file) => marks[file] || hasLabel(file));
  }
  return files;
}
