import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { grf } from '../../archives/gravity/grf';
import { concat } from '../../bytes/arrays';
import { damaged } from '../../bytes/errors';
import { MiB } from '../../bytes/limits';
import { writeToMemory } from '../../bytes/target';
import { DEFLATE_PART_SIZE, LAST_BLOCK, PAKO_DEFLATER } from '../../codecs/deflate';
import { wasmPartDeflater } from '../../codecs/zlib-wasm';
import { NODE_DEFLATER } from '../../library/node/node-deflater';
import { UNWATCHED } from '../../model/job';
import { newEntry } from '../../model/save-steps';
import type { EntryToSave, Packer } from '../../model/saving';
import { openWith } from '../../testing/archives';
import { sha256 } from '../../testing/corpus';
import { noise, prose } from '../../testing/random';
import { BLOB_HOST } from '../host';
import { loadKind } from '../open/varieties';
import { packerOf, poolOnThisThread } from './workers';

const PACKER = packerOf(poolOnThisThread({ ...BLOB_HOST, loadDeflater: async () => NODE_DEFLATER }));
const patterned = (size: number) => new Uint8Array(Buffer.alloc(size, prose(999)));
const filesOf = (count: number, size: number) =>
  Array.from({ length: count }, (_, index) => newEntry(`data/${index}`, patterned(size + index)));

async function save(variety: string, entries: EntryToSave[], packer = PACKER, job = UNWATCHED) {
  const { write } = await (await loadKind(variety)).saver.prepare({ variety, entries, encrypt: false, packer }, job);
  return writeToMemory((target) => write(target, job));
}

test("every deflater's parts join into one stream, also where they do not shrink", async () => {
  const wasm = readFileSync(createRequire(import.meta.url).resolve('zlib-streams/zlib-streams.wasm'));
  const { instance } = await WebAssembly.instantiate(wasm);
  const contents = [noise(DEFLATE_PART_SIZE), prose(70_000), Uint8Array.of(7)];
  for (const part of [
    PAKO_DEFLATER.part,
    NODE_DEFLATER.part,
    wasmPartDeflater(instance, DEFLATE_PART_SIZE, constants.Z_BEST_SPEED),
  ])
    expect(sha256(inflateRawSync(concat([...contents.map(part), LAST_BLOCK])))).toBe(sha256(concat(contents)));
});

test('zlib reads a large entry and an RGZ, which are packed in parts', async () => {
  const content = patterned(8 * MiB + 5);
  const saved = await save('grf-200', [newEntry('large', content)]);
  const { offset, length } = (await openWith(grf, saved, 'a.grf')).archive.plan(0);
  expect(sha256(inflateSync(saved.subarray(offset, offset + length)))).toBe(sha256(content));
  const END_RECORD = 6;
  const records = gunzipSync(await save('rgz', [newEntry('large', content)]));
  expect(sha256(records.subarray(-END_RECORD - content.length, -END_RECORD))).toBe(sha256(content));
});

test.each(['thor', 'rgz', 'wow', 'arc-titan-quest'])(
  '%s has the same bytes in whatever order its batches finish',
  async (variety) => {
    let started = 0;
    const unordered: Packer = {
      threadCount: 3,
      async pack(batch, signal) {
        await new Promise((resume) => setTimeout(resume, started++ === 0 ? 30 : 0));
        return PACKER.pack(batch, signal);
      },
    };
    const entries = [...filesOf(5, 900_000), newEntry('data/empty', new Uint8Array())];
    expect(sha256(await save(variety, entries, unordered))).toBe(sha256(await save(variety, entries)));
    expect(started).toBeGreaterThan(1);
  },
);

test.each(['grf-200', 'rgz', 'wow', 'arc-grim-dawn'])(
  '%s names the entry that cannot be read, and not one that it was writing',
  async (variety) => {
    const entries = filesOf(9, 100).with(6, {
      ...newEntry('data/bad', prose(9)),
      read: () => Promise.reject(damaged('it is gone')),
    });
    await expect(save(variety, entries)).rejects.toThrow(/^data\/bad: it is gone$/);
  },
);

test('a save reads only a few batches ahead, and no more after Cancel', async () => {
  const [content, stop] = [new Uint8Array(2 * MiB), new AbortController()];
  let reads = 0;
  const entries = Array.from({ length: 500 }, (_, index) => ({
    ...newEntry(`data/${index}`, content),
    async *stream() {
      reads++;
      yield content;
    },
  }));
  await expect(save('grf-200', entries, PACKER, { signal: stop.signal, progress: () => stop.abort() })).rejects.toThrow(
    'Cancelled',
  );
  expect(reads).toBeLessThanOrEqual(4);
});
