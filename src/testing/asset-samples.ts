import jpegJs from 'jpeg-js';
import { concat, utf8 } from '../bytes/arrays';
import { toGif } from '../workspace/convert/gif';
import { toPng } from '../workspace/convert/png';
import * as make from './asset-files';
import { SPRITE_SAMPLES } from './blizzard-sprites';
import { strFile } from './effects';
import { anmFile, mdxAttachment, mdxFile, mshFile, pfxFile, questFile } from './game-models';
import * as maps from './map-files';
import { gndFile, rsmFile, rswFile } from './ragnarok-world';
import { noise, prose } from './random';

const bitmap = { width: 9, height: 9, rgba: noise(9 * 9 * 4) };
export const sprite = make.sprFile([[2, 2, [1, 0, 2, 1]]], [[1, 1, [1, 2, 3, 4]]], make.palFile([1, 2, 3]));
const texture = { width: 4, height: 4, mips: 3, fourCc: 'DXT5', data: noise(48) };

/** A small file of each asset format, by its id. */
export const ASSET_SAMPLES: [string, Uint8Array<ArrayBuffer>][] = [
  ['tex', make.texFile([texture, texture], 10)],
  ['dds', make.ddsFile({ width: 2, height: 2, mips: 2, bits: 16, masks: [0xf800, 0x7e0, 0x1f, 0], data: noise(10) })],
  ['blp', make.blp2File([2, 8, 1], 4, 4, [noise(16), noise(16)], new Uint8Array())],
  ['blp', make.blp2File([1, 4, 0], 2, 2, [noise(6), noise(2)])],
  ['blp', make.blp1JpegFile(make.flatJpegFile([1, 2, 3, 4], true), 8, 8, 8)],
  ['tga', make.tgaFile(10, 2, 2, 24, 0, [0x83, 1, 2, 3])],
  ['pcx', make.pcxFile(2, 1, 3, 2, [1, 2, 0xc2, 3, 5, 6])],
  ['bmp', make.bmpFile(3, 2, 8, [3, 1, 0, 0, 0, 3, 0, 1, 0, 0, 0, 1], [1, 2], 1)],
  ['bmp', make.bmpFile(2, 2, 16, noise(8), [0xf800, 0x7e0, 0x1f], 3)],
  ['png', toPng(bitmap)],
  ['jpeg', new Uint8Array(jpegJs.encode({ ...bitmap, data: bitmap.rgba }).data)],
  ['gif', toGif([bitmap, bitmap], [50, 50])],
  ['pal', make.palFile([1, 2, 3])],
  [
    'gat',
    make.gatFile(1, [
      [1, 0],
      [2, 1],
    ]),
  ],
  ['rsm', rsmFile(0x104)],
  ['rsm', rsmFile(0x203)],
  ['gnd', gndFile(0x109)],
  ['rsw', rswFile(0x201)],
  ['spr', sprite],
  ['act', make.actFile([[[{}, { type: 1 }], [{ degrees: 30 }]]])],
  ['str', strFile('a.spr')],
  ...SPRITE_SAMPLES,
  ['wav', make.wavFile([0, 100, -100])],
  ['mp3', concat([utf8('ID3\x03\0\0\0\0\0\x01\0'), Uint8Array.of(0xff, 0xf3, 0x90, 0xc0)])],
  ['ogg', concat([utf8('OggS'.padEnd(26, '\0')), utf8('\x01\x1e\x01vorbis\0\0\0\0\x02\x22\x56\0\0')])],
  [
    'dbc',
    make.dbcFile(
      [
        [1, 1],
        [2, 3],
      ],
      '\0a\0b\0',
    ),
  ],
  ['tbl', make.starCraftTblFile(['one', 'two'])],
  [
    'tbl',
    make.diabloTblFile([
      ['a', 'one'],
      ['b', 'two'],
    ]),
  ],
  ['w3i', maps.infoFile('Valley', 'Me')],
  [
    'w3e',
    maps.terrainFile([
      [0, 0],
      [10, 1],
    ]),
  ],
  ['map-objects', maps.objectsFile({ hfoo: [['uhpm', 5]], hfooh000: [['unam', 'Guard']] }, { version: 3 })],
  ['wts', maps.wtsFile({ 7: 'one' })],
  ['imp', maps.importsFile('a.mdx')],
  ['chk', maps.scenarioFile('Valley', maps.unitSection(214, 1, 2))],
  ['slk', utf8('ID;P\nC;X1;Y1;K"a"\nC;Y2;K1\nE\n')],
  ['hash-table', utf8('1#a#\n2#b#\n')],
  ['tpl', utf8('Group\n{\nname = "All"\nVariable\n{\nname = "level"\nclass = "array"\ntype = "int"\n}\n}\n')],
  ['tags', utf8('tagA=one\ntagB=two\n')],
  ['tab-table', utf8('a\tb\n1\t2\n')],
  ['lua', make.compiledLuaFile('a', 'b')],
  ['lua-source', utf8('t = { [501] = { name = "Red" } }')],
  ['mdx', mdxFile({ extra: mdxAttachment('a.mdl') })],
  ['msh', mshFile()],
  ['msh', mshFile(10)],
  ['anm', anmFile()],
  ['pfx', pfxFile()],
  ['qst', questFile('QST2')],
  ['cnv', questFile('CNV ')],
  ['text', prose(300)],
];
