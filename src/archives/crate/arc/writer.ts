import type { ArchiveWriter } from '../../../model/format';
import { loadStrictEncoder } from '../../../model/strict-encoder';
import { CODE_PAGE, VARIETIES } from './layout';
import { ArcOutput } from './output';

export const arcWriters: ArchiveWriter[] = VARIETIES.map((variety) => ({
  id: variety.id,
  extension: 'arc',
  holds: 'files',
  async write(target, files) {
    const [encode, output] = [await loadStrictEncoder(CODE_PAGE, 'an ARC'), await ArcOutput.start(target, variety)];
    const rows = [];
    for await (const { path, bytes, time } of files)
      rows.push({ name: encode(path), ...(await output.pack([bytes], time)) });
    await output.finish(rows);
  },
}));
