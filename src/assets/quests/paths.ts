import { type Bytes, viewOf } from '../../bytes/arrays';
import { decodeText } from '../../codecs/text';
import type { Decoded, Reference } from '../../model/asset';
import type { Table } from '../../model/shapes/table';
import { RESOURCE_CODE_PAGE, resourceReferences } from '../common/resources';

const EXTENSIONS = /\.(?:dbr|qst|cnv|wav|ogg|mp3|lua|tex|msh|anm|pfx)/gi;
const MAX_PATH_LENGTH = 260;
const FIRST_PRINTABLE = 0x20;

/** A path ends in a known extension, and its length stands before it. */
function findPaths(bytes: Bytes): { offset: number; path: string }[] {
  // This code page has one character for each byte.
  const text = decodeText(bytes, RESOURCE_CODE_PAGE);
  const view = viewOf(bytes);
  return [...text.matchAll(EXTENSIONS)].flatMap(({ index, 0: extension }) => {
    const end = index + extension.length;
    for (
      let start = index - 1;
      start >= 4 && end - start <= MAX_PATH_LENGTH && bytes[start] >= FIRST_PRINTABLE;
      start--
    )
      if (view.getUint32(start - 4, true) === end - start) return { offset: start, path: text.slice(start, end) };
    return [];
  });
}

export function decodePaths(bytes: Bytes): Decoded<Table> {
  const found = findPaths(bytes);
  const columns: Table['columns'] = [
    { name: 'path', type: 'text', cells: found.map(({ path }) => path) },
    { name: 'offset', type: 'number', cells: found.map(({ offset }) => offset) },
  ];
  return { shape: { rowCount: found.length, columns }, warnings: ['only the paths that this file names are read'] };
}

export const referencesIn = (bytes: Bytes, from: string): Reference[] =>
  resourceReferences(
    findPaths(bytes).map(({ path }) => path),
    from,
  );
