import { type Bytes, viewOf } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { KiB } from '../../bytes/limits';
import { createHasher } from '../../codecs/checksums';
import type { Pool } from '../pool';
import { transferring } from '../service';
import type { ExportTarget, WriteChunk } from './target';
import {
  dosTime,
  writeCentralHeader,
  writeDescriptor,
  writeEnd,
  writeLocalHeader,
  type ZipMember,
} from './zip-records';

/** The directory is built in pieces of just under a power of two, so that growing it never copies all of it. */
const DIRECTORY_PIECE = 250 * KiB;

/** One ZIP64 stream. The pool writes the members and their checksums, and this adds the central directory. */
export function zipTarget(pool: Pool, output: WriteChunk): ExportTarget {
  const time = dosTime(new Date());
  const directory: ByteBuilder[] = [];
  let count = 0;
  let position = 0;

  const write = (chunk: Bytes): Promise<void> => {
    position += chunk.length;
    return output(chunk);
  };
  const writeRecord = (fill: (out: ByteBuilder) => void): Promise<void> => {
    const record = new ByteBuilder();
    fill(record);
    return write(record.finish());
  };
  const list = (member: ZipMember): void => {
    if ((directory.at(-1)?.length ?? DIRECTORY_PIECE) >= DIRECTORY_PIECE) directory.push(new ByteBuilder());
    writeCentralHeader(directory[directory.length - 1], member, time);
    count++;
  };

  return {
    destination: 'anywhere',

    async startBatch(files, options) {
      const { bytes, outcomes } = await pool.tasks.export.zipBatch({ ...files, time }, options);
      return async () => {
        const sizes = outcomes.map((outcome, index) => {
          if (outcome.failure) return outcome;
          list({ ...outcome.value, path: files.paths[index], offset: position + outcome.value.offset });
          return { value: outcome.value.size, warnings: outcome.warnings };
        });
        await write(transferring(bytes, [bytes.buffer]));
        return sizes;
      };
    },

    async writeFile(path, produce) {
      const member: ZipMember = { path, crc: 0, size: 0, offset: position, streamed: true };
      const hasher = await createHasher('CRC-32');
      const begin = async (): Promise<void> => {
        if (position === member.offset) await writeRecord((out) => writeLocalHeader(out, member, time));
      };
      const end = (): Promise<void> => {
        member.crc = viewOf(hasher.digest('binary')).getUint32(0);
        return writeRecord((out) => writeDescriptor(out, member));
      };
      // What went out before a failure cannot be taken back, but it stays out of the directory.
      await produce(async (chunk) => {
        await begin();
        hasher.update(chunk);
        member.size += chunk.length;
        await write(chunk);
      });
      await begin();
      await end();
      list(member);
    },

    async finish() {
      const start = position;
      for (const piece of directory) await write(piece.finish());
      await writeRecord((out) => writeEnd(out, count, start, position - start));
    },
  };
}
