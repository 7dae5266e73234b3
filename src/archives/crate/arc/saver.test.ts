import { expect, onTestFinished, test, vi } from 'vitest';
import { type Bytes, NO_BYTES } from '../../../bytes/arrays';
import { writeToMemory } from '../../../bytes/target';
import { UNWATCHED } from '../../../model/job';
import { newEntry } from '../../../model/save-steps';
import { openWith } from '../../../testing/archives';
import { prose } from '../../../testing/random';
import { arc } from '.';
import { ENTRY, Kind } from './layout';
import { arcSaver } from './saver';

async function save(variety: string): Promise<Bytes> {
  const entries = [newEntry('empty.txt', NO_BYTES), newEntry('last.txt', prose(99))];
  const { write } = await arcSaver.prepare({ variety, entries, encrypt: false }, UNWATCHED);
  return writeToMemory((target) => write(target, UNWATCHED));
}

test.each([
  ['arc-titan-quest', 'stored'],
  ['arc-grim-dawn', 'inParts'],
] as const)('an empty entry of %s is of the kind %s', async (variety, kind) => {
  const bytes = await save(variety);
  expect(ENTRY.read(bytes, bytes.length - 2 * ENTRY.size)).toMatchObject({ kind: Kind[kind], partCount: 0 });
  const { read } = await openWith(arc, bytes, 'x.arc');
  expect([await read(0), await read(1)]).toEqual([NO_BYTES, prose(99)]);
});

test('the same files give the same bytes on another day', async () => {
  const first = await save('arc-grim-dawn');
  vi.setSystemTime(Date.now() + 86_400_000);
  onTestFinished(() => void vi.useRealTimers());
  expect(await save('arc-grim-dawn')).toEqual(first);
});
