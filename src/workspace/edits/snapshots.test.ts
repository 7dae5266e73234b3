import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { newWorkspace } from '../../testing/workspace';
import { snapshotsOf } from './snapshots';

test('files that are read together each keep their own bytes, among empty and large ones', async () => {
  const texts = Array.from({ length: 300 }, (_, index) => `${index} `.repeat(index === 40 ? 100_000 : index % 7));
  const blobs = texts.map((text) => new Blob([text]));
  const copies = await snapshotsOf(blobs, UNWATCHED);
  const { host } = newWorkspace();
  const sources = blobs.map((blob) => host.open(copies.get(blob) ?? new Blob(['missing'])));
  const read = await Promise.all(sources.map((source) => source.read(0, source.size)));
  expect(read.map((bytes) => Buffer.from(bytes).toString())).toEqual(texts);
});
