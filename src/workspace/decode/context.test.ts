import { MessageChannel } from 'node:worker_threads';
import { describe, expect, test, vi } from 'vitest';
import { act } from '../../assets/sprites/act';
import { concat } from '../../bytes/arrays';
import { LIMITS } from '../../bytes/limits';
import { Connection, serve } from '../../library/threads/protocol';
import { UNWATCHED } from '../../model/job';
import { actFile, palFile, sprFile, starting, tgaFile, words } from '../../testing/asset-files';
import { sprite } from '../../testing/asset-samples';
import { contextOf, firstBitmap, rowsOfPixels } from '../../testing/assets';
import { archiveOf, drop } from '../../testing/workspace';
import { readZip } from '../../testing/zip';
import { makeThumbnails } from '../convert/gallery';
import { convertInPool } from '../convert/in-pool';
import { exportFiles } from '../export/export-files';
import { planExport } from '../export/plan';
import { zipTarget } from '../export/zip-target';
import { BLOB_HOST } from '../host';
import { invokeLocally } from '../service';
import { poolOf, TASKS } from '../tasks';
import { decodeAndKeep, decodeFile, decodeInPool } from './decode';

const pixel = (blue: number) => tgaFile(2, 1, 1, 24, 0, [blue, 0, 0]);
const texture = (path: string, more = {}) => ({ path, role: 'texture', ...more });

describe('a reference', () => {
  const siblings = Object.fromEntries(
    ['Maps/Wall.tga', 'wall.tga', 'Art/Floor.tga', 'Art/Roof.txt', 'Art/Roof.tga'].map((path) => [path, pixel(1)]),
  );
  test.each([
    [texture('WALL.TGA'), 'Maps/Wall.tga'],
    [texture('art\\floor.tga'), 'Art/Floor.tga'],
    [texture('..\\art\\floor.tga'), 'Art/Floor.tga'],
    [texture('floor.tga'), undefined],
    [texture('none.tga', { fallbacks: ['art/floor.tga'] }), 'Art/Floor.tga'],
    [texture('C:\\work\\roof.psd', { namesake: 'picture' }), 'Art/Roof.tga'],
    [texture('wall.psd', { namesake: 'picture' }), 'Maps/Wall.tga'],
  ])('%j leads to %s', async (reference, path) => {
    expect(await contextOf({ path: 'Maps/town.map', siblings }).resolve(reference)).toBe(path);
  });
});

describe('loading a file', () => {
  test('reads and decodes it once, however it is spelled', async () => {
    const context = contextOf({ siblings: { 'a.tga': pixel(7) } });
    const [first, second] = await Promise.all([context.load('a.tga', 'picture'), context.load('A.TGA', 'picture')]);
    expect(rowsOfPixels(first.shape.frames[0][0])).toEqual(['000007ff']);
    expect(second).toBe(first);
    expect(await context.load('b.tga', 'picture')).toBeUndefined();
  });

  test('fails with its name where it has no such shape, or is past the budget', async () => {
    const context = contextOf({ siblings: { 'a.tga': pixel(7) } });
    await expect(context.load('a.tga', 'table')).rejects.toThrow(/a\.tga.*holds no table/);
    context.pixels.spend(LIMITS.pixels, 1);
    await expect(context.load('a.tga', 'picture')).rejects.toThrow(/a\.tga.*pixels/);
  });

  test('decodes a texture once for hundreds of models and their map, and scans the stack once', async () => {
    const models = Array.from({ length: 300 }, (_, index) => `${index}.act`);
    const decode = vi.spyOn(act.decoders, 'animation').mockImplementation(async (_, { load, findSiblings }) => ({
      shape: { texture: await load(texture('a.tga'), 'picture'), all: await findSiblings('*.tga', 9) } as never,
    }));
    const siblings = { 'a.tga': pixel(7), ...Object.fromEntries(models.map((path) => [path, actFile([])])) };
    const { load, findSiblings, pixels } = contextOf({ siblings });
    pixels.spend(LIMITS.pixels - 1, 1);
    const [own, ...loaded] = await Promise.all([
      load('a.tga', 'picture'),
      ...models.map((path) => load(path, 'animation')),
    ]);
    decode.mockRestore();
    const distinct = new Set(loaded.flatMap(({ shape }) => Object.values(shape)));
    expect([...distinct]).toEqual([own, ['a.tga']]);
    expect(distinct.has(await findSiblings('*.tga', 9))).toBe(true);
  });

  test('gives a text table, and a sprite without looking for other palettes', async () => {
    const siblings = {
      'names.tsv': new TextEncoder().encode('id\tname\n1\tPoring\n'),
      'a.spr': sprFile([[1, 1, [1]]], [], palFile([1, 2, 3])),
      'a_1.pal': palFile([4, 5, 6]),
    };
    const { load } = contextOf({ siblings });
    expect((await load('names.tsv', 'table')).shape.columns[1].cells).toEqual(['Poring']);
    expect((await load('a.spr', 'picture')).settings).toEqual([]);
  });

  test('ends in an error where files load each other', async () => {
    const decode = vi
      .spyOn(act.decoders, 'animation')
      .mockImplementation((_, { path, load }) => load(path === 'a.act' ? 'b.act' : 'a.act', 'animation'));
    const { load } = contextOf({ siblings: { 'a.act': actFile([]), 'b.act': actFile([]) } });
    await expect(Promise.all([load('a.act', 'animation'), load('b.act', 'animation')])).rejects.toThrow('each other');
    decode.mockRestore();
  });
});

describe('a task on another thread reaches the files beside its own', async () => {
  const [near, far] = Object.values(new MessageChannel()).map((port) => ({
    send: (message: unknown) => port.postMessage(message),
    listen: (receive: (message: never) => void) => port.on('message', receive).unref(),
  }));
  serve(far, invokeLocally(TASKS, BLOB_HOST));
  const pool = poolOf(2, new Connection({ ...near, onCrash() {}, terminate() {} }).invoke);
  const { catalog } = await drop({
    'a.grf': await archiveOf('grf-200', {
      'data/old.blp': concat([words(starting('BLP0'), 1, 0, 1, 1, 5, 0).finish(), palFile([3, 2, 1])]),
      'data/old.b00': Uint8Array.of(1),
      'data/pet.act': actFile([[[{ type: 1 }]]]),
      'data/pet.spr': sprite,
      'data/names.tsv': new TextEncoder().encode('id\tname\n1\tPoring\n'),
    }),
  });
  const [blp, animation] = [catalog.find('data/old.blp'), catalog.find('data/pet.act')];
  const workspace = { host: BLOB_HOST, pool };

  test('in a preview', async () => {
    const { shape } = await decodeInPool(catalog, animation, workspace, 'animation', {}, UNWATCHED);
    expect(shape.images.map(rowsOfPixels)).toEqual([['04030201']]);
  });

  test('and a table that it decodes is kept for the grid, also after a cancelled attempt', async () => {
    const file = catalog.find('data/names.tsv');
    const cancelled = decodeAndKeep(
      catalog,
      file,
      workspace,
      'table',
      {},
      { ...UNWATCHED, signal: AbortSignal.abort() },
    );
    const wanted = decodeAndKeep(catalog, file, workspace, 'table', {}, UNWATCHED);
    await expect(cancelled).rejects.toThrow(/abort/);
    expect((await wanted).shape.columns[1].cells).toEqual(['Poring']);
    expect(await decodeFile(catalog, file, BLOB_HOST, 'table')).toBe(await wanted);
  });

  test('until it is cancelled', async () => {
    const abort = new AbortController();
    const callbacks = { game: async () => undefined, resolve: async () => (abort.abort(), 'data/pet.spr') };
    const input = { bytes: actFile([]), kind: 'animation', options: { path: 'a.act', codePage: 'utf-8' } } as const;
    await expect(pool.tasks.decode.decode(input, { signal: abort.signal, callbacks })).rejects.toMatchObject({
      kind: 'cancelled',
    });
  });

  test('in the gallery', async () => {
    const [{ bitmap }] = await makeThumbnails(catalog, [blp], pool, UNWATCHED);
    expect(rowsOfPixels(bitmap)).toEqual(['010203ff']);
  });

  test('in a conversion', async () => {
    const { bytes } = await convertInPool(catalog, blp, workspace, { format: 'png' }, UNWATCHED);
    expect(rowsOfPixels(await firstBitmap(bytes))).toEqual(['010203ff']);
  });

  test('in a converting export', async () => {
    const pieces = [];
    const plan = await planExport(catalog, [blp], 'anywhere', UNWATCHED, { convert: true });
    await exportFiles(
      plan,
      zipTarget(pool, async (piece) => void pieces.push(piece)),
      pool,
      UNWATCHED,
    );
    const files = await readZip(concat(pieces));
    expect(rowsOfPixels(await firstBitmap(Uint8Array.from(files.get('data/old.png'))))).toEqual(['010203ff']);
  });
});
