import { formatNamedBy } from '../../archives';
import type { SourceSpec } from '../../bytes/source';
import type { Input } from '../stack/layer';

/** `NAME.0` for any part of a split archive. Other paths stay as they are. */
export const firstPartOf = (path: string): string => path.replace(/\.\d+$/, '.0');

/**
 * An archive that is split over `NAME.0`, `NAME.1` and so on, as one source. `find` gives the file at a path.
 * Only a full part has a successor, so numbered copies stay apart.
 */
export function withLaterParts({ path, source }: Input, find: (path: string) => SourceSpec | undefined): SourceSpec {
  const partSize = path.endsWith('.0') ? formatNamedBy(path)?.partSize : undefined;
  const parts = [source];
  while (parts[parts.length - 1].size === partSize) {
    const next = find(`${path.slice(0, -1)}${parts.length}`);
    if (!next) break;
    parts.push(next);
  }
  return parts.length === 1 ? source : { parts, size: parts.reduce((sum, { size }) => sum + size, 0) };
}

/** The inputs with each split archive in the place of its first part. */
export function joinParts(inputs: readonly Input[]): Input[] {
  const byPath = new Map(inputs.map((input) => [input.path, input]));
  const laterParts = new Set<Input | undefined>();
  const take = (path: string): SourceSpec | undefined => {
    laterParts.add(byPath.get(path));
    return byPath.get(path)?.source;
  };
  const wholes = inputs.map((input) => ({ ...input, source: withLaterParts(input, take) }));
  return wholes.filter((_, index) => !laterParts.has(inputs[index]));
}
