import { expect, test } from 'vitest';
import { actFile, palFile, sprFile } from '../../testing/asset-files';
import { decodeAs, rowsOfPixels, rowsOfTable } from '../../testing/assets';

const RUNS = [1, 0, 0, 0, 2, 2, 1];
const sprite = sprFile([[2, 2, RUNS]], [[1, 2, [0x80, 1, 2, 3, 0xff, 4, 5, 6]]], palFile([255, 0, 0], [0, 255, 0]));
const INDEXED = ['ff0000ff 00000000', '00000000 00ff00ff'];
const TRUE_COLOUR = ['060504ff', '03020180'];
const beside = { path: 'data/Orc.ACT', siblings: { 'data/orc.spr': sprite } };

test('SPR: an empty run, a pixel too many, and true colour from the bottom row', async () => {
  const { shape } = await decodeAs('picture', sprite);
  expect(shape.frames.map(([image]) => rowsOfPixels(image))).toEqual([INDEXED, TRUE_COLOUR]);
});

test('SPR: magenta is transparent at any index', async () => {
  const keyed = sprFile([[2, 1, [1, 2]]], [], palFile([255, 0, 0], [255, 0, 255]));
  expect(rowsOfPixels((await decodeAs('picture', keyed)).shape.frames[0][0])).toEqual(['ff0000ff 00000000']);
});

test('another palette recolours a sprite, and those named after it are offered', async () => {
  const dye = palFile([0, 0, 255]);
  const siblings = { 'pal/orc_10.pal': dye, 'pal/orc_2.pal': dye, 'pal/elf_1.pal': dye };
  const { shape, settings } = await decodeAs('picture', sprite, {
    path: 'orc.spr',
    siblings,
    settings: { palette: 'pal/orc_2.pal' },
  });
  expect(rowsOfPixels(shape.frames[0][0])[0]).toBe('0000ffff 00000000');
  expect(settings?.[0].choices.map(({ value }) => value)).toEqual(['', 'pal/orc_2.pal', 'pal/orc_10.pal']);
});

test('ACT: each type of image counts from 0, and what the sprite lacks is left out', async () => {
  const file = actFile([[[{ type: 1, x: 3, y: -4, mirror: 1, scale: 2 }, { image: -1 }, { image: 1 }]]], 6);
  const { shape, warnings } = await decodeAs('animation', file, beside);
  const [{ frames, frameDuration }] = shape.actions[0].clips;
  expect(frames).toMatchObject([{ event: 'atk', layers: [{ x: 3, y: -4, scaleX: -2, scaleY: 2 }] }]);
  expect(rowsOfPixels(shape.images[frames[0].layers[0].image])).toEqual(TRUE_COLOUR);
  expect(frameDuration).toBe(150);
  expect(warnings?.[0]).toContain('lacks 1');
});

test('ACT: eight directions make an action', async () => {
  const { shape } = await decodeAs('animation', actFile(Array.from({ length: 40 }, (_, x) => [[{ x }]])), beside);
  expect(shape.actions.map(({ name }) => name)).toEqual(['Idle', 'Walk', 'Attack', 'Hurt', 'Die']);
  expect(shape.actions[1].clips[2]).toMatchObject({ direction: 'West', frames: [{ layers: [{ x: 10 }] }] });
});

test("a garment's ACT finds the sprite that all jobs share", async () => {
  const surroundings = { path: 'robe/wings/male/knight.act', siblings: { 'robe/wings/wings.spr': sprite } };
  expect((await decodeAs('animation', actFile([[[{}]]]), surroundings)).shape.images.map(rowsOfPixels)).toEqual([
    INDEXED,
  ]);
});

test('an ACT without its sprite names it, and still lists its layers', async () => {
  const file = actFile([[[{ x: 5, tint: [1, 2, 3, 4] }]]]);
  await expect(decodeAs('animation', file, { path: 'a/orc.act' })).rejects.toThrow('its images are in orc.spr');
  expect(rowsOfTable((await decodeAs('table', file)).shape)[1]).toEqual([
    0,
    0,
    0,
    0,
    'indexed',
    5,
    0,
    1,
    1,
    0,
    '#01020304',
    100,
    'atk',
  ]);
});
