import { free } from '../../bytes/free';
import { MiB } from '../../bytes/limits';
import type { ShapeAddress } from '../../library/page/files';
import { withoutExtension } from '../../model/paths';
import type { Bitmap } from '../../model/shapes/picture';
import { asSentence } from '../../model/wording';
import type { ShapeConversion } from '../../workspace/convert/convert-file';
import { bandsOf } from '../../workspace/convert/sheet';
import { api } from '../api';
import type { FileSubject } from '../feature';
import { downloadBytes, startDownload } from '../save/download';
import { runJob } from '../state/jobs';
import { notify } from '../state/messages';

const BAND_SIZE = 2 * MiB;
/** Enough to keep the pool busy. */
const BANDS_AT_ONCE = 8;

const nameOf = ({ file }: FileSubject, part: string, extension: string): string =>
  `${`${withoutExtension(file.path)} ${part}`.trimEnd()}.${extension}`;

/** Sends the pixels to the pool a band at a time, so that no second copy of a large picture is made. */
export function saveLargePng(subject: FileSubject, bitmap: Bitmap, part: string): void {
  void runJob('Converting', async ({ signal, onProgress }) => {
    const bands = bandsOf(bitmap, BAND_SIZE);
    const packed: { blob: Blob; adler: number; length: number }[] = [];
    let [next, done] = [0, 0];
    async function packBands(): Promise<void> {
      for (let index = next++; index < bands.length; index = next++) {
        const band = { ...bands[index], rgba: bands[index].rgba.slice() };
        done += band.rgba.length;
        const { chunk, ...sums } = await api.media.packPngBand(band, { signal });
        packed[index] = { blob: new Blob([chunk]), ...sums };
        for (const bytes of [band.rgba, chunk]) free(bytes);
        onProgress?.(done, bitmap.rgba.length);
      }
    }
    await Promise.all(Array.from({ length: BANDS_AT_ONCE }, packBands));
    const size = { width: bitmap.width, height: bitmap.height };
    const [start, end] = await api.media.pngEnds({
      size,
      bands: packed.map(({ adler, length }) => ({ adler, length })),
    });
    startDownload(nameOf(subject, part, 'png'), new Blob([start, ...packed.map(({ blob }) => blob), end]));
  });
}

/** Saves the shape that a viewer shows under its file's name. `part` tells which part of the file it is. */
export function saveAs(subject: FileSubject, address: ShapeAddress, conversion: ShapeConversion, part = ''): void {
  void runJob('Converting', async (options) => {
    const { bytes, warnings } = await api.media.convert({ ...address, conversion }, options);
    downloadBytes(nameOf(subject, part, conversion.format), bytes);
    for (const warning of warnings) notify(asSentence(warning));
  });
}
