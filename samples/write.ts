import { loadFormats } from '../src/archives';
import type { Bytes } from '../src/bytes/arrays';
import { invalid } from '../src/bytes/errors';
import { writeToMemory } from '../src/bytes/target';
import type { NewFile, NewRecord } from '../src/model/format';

/** Sample archives by path. */
export type Sample = Record<string, Bytes>;

/** An archive in memory, from the writer of that id. */
export async function writeArchive(writerId: string, items: Iterable<NewFile> | Iterable<NewRecord>): Promise<Bytes> {
  const writers = await Promise.all((await loadFormats()).map((format) => format.loadWriters()));
  const writer = writers.flat().find(({ id }) => id === writerId);
  if (!writer) throw invalid(`there is no writer named ${writerId}`);
  return writeToMemory((target) => writer.write(target, items as Iterable<NewFile & NewRecord>));
}
