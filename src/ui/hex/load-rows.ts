import type { Region } from '../../bytes/layout';
import type { ByteAddress } from '../../library/page/bytes';
import type { Page, RowRange } from '../../library/page/tree';
import { api } from '../api';
import type { RowData } from './HexRow';

export async function loadRows(
  { of, size, columns, start, count }: { of: ByteAddress; size: number; columns: number } & RowRange,
  options: { signal: AbortSignal },
): Promise<Page<RowData>> {
  const range = { of, offset: start * columns, length: count * columns };
  // Bytes whose meaning cannot be worked out are still worth showing.
  const [bytes, regions] = await Promise.all([
    api.bytes.read(range, options),
    api.bytes.regions(range, options).catch(() => []),
  ]);

  const regionOfByte = Array.from<Region | undefined>({ length: bytes.length });
  for (const region of regions.toSorted((a, b) => b.length - a.length)) {
    const from = region.offset - range.offset;
    regionOfByte.fill(region, Math.max(0, from), from + region.length);
  }
  const tints = new Map(
    [...new Set(regionOfByte)].flatMap((region, index) => (region ? [[region, index] as const] : [])),
  );
  const rows = Array.from({ length: Math.ceil(bytes.length / columns) }, (_, row) => {
    const from = row * columns;
    return {
      bytes: bytes.subarray(from, from + columns),
      regions: regionOfByte.slice(from, from + columns),
      tints,
    };
  });
  return { total: Math.ceil(size / columns), rows };
}
