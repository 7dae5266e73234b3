import { describe, expect, test } from 'vitest';
import { concat, utf8, viewOf } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { packByteStrings } from '../../../bytes/byte-strings';
import { Mark } from '../../../model/entries';
import { hashesOf, mpqOf, openTestMpq, scanForNames, withoutListfile, withTables } from '../../../testing/mpq';
import { noise, prose } from '../../../testing/random';
import { PKWARE } from '../writing/recipe';

describe('names', () => {
  test.each([
    ['line feeds', 'a b.txt\nsub\\c;d.txt'],
    ['carriage returns', 'a b.txt\rsub\\c;d.txt\r'],
    ['mixed line ends and empty lines', '\r\n\na b.txt\rsub\\c;d.txt\n'],
    ['a byte-order mark', '\ufeffa b.txt\r\nsub\\c;d.txt'],
    ['UTF-16', new Uint8Array(Buffer.from('\ufeffa b.txt\r\nsub\\c;d.txt', 'utf16le'))],
    ['slashes, blanks and semicolons', 'Files:\n other; a b.txt \t\nsub/c;d.txt'],
  ])('a listfile with %s', async (_, list) => {
    const bytes = withTables(await mpqOf({ 'a b.txt': 'a', 'sub/c;d.txt': 'c', list }), ({ slotOf }) => {
      slotOf('(listfile)')[3] = slotOf('list')[3];
      slotOf('list')[3] = -2;
    });
    expect((await openTestMpq(bytes)).paths().sort()).toEqual(['(listfile)', 'a b.txt', 'sub/c;d.txt']);
  });

  test('come back from well-known names and from contents, and the rest get a type', async () => {
    const files = {
      'war3map.j': 'call Play("Sounds\\\\Horn.wav")\nset model = "Units\\\\Hero.mdl"',
      'Sounds/Horn.wav': noise(50),
      'Units/Hero.mdx': concat([utf8('MDLX'), Uint8Array.of(0, 0xff), utf8('Icons\\BTNHero.blp\0')]),
      'Icons/BTNHero.blp': 'BLP1',
      'ReplaceableTextures/CommandButtonsDisabled/DISBTNHero.blp': 'BLP1',
    };
    const opened = await openTestMpq(
      withoutListfile(await mpqOf({ ...files, unmentioned: 'DDS data' }, { encrypted: true })),
    );
    const before = opened.archive.entries;
    expect(opened.archive.names?.recovery.namelessCount).toBe(5);
    await scanForNames(opened);
    expect(opened.paths().sort()).toEqual([...Object.keys(files), 'File00000005.dds'].sort());
    expect(before.marks.filter((marks) => marks & Mark.nameless)).toHaveLength(5);
    expect(
      opened.archive.names?.recovery
        ?.entriesToScan()
        .map((entry) => opened.paths()[entry])
        .sort(),
    ).toEqual(['File00000005.dds', 'Units/Hero.mdx', 'war3map.j']);
  });

  test('without a sector table, a key comes from a known start or else from the name', async () => {
    const sound = concat([new ByteBuilder().bytes(utf8('RIFF')).u32(92).finish(), noise(92)]);
    const bytes = await mpqOf(
      { 'a.wav': sound, 'x/b.bin': noise(100) },
      { version: 2, encrypted: true, singleUnitLimit: 100 },
    );
    const { archive, readPath } = await openTestMpq(withoutListfile(bytes));
    expect(await readPath('File00000000.xxx')).toEqual(sound);
    await expect(readPath('File00000001.xxx')).rejects.toMatchObject({ kind: 'locked' });
    expect(archive.names?.recovery.offer(packByteStrings(2, (index) => utf8(['wrong', 'X/B.bin'][index])))).toBe(1);
    expect(await readPath('X/B.bin')).toEqual(noise(100));
  });
});

describe('protected maps', () => {
  const SCENARIO = 'staredit/scenario.chk';
  const REAL = prose(5000);
  const mapOf = (extras = {}) => mpqOf({ [SCENARIO]: REAL, ...extras }, { packer: PKWARE });

  /** Lays the slots of `paths` in a row from the scenario's home slot, all under its name. `null` is a free slot. */
  const inARow = (bytes: Uint8Array<ArrayBuffer>, paths: (string | null)[], locale = 0) =>
    withTables(bytes, ({ slots, slotOf }) => {
      const blocks = paths.map((path) => path && slotOf(path)[3]);
      const [hashA, hashB, home] = hashesOf(SCENARIO);
      for (const slot of slots) slot.fill(-1);
      for (const [step, block] of blocks.entries()) {
        if (block !== null) slots[(home + step) & (slots.length - 1)].set([hashA, hashB, step * locale, Number(block)]);
      }
    });

  test.each(['map.scx', 'map.mpq', 'map.w3x', 'map'])('junk in header and flags is ignored in %s', async (name) => {
    const bytes = withTables(await mapOf(), ({ blockOf }) => {
      blockOf(SCENARIO)[1] = -1;
      blockOf(SCENARIO)[3] |= 0x07100000;
    });
    viewOf(bytes).setUint32(4, 0x5a415053, true);
    viewOf(bytes).setUint16(12, 2, true);
    const { readPath, archive } = await openTestMpq(bytes, name);
    expect(await readPath(SCENARIO)).toEqual(REAL);
    expect(archive.describe()).toContainEqual({ label: 'Protection', text: 'junk in the header' });
  });

  test.each([
    ['the first of two', ['decoy', SCENARIO]],
    ['behind a free slot', [SCENARIO, null, 'decoy']],
  ])('a decoy that is %s does not get the name', async (_, row) => {
    const { readPath, archive, entryOf } = await openTestMpq(inARow(await mapOf({ decoy: 'junk' }), row));
    expect(await readPath(SCENARIO)).toEqual(REAL);
    expect(archive.entries.marks[entryOf('File00000001.xxx')]).toBe(Mark.decoy | Mark.nameless);
  });

  test('the last match loses the name if it cannot be read', async () => {
    const broken = withTables(await mapOf({ decoy: 'junk' }), ({ blockOf }) => blockOf('decoy').set([2 ** 31 - 1], 2));
    expect(await (await openTestMpq(inARow(broken, [SCENARIO, 'decoy']))).readPath(SCENARIO)).toEqual(REAL);
  });

  test('locales are no decoys', async () => {
    const { archive, paths } = await openTestMpq(inARow(await mapOf({ german: 'Karte' }), [SCENARIO, 'german'], 0x407));
    expect(paths()).toEqual([SCENARIO, SCENARIO]);
    expect([archive.variant?.(0), archive.variant?.(1)].sort()).toEqual(['', 'de-DE']);
  });

  test('a short sector is filled with zeros', async () => {
    const { readPath, warnings } = await openTestMpq(
      withTables(await mapOf(), ({ blockOf }) => blockOf(SCENARIO).set([6000], 2)),
    );
    expect(await readPath(SCENARIO)).toEqual(concat([REAL, new Uint8Array(1000)]));
    expect(warnings).toHaveLength(1);
  });

  test.each([2 ** 30, 2 ** 23])('a valid table of empty sectors does not give %d zeros', async (size) => {
    const bytes = withTables(await mapOf({ 'table.ogg': new Uint8Array(size / 1024 + 4) }), ({ blockOf, rehash }) => {
      blockOf('table.ogg').set([size, 0x80000200], 2);
      rehash('table.ogg', 'unlisted');
    });
    const { readPath, archive, entryOf } = await openTestMpq(bytes);
    await expect(readPath('File00000001.xxx')).rejects.toMatchObject({ kind: 'damaged' });
    expect(archive.entries.marks[entryOf('File00000001.xxx')] & Mark.decoy).toBeTruthy();
  });
});
