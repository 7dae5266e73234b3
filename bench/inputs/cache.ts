import { closeSync, existsSync, mkdirSync, openSync, renameSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { ByteTarget } from '../../src/bytes/target';

export const WORK_FOLDER = fileURLToPath(new URL('../.work', import.meta.url));

/** The path of an input, which is written on first use and kept. Delete the work folder after changing a generator. */
export async function cachedInput(name: string, write: (target: ByteTarget) => Promise<void>): Promise<string> {
  const path = join(WORK_FOLDER, name);
  if (existsSync(path)) return path;
  console.error(`Writing ${name}`);
  mkdirSync(WORK_FOLDER, { recursive: true });
  const unfinished = `${path}.${process.pid}`;
  const descriptor = openSync(unfinished, 'w');
  const target = {
    size: 0,
    async append(bytes: Uint8Array): Promise<void> {
      target.size += writeSync(descriptor, bytes, 0, bytes.length, target.size);
    },
    overwrite: async (offset: number, bytes: Uint8Array) => void writeSync(descriptor, bytes, 0, bytes.length, offset),
  };
  await write(target);
  closeSync(descriptor);
  renameSync(unfinished, path);
  return path;
}
