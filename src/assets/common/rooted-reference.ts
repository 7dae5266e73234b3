import type { Reference } from '../../model/asset';
import { baseName } from '../../model/paths';

/**
 * A file that is named from the top of a game's folder, under any of `spellings`. Extracted files may lie at any depth,
 * so each folder above the file at `from` is tried as the top too, and last the bare name.
 */
export function rootedReference(spellings: readonly string[], role: string, from: string): Reference {
  const paths = spellings.map((path) => path.replaceAll('\\', '/'));
  const tops = Array.from(from.matchAll(/\//g), ({ index }) => from.slice(0, index + 1)).reverse();
  const all = [...paths, ...tops.flatMap((top) => paths.map((path) => top + path)), ...paths.map(baseName)];
  return { path: spellings[0], role, fallbacks: [...new Set(all)].slice(1) };
}
