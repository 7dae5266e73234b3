import { expect, test } from 'vitest';
import { ragnarok } from '../../games/ragnarok';
import { archiveOf, drop } from '../../testing/workspace';
import { placeFolder, placeInNewArchive, renamedPath } from './placing';

const FILES = { 'data/a.txt': '', 'data/texture/b.bmp': '', 'data/texture/item/c.bmp': '', 'data/sprite/d.spr': '' };
const open = async () => drop({ 'a.grf': await archiveOf('grf-200', FILES) });

test.each([
  ['data', ['new.txt'], 'data/', 'data/'],
  ['Data', ['a.txt'], 'data/texture/item/', 'data/'],
  ['data', ['new.txt'], 'data/texture/', 'data/'],
  ['texture', ['new.bmp'], 'data/texture/', 'data/texture/'],
  ['texture', ['b.bmp', 'item/c.bmp'], 'data/texture/item/', 'data/texture/'],
  ['texture', ['new.bmp'], 'data/', 'data/texture/'],
  ['my mod', ['data/new.txt', 'readme.txt'], '', ''],
  ['backup', ['a.txt'], 'data/', 'data/backup/'],
  ['effect', ['new.bmp'], 'data/texture/', 'data/texture/effect/'],
])('the folder %s with %s, dropped on "%s", goes to "%s"', async (name, paths, target, expected) => {
  const { catalog, stack } = await open();
  expect(placeFolder(catalog, stack.game, target, { name, paths })).toBe(expected);
});

test.each([
  ['data', 'texture/a.bmp', 'data/'],
  ['data', 'data/a.txt', ''],
  ['mod', 'data/a.txt', ''],
])('a new GRF from the folder %s with %s puts it in "%s"', (name, path, expected) => {
  expect(placeInNewArchive(ragnarok, { name, paths: [path] })).toBe(expected);
});

test.each([
  ['data/texture/', 'data/texture/a.txt'],
  ['data\\new\\', 'data/new/a.txt'],
  ['data/Texture', 'data/Texture/a.txt'],
  ['/', 'a.txt'],
  ['data/readme', 'data/readme'],
])('a file renamed to %s becomes %s', async (typed, expected) => {
  const { catalog } = await open();
  expect(renamedPath(catalog, catalog.find('data/a.txt') ?? -1, typed)).toBe(expected);
});
