import { checkLimit } from '../../bytes/limits';
import type { ByteTarget } from '../../bytes/target';
import type { ArchiveWriter, NewFile } from '../../model/format';
import { Attribute } from './common/layout';
import { ArchiveBuilder, encodeName, idOfName, isGenerated, MAX_FILE_SIZE, uniqueNames } from './writing/builder';
import { DEFAULT_RECIPE, PKWARE, type Recipe } from './writing/recipe';
import { checkFileCount } from './writing/tables';

export { PKWARE, type SectorPacker, ZLIB } from './writing/recipe';

const VARIETIES: Record<string, Partial<Recipe>> = {
  'mpq-v1': {},
  'mpq-v1-pkware': { packer: PKWARE },
  'mpq-v1-encrypted': { encrypted: true },
  'mpq-v2': { version: 2, sectorChecksums: true, attributes: Attribute.crc32 | Attribute.time },
  'mpq-v2-single-units': { version: 2, singleUnitLimit: Infinity },
  'mpq-v4': { version: 4, attributes: Attribute.crc32 | Attribute.md5, md5ChunkSize: 0x4000 },
};

export const mpqWriters: ArchiveWriter[] = Object.entries(VARIETIES).map(([id, options]) => ({
  id,
  extension: 'mpq',
  holds: 'files',
  write: (target, files) => writeMpq(target, files, options),
}));

export async function writeMpq(
  target: ByteTarget,
  files: Iterable<NewFile> | AsyncIterable<NewFile>,
  options: Partial<Recipe> = {},
): Promise<void> {
  const builder = new ArchiveBuilder(target, { ...DEFAULT_RECIPE, ...options });
  const checkUnique = uniqueNames();
  await builder.start();
  let count = 0;
  for await (const { path, bytes, time } of files) {
    if (isGenerated(path)) continue;
    const id = idOfName(encodeName(path));
    checkUnique(id, path);
    checkFileCount(++count, builder.recipe);
    checkLimit(`the size of ${path}`, bytes.length, MAX_FILE_SIZE);
    await builder.add(id, { size: bytes.length, chunks: [bytes], time });
  }
  await builder.finish();
}
