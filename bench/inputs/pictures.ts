import { encode as encodePng } from 'fast-png';
import { type NewFile, saveItems } from '../../samples/write';
import { grf } from '../../src/archives/gravity/grf';
import { openWith } from '../../src/testing/archives';
import { texFile, tgaFile } from '../../src/testing/asset-files';
import { corpusBytes } from '../../src/testing/corpus';
import { cachedInput } from './cache';
import { contents } from './content';

const SOURCES = ['v102-xmas.gpf', 'v103-alpha-maps.grf', 'v200-sprites.gpf', 'world/hellfire.gpf', 'world/maps.grf'];
const PICTURE_COUNT = 2000;
const HUGE_SIDE = 8192;

/** A GRF of the real archives' pictures, repeated. */
export async function manyPictures(): Promise<{ path: string; count: number }> {
  const path = await cachedInput('many-pictures.grf', async (target) => {
    const real: NewFile[] = [];
    for (const name of SOURCES) {
      const { paths, read } = await openWith(grf, corpusBytes(`grf/${name}`), name);
      for (const [entry, path] of paths().entries())
        if (/\.(bmp|tga)$/i.test(path)) real.push({ path, bytes: await read(entry) });
    }
    const files = Array.from({ length: PICTURE_COUNT }, (_, index) => {
      const { path, bytes } = real[index % real.length];
      return { path: `data/picture${index}${path.slice(-4)}`, bytes };
    });
    await saveItems(target, 'grf-200', files);
  });
  return { path, count: PICTURE_COUNT };
}

/** A picture of 8192 x 8192 pixels, whose data packs about 2.6 to 1. */
export function hugePicture(extension: 'tex' | 'tga' | 'png'): Promise<string> {
  return cachedInput(`huge.${extension}`, (target) => {
    const size = { width: HUGE_SIDE, height: HUGE_SIDE };
    const data = Buffer.alloc(HUGE_SIDE ** 2 * { tex: 1, tga: 3, png: 4 }[extension], Buffer.concat(contents(99, 40)));
    if (extension === 'tex') return target.append(texFile([{ ...size, fourCc: 'DXT5', data }]));
    return target.append(
      extension === 'tga' ? tgaFile(2, HUGE_SIDE, HUGE_SIDE, 24, 0, data) : encodePng({ ...size, data }),
    );
  });
}
