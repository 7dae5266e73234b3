import { expect, test } from 'vitest';
import { concerning } from '../../bytes/errors';
import { UNWATCHED } from '../../model/job';
import { sprite } from '../../testing/asset-samples';
import { decodeAs } from '../../testing/assets';
import { text, writeArz } from '../../testing/records';
import { archiveOf, drop } from '../../testing/workspace';
import { textStatus } from './links';
import { viewOf } from './views';

test('a text archive that is open is not asked for', async () => {
  const { workspace, stack } = await drop({
    'a.arz': await writeArz([{ path: 'records/a.dbr', fields: [text('Class', 'Item')] }]),
    'Text_EN.arc': await archiveOf('arc-grim-dawn', { 'tags.txt': 'a=b' }),
  });
  stack.setEnabled(stack.layers[1], false);
  expect(textStatus(stack.id, { ...UNWATCHED, emit: async () => {} }, workspace)).toMatchObject({
    missingArchive: undefined,
    unusedArchive: 'Text_EN.arc is switched off',
  });
});

test('loose files are sized together', async () => {
  const { workspace } = await drop({ 'a.txt': 'one', 'b.txt': 'three' });
  expect(viewOf(workspace)[0].layers[0].size).toBe(8);
});

test('a full storage is named, though the browser gives no message', () => {
  expect(concerning('a.zip', new DOMException('', 'QuotaExceededError')).message).toMatch(/^a\.zip: .* is full$/);
});

test('a list of palettes says when it is cut', async () => {
  const labelAmong = async (count: number) => {
    const findSiblings = async (_glob: string, limit: number) =>
      Array.from({ length: Math.min(count, limit) }, (_, at) => `${at}.pal`);
    return (await decodeAs('picture', sprite, { path: 'a.spr', findSiblings })).settings[0].label;
  };
  expect([await labelAmong(1000), await labelAmong(91_044)]).toEqual([
    'Palette',
    expect.stringContaining('first 1,000'),
  ]);
});
