import { concat, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { deflate } from '../../codecs/zlib';
import type { ArchiveWriter } from '../../model/format';
import { checkFits, loadNamer } from '../grf/new-names';
import { HEADER, Mode, ROW_DATA, SIGNATURE, TABLE_PLACE } from './layout';

/** Writes a patch for the patcher's default GRF. */
export const thorWriter: ArchiveWriter = {
  id: 'thor',
  extension: 'thor',
  holds: 'files',
  async write(target, files) {
    const nameOf = await loadNamer();
    const rows = new ByteBuilder();
    let entryCount = 0;
    await target.append(new Uint8Array(HEADER.size + TABLE_PLACE.size));

    for await (const { path, bytes } of files) {
      const name = nameOf(path);
      const packed = deflate(bytes);
      checkFits(path, 'a THOR', bytes.length, target.size + packed.length);
      const data = ROW_DATA.write({ offset: target.size, packed: packed.length, size: bytes.length });
      rows.u8(name.length).bytes(name).u8(0).bytes(data);
      await target.append(packed);
      entryCount++;
    }

    const table = deflate(rows.finish());
    const header = concat([
      HEADER.write({ signature: utf8(SIGNATURE), mergesIntoGrf: 1, entryCount, mode: Mode.manyFiles }),
      TABLE_PLACE.write({ tableLength: table.length, tableOffset: target.size }),
    ]);
    await target.append(table);
    await target.overwrite(0, header);
  },
};
