import { deflateSync } from 'node:zlib';
import { type PackedFile, writeGrf } from '../../src/testing/grf-writer';
import { cachedInput } from './cache';
import { contents } from './content';

const FOLDERS = [
  'sprite/몬스터',
  'sprite/아이템',
  'sprite/악세사리/남',
  'sprite/악세사리/여',
  'texture/유저인터페이스/item',
  'texture/effect',
  'model/prontera',
  'palette/몸',
  'wav',
];

/** Like the real ones, most paths have Korean in them, and one folder holds a large share. */
export function grfPath(index: number): string {
  const folder = index % 4 === 0 ? 'sprite/로브' : `${FOLDERS[(index >> 5) % FOLDERS.length]}/set${(index >> 9) % 40}`;
  return `data/${folder}/${index % 3 === 0 ? 'item' : '모자'}_${(index * 7919) % 1_000_003}.dat`;
}

/** Entries of 1 KiB up to `maxKiB`, which pack about 2.6 to 1. */
export function grfOf(count: number, maxKiB: number): Promise<string> {
  return cachedInput(`entries-${count}-${maxKiB}.grf`, (target) => {
    const stock = contents(999, maxKiB).map((bytes) => ({ size: bytes.length, packed: deflateSync(bytes) }));
    function* files(): Generator<PackedFile> {
      for (let index = 0; index < count; index++) yield { path: grfPath(index), ...stock[index % stock.length] };
    }
    return writeGrf(target, files(), { deflate: deflateSync });
  });
}

/** 250,000 entries: 2 GB on disk, 5 GB unpacked. */
export const hugeGrf = (): Promise<string> => grfOf(250_000, 40);

/** 20,000 entries: 420 MB unpacked. */
export const mediumGrf = (): Promise<string> => grfOf(20_000, 40);
