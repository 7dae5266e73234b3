import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { loadEncoder } from '../../codecs/text';
import type { FoundArchive } from '../../model/game';
import { ragnarok } from '.';

/** From the bottom up, with a minus before what is switched off. */
function arrange(paths: string, orderFiles: Record<string, string | Bytes> = {}) {
  const files = Object.entries(orderFiles).map(
    ([path, text]) => [path, typeof text === 'string' ? utf8(text) : text] as const,
  );
  const archives = paths.split(' ').map((path) => ({ path, archive: {} }) as FoundArchive);
  const { layers, warnings } = ragnarok.arrange(archives, new Map(files));
  return { order: layers.map(({ found, enabled }) => (enabled ? '' : '-') + found.path).join(' '), warnings };
}

test('knows the files that state an order', () => {
  const names = ['ro/DATA.INI', 'data.ini', 'patch.txt', 'Patch2.txt', 'web/plist.txt', 'patchlist.txt'];
  expect([...names, 'patchnotes.txt', 'setup.ini'].filter((name) => ragnarok.isOrderFile?.(name))).toEqual(names);
});

describe('DATA.INI', () => {
  const INI = '[Data]\r\n0=server.grf\r\n1=rdata.grf\r\n2=data.grf\r\n';

  test.each([
    ['plain', INI],
    ['with a byte-order mark', `\ufeff${INI}`],
    ['in UTF-16', new Uint8Array(Buffer.from(`\ufeff${INI}`, 'utf16le'))],
    ['with other line ends', INI.replaceAll('\r\n', '\r')],
    ['in capitals', INI.toUpperCase()],
    ['without its heading', INI.replace('[Data]', '')],
    ['out of order, with gaps', '[data]\n10=data.grf\n3=\n2=rdata.grf\n1=server.grf'],
    ['with spaces and quotes', ' [ Data ] \n\n 0 = "server.grf"\n1\t=\t.\\rdata.grf \n2=data.grf'],
    ['with comments', '; order\n[Data]\n//0=old.grf\n0=server.grf ; ours\n#1=x.grf\n1=rdata.grf // test\n2=data.grf'],
    ['among other sections', `[Video]\n0=full\n${INI}[Other]\n3=x.grf`],
  ])('%s, lets the lowest number win', (_, ini) => {
    expect(arrange('server.grf data.grf rdata.grf', { 'DATA.INI': ini })).toEqual({
      order: 'data.grf rdata.grf server.grf',
      warnings: [],
    });
  });

  test('switches off what it does not list, names what is missing, and leaves patches on top', () => {
    expect(arrange('ro/2.thor ro/backup/data.grf ro/server.grf ro/1.gpf ro/data.grf', { 'ro/DATA.INI': INI })).toEqual({
      order: '-ro/backup/data.grf ro/data.grf ro/server.grf ro/1.gpf ro/2.thor',
      warnings: [
        expect.stringMatching(/not open: rdata.grf$/),
        expect.stringMatching(/switched off: ro.backup.data.grf$/),
      ],
    });
  });

  test('takes a no-break space, as pasted from a forum, for a space', () => {
    expect(arrange('x.grf', { 'DATA.INI': '0=my\u00a0server.grf' }).warnings[0]).toMatch(/my server.grf$/);
  });

  test.each([
    ['euc-kr', '서버.grf'],
    ['windows-1252', 'Sérvér.grf'],
    ['windows-1251', 'сервер.grf'],
    ['shift_jis', 'ソース.grf'],
    ['utf-8', '서버.grf'],
  ])('in %s finds %s, also by its decomposed name', async (codePage, name) => {
    const ini = (await loadEncoder(codePage))(`[Data]\r\n0=data.grf\r\n1=${name}\r\n`) as Bytes;
    for (const file of [name, name.normalize('NFD')])
      expect(arrange(`data.grf ${file}`, { 'DATA.INI': ini })).toEqual({ order: `${file} data.grf`, warnings: [] });
  });

  test('finds archives that were dropped apart from it', () => {
    expect(arrange('ro/rdata.grf ro/server.grf ro/data.grf', { 'DATA.INI': INI }).order).toBe(
      'ro/data.grf ro/rdata.grf ro/server.grf',
    );
  });

  test.each([
    ['[Data]\nfirst: a.grf', /is ignored/],
    ['[Data]\n0=other.grf', /not open: other.grf/],
    ['[Data]\n0=b.grf\n0=a.grf', /number 0 twice/],
  ])('%j switches nothing off, and says what is wrong', (ini, warning) => {
    expect(arrange('a.grf b.grf', { 'DATA.INI': ini })).toEqual({
      order: 'a.grf b.grf',
      warnings: [expect.stringMatching(warning)],
    });
  });
});

test.each([
  ['official names', 'x.thor mine.grf RDATA.grf data.grf', 'data.grf RDATA.grf mine.grf x.thor'],
  ['no rule', 'zeta.grf alpha.grf z.gpf a.gpf', 'zeta.grf alpha.grf z.gpf a.gpf'],
  ['numbers', 'patch10.gpf patch2.thor patch.gpf', 'patch.gpf patch2.thor patch10.gpf'],
  ['leading numbers', '0010_a.thor 0009_z.rgz', '0009_z.rgz 0010_a.thor'],
  ['dates', '2024-02-01a.gpf 2023-12-24b.rgz 20231224a.gpf', '20231224a.gpf 2023-12-24b.rgz 2024-02-01a.gpf'],
  ['days first', '01022021_b.gpf 14122020_a.gpf x_05012021.gpf', '14122020_a.gpf x_05012021.gpf 01022021_b.gpf'],
  ['months first', '02012021.gpf 01052021.gpf 12142020.gpf', '12142020.gpf 01052021.gpf 02012021.gpf'],
])('without it, goes by %s', (_, given, expected) => {
  expect(arrange(given)).toEqual({ order: expected, warnings: [] });
});

test("a patcher's list overrules the names", () => {
  const list = '//1 old.thor\r\n10 A1.thor\r\n9\tz.grf\r\n2 a2.thor\r\n11 absent.thor\r\n';
  expect(arrange('a1.thor a2.thor z.grf data.grf', { 'plist.txt': list })).toEqual({
    order: 'data.grf a2.thor z.grf a1.thor',
    warnings: [],
  });
});
