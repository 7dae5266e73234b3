import { encode as encodePng } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../bytes/arrays';
import type { ShapeKind } from '../model/shapes';
import * as make from '../testing/asset-files';
import { ASSET_SAMPLES, sprite } from '../testing/asset-samples';
import { decodeAs, formatOf, rowsOfPixels, rowsOfTable } from '../testing/assets';
import { spriteSurroundings } from '../testing/blizzard-sprites';
import { ASSET_FORMATS } from '.';

/** Each shape, reduced to the values that a case states. */
const VALUES_OF = {
  picture: ({ frames }) => rowsOfPixels(frames[0][0]),
  animation: ({ images, actions }) =>
    actions[0].clips[0].frames.map(({ layers }) => layers.map(({ image }) => rowsOfPixels(images[image]))),
  table: rowsOfTable,
  text: ({ text }) => text.trim().split(/\r?\n/),
  sound: ({ storage }) => storage,
  record: ({ fields }) => fields.map(({ key, values }) => [key, ...values]),
};

const sample = (wanted: string, nth = 0) => ASSET_SAMPLES.filter(([id]) => id === wanted)[nth][1];
const BGRA = { width: 2, height: 1, data: [1, 2, 3, 4, 5, 6, 7, 8] };
const TWO_PIXELS = ['03020104 07060508'];
const MASKS = [0xff0000, 0xff00, 0xff, 0xff000000];
const flat = (pixel: string) => Array(8).fill(Array(8).fill(pixel).join(' '));
const WHITE_GIF = Uint8Array.from(Buffer.from('R0lGODlhAQABAIAAAP///wAAACwAAAAAAQABAAACAkQBADs=', 'base64'));
const GREYS = Array.from({ length: 255 }, () => [9, 8, 7]);

/** A file of each format, and what it holds, worked out by hand from its bytes. */
// biome-ignore format: one case on each line
const CASES: [id: string, file: Uint8Array<ArrayBuffer>, kind: ShapeKind, values: unknown][] = [
  ['tex', make.texFile([BGRA]), 'picture', TWO_PIXELS],
  ['dds', make.ddsFile({ ...BGRA, flags: 0x41, masks: MASKS }), 'picture', TWO_PIXELS],
  ['blp', make.blp2File([3, 8, 0], 2, 1, [BGRA.data]), 'picture', TWO_PIXELS],
  ['tga', sample('tga'), 'picture', ['030201ff 030201ff', '030201ff 030201ff']],
  ['pcx', sample('pcx'), 'picture', ['010305ff 020306ff']],
  ['bmp', make.bmpFile(1, 2, 24, [1, 2, 3, 0, 4, 5, 6, 0]), 'picture', ['060504ff', '030201ff']],
  ['png', new Uint8Array(encodePng({ ...BGRA, data: Uint8Array.from(BGRA.data) })), 'picture', ['01020304 05060708']],
  ['jpeg', make.flatJpegFile([0x40]), 'picture', flat('404040ff')],
  ['gif', WHITE_GIF, 'picture', ['ffffffff']],
  ['pal', make.palFile(...GREYS), 'picture', expect.arrayContaining([`000000ff${' 090807ff'.repeat(15)}`])],
  ['gat', make.gatFile(1, [[10, 1], [-10, 0]]), 'picture', ['ffffffff', '000000ff']],
  ['spr', make.sprFile([[2, 1, [1, 1]]], [], make.palFile([1, 2, 3])), 'picture', ['010203ff 010203ff']],
  ['act', make.actFile([[[{ type: 1 }], []]]), 'animation', [[['04030201']], []]],
  ['str', sample('str'), 'picture', ['010203ff 101014ff', '101014ff 010203ff']],
  ['dc6', sample('dc6'), 'picture', ['00000000 0300fcff', '0100feff 0000ffff']],
  ['dcc', sample('dcc'), 'animation', [[['0200fdff 0100feff']]]],
  ['dt1', sample('dt1'), 'picture', expect.arrayContaining([`00000000 0100feff 0200fdff${' 00000000'.repeat(29)}`, `0300fcff${' 00000000'.repeat(31)}`])],
  ['cof', sample('cof'), 'animation', [[['0200fdff 0100feff'], ['0900f6ff']]]],
  ['grp', sample('grp'), 'picture', ['00000000 0100feff 0100feff 0200fdff']],
  ['cel', sample('cel'), 'picture', ['0400fbff 0500faff', '0200fdff 0300fcff', '00000000 0100feff']],
  ['cl2', sample('cl2'), 'animation', [[['0100feff 0100feff 0200fdff 0300fcff']]]],
  ['wav', sample('wav'), 'sound', '16-bit PCM, 8,000 Hz, mono'],
  ['mp3', sample('mp3'), 'sound', 'Layer III, 22,050 Hz, mono'],
  ['ogg', sample('ogg'), 'sound', 'Vorbis, 22,050 Hz, stereo'],
  ['dbr', utf8('templateName,a.tpl,\r\nlevels,1;2,\r\n'), 'record', [['templateName', 'a.tpl'], ['levels', 1, 2]]],
  ['tpl', sample('tpl'), 'table', [['name', 'class', 'type', 'description', 'value', 'defaultValue'], ['level', 'array', 'int', null, null, null]]],
  ['dbc', make.dbcFile([[70, 1], [80, 5]], '\0one\0two\0'), 'table', [['field0', 'field1'], [70, 'one'], [80, 'two']]],
  ['tbl', sample('tbl', 1), 'table', [['number', 'key', 'text'], [0, 'a', 'one'], [1, 'b', 'two']]],
  ['w3i', sample('w3i'), 'table', expect.arrayContaining([['Name', 'Valley'], ['Author', 'Me'], ['Playable size', '52 × 60']])],
  ['w3e', sample('w3e'), 'picture', ['ffffffff', '000000ff']],
  ['map-objects', sample('map-objects'), 'table', [['id', 'base', 'name', 'life_uhpm'], ['hfoo', 'hfoo', null, 5], ['h000', 'hfoo', 'Guard', null]]],
  ['wts', sample('wts'), 'table', [['number', 'text', 'comment'], [7, 'one', null]]],
  ['imp', sample('imp'), 'table', [['path'], ['a.mdx']]],
  ['chk', sample('chk'), 'table', expect.arrayContaining([['Name', 'Valley'], ['Size', '64 × 96'], ['Units', 1]])],
  ['slk', sample('slk'), 'table', [['a'], [1]]],
  ['hash-table', sample('hash-table'), 'table', [expect.any(Array), [1, 'a'], [2, 'b']]],
  ['tags', sample('tags'), 'table', [['tag', 'text'], ['tagA', 'one'], ['tagB', 'two']]],
  ['tab-table', sample('tab-table'), 'table', [['a', 'b'], [1, 2]]],
  ['lua', make.compiledLuaFile('outer', 'inner'), 'text', ['outer = "inner"']],
  ['lua-source', sample('lua-source'), 'table', [['key', 'name'], [501, 'Red']]],
  ['pfx', sample('pfx'), 'table', [['emitter', 'texture', 'shader', 'record'], ['smoke', 'fx/a.tex', 'shaders/a.ssh', null]]],
  ['qst', sample('qst'), 'table', [['path', 'offset'], ['records/a.dbr', 36]]],
  ['cnv', sample('cnv'), 'table', [['path', 'offset'], ['records/a.dbr', 36]]],
  ['text', concat([utf8('Grüße\n'), utf8('안녕')]), 'text', ['Grüße', '안녕']],
];

/** The values of a scene need more than a line; `scene.test.ts` in the format's folder has them. */
const isModel = ({ decoders }) => 'scene' in decoders;

test('every format has a case', () => {
  const ids = ASSET_FORMATS.filter((format) => !isModel(format)).map(({ id }) => id);
  expect(CASES.map(([id]) => id).sort()).toEqual(ids.sort());
});

describe.each(CASES)('%s', (id, file, kind, values) => {
  const surroundings = {
    path: 'folder/a.bin',
    siblings: { 'FOLDER/A.SPR': sprite },
    settings: { show: 'height' },
    ...spriteSurroundings(id),
  };
  const valuesOf = async (bytes) => VALUES_OF[kind]((await decodeAs(kind, bytes, surroundings)).shape);

  test('is recognised by its content, and gives its values', async () => {
    expect(formatOf(file, surroundings.path)?.id).toBe(id);
    expect(await valuesOf(file)).toEqual(values);
  });

  test('reads the same from the middle of a larger buffer, and leaves it unchanged', async () => {
    const padded = concat([utf8('abc'), file, utf8('defg')]);
    const before = padded.slice();
    expect(await valuesOf(padded.subarray(3, -4))).toEqual(values);
    expect(padded).toEqual(before);
  });

  test('gives a shape that can cross to another thread', async () => {
    const { shape } = await decodeAs(kind, file, surroundings);
    expect(VALUES_OF[kind](structuredClone(shape))).toEqual(values);
  });
});
