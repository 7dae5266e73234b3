import { readFileSync } from 'node:fs';
import { decode as decodePng } from 'fast-png';
import { actFile, palFile, sprFile, tgaFile } from '../src/testing/asset-files';
import { archiveOf } from '../src/testing/workspace';
import { expect, test } from './support/command';

const spriteOf = (colour: number[]) => sprFile([[1, 1, [1]]], [], palFile(colour));
const ACT = actFile([[[{}]]]);

test('convert --from looks for a file and what it needs in archives and folders', async ({ shell }) => {
  shell.write({
    'base.grf': await archiveOf('grf-200', { 'data/pet.act': ACT, 'data/pet.spr': spriteOf([1, 2, 3]) }),
    'patch.grf': await archiveOf('grf-200', { 'data/pet.spr': spriteOf([4, 5, 6]) }),
    'loose/data/pet.act': ACT,
    'loose/data/pet.spr': spriteOf([10, 11, 12]),
    'dye.pal': palFile([7, 8, 9]),
  });
  const colourOf = (...words: string[]) => {
    expect(shell.run('convert', ...words, '--out', 'a.png', '--overwrite')).toMatchObject({ status: 0, stderr: '' });
    return [...decodePng(readFileSync(shell.path('a.png'))).data]
      .filter((value) => value > 0 && value < 255)
      .slice(0, 3);
  };
  expect(colourOf('DATA\\pet.act', '--from', 'base.grf')).toEqual([1, 2, 3]);
  expect(colourOf('data/pet.act', '--from', 'base.grf', '--from', 'patch.grf')).toEqual([4, 5, 6]);
  expect(colourOf('data/pet.act', '--from', 'base.grf', '--set', 'palette=dye.pal')).toEqual([7, 8, 9]);
  expect(colourOf('data/pet.act', '--from', 'loose/data')).toEqual([10, 11, 12]);
  expect(shell.run('convert', 'data/none.act', '--from', 'base.grf', '--out', 'b.png')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('data/none.act is not in base.grf'),
  });
});

test('of files in different batches that convert to one name, the first in the archive gets it', async ({ shell }) => {
  const slow = tgaFile(2, 1500, 1500, 24, 0, new Uint8Array(1500 * 1500 * 3));
  shell.write({ 'a.grf': await archiveOf('grf-200', { 'data/a.pic': slow, 'data/a.spr': spriteOf([1, 2, 3]) }) });
  shell.run('extract', 'a.grf', '--out', 'out', '--convert');
  const widthOf = (name: string) => decodePng(readFileSync(shell.path(`out/data/${name}`))).width;
  expect([widthOf('a.png'), widthOf('a.spr.png')]).toEqual([1500, 1]);
});
