import { describe, expect, test } from 'vitest';
import { concat, utf8 } from '../../bytes/arrays';
import { loadEncoder } from '../../codecs/text';
import { UNWATCHED } from '../../model/job';
import { bmpFile } from '../../testing/asset-files';
import { firstBitmap, rowsOfPixels } from '../../testing/assets';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { prose } from '../../testing/random';
import { archiveOf, drop } from '../../testing/workspace';
import { readZip } from '../../testing/zip';
import { makeThumbnails } from '../convert/gallery';
import { exportFiles } from '../export/export-files';
import { planExport } from '../export/plan';
import { zipTarget } from '../export/zip-target';
import { searchFiles } from '../search/search';
import { decodeFile } from './decode';

const korean = await loadEncoder('euc-kr');
const russian = await loadEncoder('windows-1251');
const POTIONS = '501#빨간포션#\r\n502#주황포션#\r\n';
const HERBS = 'Это зелье из красных трав, которое восстанавливает здоровье героя.';

const openGrf = async (files) => drop({ 'a.grf': await archiveOf('grf-200', files) });
const openMpq = async (files) => drop({ 'a.mpq': await archiveOf('mpq-v1', files) });
const textOf = ({ catalog, workspace }, path: string) =>
  decodeFile(catalog, catalog.find(path), workspace.host, 'text');

async function converted({ catalog, workspace }) {
  const pieces = [];
  const plan = await planExport(catalog, [...catalog.files], 'anywhere', UNWATCHED, { convert: true });
  await exportFiles(
    plan,
    zipTarget(workspace.pool, async (piece) => void pieces.push(piece)),
    workspace.pool,
    UNWATCHED,
  );
  return readZip(concat(pieces));
}

describe('the text of a file', () => {
  test('in a GRF is Korean however short it is, and whichever way names are spelled', async () => {
    const opened = await openGrf({ 'data/a.txt': korean(POTIONS), 'data/ascii.txt': 'plain', 'data/new.txt': POTIONS });
    expect(Buffer.from((await converted(opened)).get('data/a.csv')).toString()).toContain(
      '501,빨간포션\r\n502,주황포션',
    );
    opened.catalog.layers[0].codePage = 'windows-1252';
    expect((await textOf(opened, 'data/a.txt')).shape.text).toBe(POTIONS);
    expect((await textOf(opened, 'data/ascii.txt')).shape.encoding).toBe('euc-kr');
    expect((await textOf(opened, 'data/new.txt')).shape).toMatchObject({ text: POTIONS, encoding: 'utf-8' });
  });

  test('follows the code page that is chosen for its archive', async () => {
    const opened = await openMpq({ 'a.txt': russian('Да') });
    opened.catalog.layers[0].chooseCodePage('windows-1251');
    expect((await textOf(opened, 'a.txt')).shape.text).toBe('Да');
  });

  test('in a GRF is Western if that code page is chosen', async () => {
    const opened = await openGrf({ 'data/a.txt': Uint8Array.of(0x31, 0x23, 0xc9, 0xe9, 0x23, 0x0a) });
    opened.catalog.layers[0].chooseCodePage('windows-1252');
    expect((await textOf(opened, 'data/a.txt')).shape.text).toBe('1#Éé#\n');
  });

  test('is converted and searched in the encoding that is chosen for that file alone', async () => {
    const table = russian('501#Да#\r\n502#Да#\r\n');
    const opened = await openGrf({ 'data/a.txt': table, 'data/b.txt': table });
    const { catalog, workspace } = opened;
    catalog.layers[0].chosenEncodings.set(catalog.entryOf(catalog.find('data/b.txt')), 'windows-1251');
    const zip = await converted(opened);
    const holdsRussian = (path: string) => Buffer.from(zip.get(path)).includes('501,Да');
    expect([holdsRussian('data/a.csv'), holdsRussian('data/b.csv')]).toEqual([false, true]);
    const paths = [];
    const call = { ...UNWATCHED, emit: async (piece) => void paths.push(...piece.map(({ file }) => file.path)) };
    await searchFiles(catalog, catalog.files, { pattern: { kind: 'text', text: 'да' } }, workspace.pool, call);
    expect(paths).toEqual(['data/b.txt']);
  });

  test.each([
    { kind: 'text', text: 'ЗЕЛЬЕ' },
    { kind: 'regex', text: 'зел.е' },
  ] as const)('is searched as it is shown, by $kind', async (pattern) => {
    const opened = await openMpq({ 'a.txt': concat([prose(100_000), russian(`\n${HERBS}`)]) });
    expect((await textOf(opened, 'a.txt')).shape.text).toContain(HERBS);
    const hits = [];
    const call = { ...UNWATCHED, emit: async (piece) => void hits.push(...piece.flatMap((file) => file.hits)) };
    await searchFiles(opened.catalog, opened.catalog.files, { pattern }, opened.workspace.pool, call);
    expect(hits).toMatchObject([{ before: 'Это ', match: 'зелье', encoding: 'windows-1251' }]);
  });

  test('is not converted where that would lose a character, and the report says so', async () => {
    const broken = concat([utf8(`\ufeff${POTIONS}503#`), Uint8Array.of(0xe9), utf8('#\r\n')]);
    const zip = await converted(await openGrf({ 'data/a.txt': broken }));
    expect([new Uint8Array(zip.get('data/a.txt')), zip.has('data/a.csv')]).toEqual([broken, false]);
    expect(Buffer.from(zip.get('rummage-report.txt')).toString()).toMatch(
      /a\.txt: saved as it is.*not valid in Unicode/,
    );
  });

  test.skipIf(!CORPUS)(
    'is Western in a real table with a few Korean lines, which is therefore not converted',
    async () => {
      const path = 'data/idnum2itemdesctable.txt';
      const opened = await drop({ 'a.grf': corpusBytes('grf/v200-table-not-last.grf') });
      const { shape, warnings } = await textOf(opened, path);
      expect([shape.encoding, shape.text.includes('\ufffd'), shape.text.includes('•')]).toEqual([
        'windows-1252',
        false,
        true,
      ]);
      expect(warnings).toEqual([expect.stringContaining('looks like Korean')]);
      expect((await converted(opened)).has(path)).toBe(true);
    },
  );
});

test.each([
  ['a GRF', openGrf, '00000000'],
  ['an MPQ', openMpq, 'ff00ffff'],
])('magenta in %s is the same in the viewer, the gallery and an export', async (_, open, pixel) => {
  const opened = await open({ 'data/flag.bmp': bmpFile(1, 1, 24, [255, 0, 255, 0]) });
  const { catalog, workspace } = opened;
  const file = catalog.find('data/flag.bmp');
  const bitmaps = [
    (await decodeFile(catalog, file, workspace.host, 'picture')).shape.frames[0][0],
    (await makeThumbnails(catalog, [file], workspace.pool, UNWATCHED))[0].bitmap,
    await firstBitmap(new Uint8Array((await converted(opened)).get('data/flag.png'))),
  ];
  expect(bitmaps.flatMap(rowsOfPixels)).toEqual([pixel, pixel, pixel]);
});
