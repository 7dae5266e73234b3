import { describe, expect, test } from 'vitest';
import { type Bytes, concat, NO_BYTES, toHex, utf8, viewOf } from '../../../bytes/arrays';
import { ByteBuilder } from '../../../bytes/builder';
import { byteStringAt } from '../../../bytes/byte-strings';
import { GiB, MiB } from '../../../bytes/limits';
import { memorySource, withHeldRange } from '../../../bytes/source';
import { writeToMemory } from '../../../bytes/target';
import { Mark } from '../../../model/entries';
import { UNWATCHED } from '../../../model/job';
import { newEntry } from '../../../model/save-steps';
import type { EntryToSave } from '../../../model/saving';
import { countingSource, openWith } from '../../../testing/archives';
import { editable, grfExtractor, grfOf, lockedRow, packedRow, thorOf, underKey, zlib } from '../../../testing/grf';
import { noise, prose } from '../../../testing/random';
import { archiveOf } from '../../../testing/workspace';
import type { Draft } from '../../../workspace/edits/draft';
import { sumOfKey } from '../common/locks';
import { keyOf } from '../common/server-key';
import { thor } from '../thor';
import { grf } from '.';
import { grfSaver } from './saver';

const [A, B, C] = [prose(5000, 1), prose(600, 2), prose(700, 3)];
const [a, b] = [packedRow('data\\a.txt', A), packedRow('data\\b.txt', B)];
const holds = (archive: Uint8Array, part: Uint8Array) => Buffer.from(archive).includes(Buffer.from(part));
const markerOf = async (password: string) =>
  packedRow('__encryption.info', new ByteBuilder().u32(await sumOfKey(keyOf({ password }))).finish());
const put = (path: string, content: Bytes) => (draft: Draft) => draft.put(path, content);

/** Entries as they come from an archive. */
async function entriesOf(bytes: Bytes, source = memorySource(bytes), password?: string): Promise<EntryToSave[]> {
  const { archive, paths, read } = await openWith(grf, bytes, 'x', password ? { password } : undefined);
  const sourceArchive = { format: 'grf', archive, source };
  return paths().map((path, entry) => ({
    path,
    name: byteStringAt(archive.entries.names, entry),
    marks: 0,
    size: archive.entries.sizes[entry],
    from: { sourceArchive, entry, isIntact: true, isRenamed: false },
    read: () => read(entry),
    async *stream() {
      yield await read(entry);
    },
  }));
}

describe('contents', () => {
  test.each(['grf-200', 'grf-300', 'grf-200-des', 'grf-103', 'grf-alpha', 'arcturus-pak', 'thor', 'rgz'])(
    'an edited %s saves as every variety',
    async (id) => {
      const files = { 'data/몸.gat': A, 'data/old.txt': B, 'data/gone.txt': C, 'data/noise': noise(900), empty: '' };
      const session = await editable({ source: await archiveOf(id, files) }, async (draft, find) => {
        // In the old versions the extension picks the cipher.
        await draft.rename([{ file: find('data/몸.gat'), path: 'data/¸ö/new.txt' }]);
        await draft.remove(find('data/gone.txt'));
        await draft.put('data/old.txt', C);
        await draft.put('data/똠.txt', B);
      });
      const expected = { 'data/몸/new.txt': A, 'data/old.txt': C, 'data/noise': noise(900), 'data/똠.txt': B };
      for (const variety of ['grf-200', 'grf-300', 'thor', 'rgz']) {
        expect(await (await session.save(variety)).contents(), variety).toEqual({ ...expected, empty: NO_BYTES });
      }
      const { bytes, archive, paths } = await session.save('grf-200');
      const read = grfExtractor(bytes);
      for (const [path, content] of Object.entries(expected)) {
        expect(await read(byteStringAt(archive.entries.names, paths().indexOf(path)))).toEqual(content);
      }
    },
  );

  test.each(['grf-200', 'grf-300', 'thor'])('%s copies stored bytes, and only a THOR shares them', async (variety) => {
    const patch = thorOf([a, b, { ...a, name: 'data\\twin.txt' }, 'data\\gone.txt']);
    const { bytes, archive } = await (await editable({ patch }, put('data/b.txt', C))).save(variety);
    expect([holds(bytes, a.stored), holds(bytes, b.stored)]).toEqual([true, false]);
    expect(archive.plan(2).offset === archive.plan(0).offset).toBe(variety === 'thor');
    expect([...archive.entries.marks]).toEqual(variety === 'thor' ? [0, 0, 0, Mark.deletion] : [0, 0, 0]);
  });

  test('a patch holds deletions as a THOR, and points to that as a GRF', async () => {
    const session = await editable({ base: grfOf([a, b, packedRow('kept', C)]) }, async (draft, find) => {
      await draft.rename([{ file: find('data/a.txt'), path: 'data/c.txt' }]);
      await draft.remove(find('data/b.txt'));
    });
    const saved = await session.save('thor', { what: 'changes' });
    expect(await saved.contents()).toEqual({ 'data/c.txt': A, 'data/a.txt': 'deletion', 'data/b.txt': 'deletion' });
    const asGrf = await session.save('grf-200', { what: 'changes' });
    expect(await asGrf.contents()).toEqual({ 'data/c.txt': A });
    expect(asGrf.notes).toEqual([expect.stringMatching(/^2 deletions left out.*a THOR$/)]);
  });

  test('a GRF with a deletion, as earlier releases wrote it, still removes that path', async () => {
    const patch = grfOf([{ name: 'data\\a.txt', stored: NO_BYTES, size: 0, flags: 0x10 }]);
    const session = await editable({ 'data.grf': grfOf([a, b]), 'patch.gpf': patch });
    expect(await (await session.save('grf-200', { what: 'merged' })).contents()).toEqual({ 'data/b.txt': B });
  });

  test('no two entries of a GRF overlap, as rpatchur demands', async () => {
    const base = thorOf([a, { ...a, name: 'twin' }, b, { ...a, name: 'triplet' }, { ...b, name: 'other' }]);
    const { archive, bytes } = await (await editable({ base })).save('grf-200');
    const plans = [0, 1, 2, 3, 4].map((entry) => archive.plan(entry)).sort((x, y) => x.offset - y.offset);
    expect(plans.slice(1).map(({ offset }) => offset)).toEqual(
      plans.slice(0, -1).map(({ offset, length }) => offset + length),
    );
    const read = grfExtractor(bytes);
    expect([await read(utf8('triplet')), await read(utf8('other'))]).toEqual([A, B]);
  });

  test('a large new file is packed in pieces, and can be cancelled', async () => {
    const [content, stop] = [new Uint8Array(9 * MiB).fill(7), new AbortController()];
    const order = { variety: 'grf-200', entries: [newEntry('large', content)], encrypt: false };
    const { write } = await grfSaver.prepare(order, UNWATCHED);
    const { read } = await openWith(grf, await writeToMemory((target) => write(target, UNWATCHED)), 'x');
    expect(Buffer.compare(await read(0), content)).toBe(0);
    const job = { signal: stop.signal, progress: () => stop.abort() };
    await expect(writeToMemory((target) => write(target, job))).rejects.toMatchObject({ kind: 'cancelled' });
  });

  test('an edited signature stays, and a damaged entry is copied', async () => {
    const base = grfOf([{ ...a, stored: a.stored.subarray(0, 99) }, b]);
    base.set(utf8('Our Own Server\0'));
    const { bytes } = await (await editable({ base }, put('c', C))).save('grf-300');
    expect([bytes.subarray(0, 15), holds(bytes, a.stored.subarray(0, 99))]).toEqual([utf8('Our Own Server\0'), true]);
  });

  test.each(['grf-200', 'rgz'])('the data.integrity of a THOR stays out of %s', async (variety) => {
    const saved = await (await editable({ patch: thorOf([a, packedRow('data.integrity', B)]) })).save(variety);
    expect([saved.paths(), saved.notes]).toEqual([['data/a.txt'], [expect.stringContaining('data.integrity')]]);
  });

  test('an entry that lies outside its archive is named', async () => {
    const session = await editable({ base: grfOf([a, { ...b, packed: 99_999 }]) });
    await expect(session.prepare('grf-200')).rejects.toThrow('"data/b.txt" lies beyond the end');
  });
});

describe('locks', () => {
  const lockedGrf = async (password: string, row = a) => grfOf([lockedRow(row, password), await markerOf(password)]);

  test.each(['grf-200', 'thor'])('%s takes locked entries without the key, renamed too', async (variety) => {
    const session = await editable({ base: await lockedGrf('pw') }, (draft, find) =>
      draft.rename([{ file: find('data/a.txt'), path: 'moved' }]),
    );
    const { bytes, paths } = await session.save(variety);
    expect(paths()).toEqual(['moved', '__encryption.info']);
    expect(await (await openWith(variety === 'thor' ? thor : grf, bytes, 'x', { password: 'pw' })).read(0)).toEqual(A);
  });

  test('an RGZ takes them only with the key', async () => {
    const files = { base: thorOf([lockedRow(a, 'pw')]) };
    await expect((await editable(files)).prepare('rgz')).rejects.toThrow('"data/a.txt" is locked');
    const { bytes } = await (await editable(files, undefined, 'pw')).save('rgz');
    expect(await (await (await editable({ bytes })).save('grf-200')).contents()).toEqual({ 'data/a.txt': A });
  });

  test.each([true, false])('a new entry is locked if asked (%s), and a locked table stays so', async (encrypt) => {
    const content = noise(50_000);
    const base = grfOf([lockedRow(a, 'pw')], { tablePassword: 'pw' });
    const { bytes, archive, read } = await (await editable({ base }, put('new', content), 'pw')).save('grf-200', {
      encrypt,
    });
    const { offset, length } = archive.plan(1);
    const stored = bytes.subarray(offset, offset + length);
    expect(toHex((encrypt ? underKey(stored, 'pw', content.length) : stored).subarray(0, 2))).toBe('789c');
    expect(Buffer.compare(await read(1), content)).toBe(0);
    await expect(openWith(grf, bytes, 'x')).rejects.toMatchObject({ kind: 'locked' });
  });

  test('encrypting needs a key', async () => {
    const session = await editable({ base: await lockedGrf('pw') }, put('new', C));
    await expect(session.prepare('grf-200', { encrypt: true })).rejects.toThrow("only with a server's key");
  });

  test('entries under two keys are not merged', async () => {
    const session = await editable({ '1.grf': await lockedGrf('one'), '2.grf': await lockedGrf('two', b) });
    await expect(session.prepare('grf-200', { what: 'merged' })).rejects.toThrow(
      /"data\/[ab].txt" is locked.*another key/,
    );
  });

  test('with both keys, all entries and the marker end up under the first', async () => {
    const [kept] = await entriesOf(await lockedGrf('one'), undefined, 'one');
    const entries = [kept, ...(await entriesOf(await lockedGrf('two', b), undefined, 'two'))];
    const { write } = await grfSaver.prepare({ variety: 'grf-200', entries, encrypt: true }, UNWATCHED);
    const bytes = await writeToMemory((target) => write(target, UNWATCHED));
    const { read } = await openWith(grf, bytes, 'x', { password: 'one' });
    expect([await read(0), await read(1)]).toEqual([A, B]);
    const keyless = await openWith(grf, bytes, 'x');
    await expect(keyless.read(1)).rejects.toMatchObject({ kind: 'locked' });
    expect(viewOf(await keyless.read(2)).getUint32(0, true)).toBe(await sumOfKey(keyOf({ password: 'one' })));
  });

  test('an entry that is stored without saying so is packed before it joins locked ones', async () => {
    const plain = grfOf([{ name: 'plain', stored: B, size: B.length }]);
    const session = await editable({ '1.grf': await lockedGrf('pw'), '2.grf': plain });
    expect((await (await session.save('grf-200', { what: 'merged' })).contents()).plain).toEqual(B);
  });

  test('a lone locked entry as long as its content is read with a warning, and moves as it is', async () => {
    const content = Array.from({ length: 99 }, (_, zeros) => concat([noise(200), new Uint8Array(zeros)])).find(
      (bytes) => zlib(bytes).length === bytes.length,
    ) as Bytes;
    const plain = Array.from({ length: 9 }, (_, index) => packedRow(`plain${index}`, B));
    const stored = [B, concat([new Uint8Array(12), noise(99)])].map((bytes, index) => ({
      name: `stored${index}`,
      stored: bytes,
      size: bytes.length,
    }));
    const base = grfOf([...plain.toSpliced(4, 0, lockedRow(packedRow('tie', content), 'pw')), ...stored]);
    const { read, warnings } = await openWith(grf, base, 'x');
    expect([await read(10), await read(11), warnings]).toEqual([stored[0].stored, stored[1].stored, []]);
    await read(4);
    expect(warnings).toEqual([expect.stringContaining("may be encrypted with a server's key")]);

    const { bytes } = await (await editable({ base })).save('grf-200', { what: 'merged' });
    const unlocked = await openWith(grf, bytes, 'x', { password: 'pw' });
    expect(await unlocked.read(unlocked.paths().indexOf('tie'))).toEqual(content);
  });

  test('a protected entry keeps its key block, and goes nowhere without it', async () => {
    const [secret, keyBlock] = [noise(200, 1), noise(64, 2)];
    const rows = new ByteBuilder().bytes(utf8('secret\0')).u32(200).u32(200).u32(300).u8(0x80).u64(0).finish();
    const file = new ByteBuilder().bytes(utf8('Event Horizon')).zeros(17).u64(200).u32(1).u32(0x300).bytes(secret);
    file.u32(keyBlock.length).u32(zlib(rows).length).u32(rows.length).bytes(zlib(rows)).bytes(keyBlock);
    const session = await editable({ base: file.finish() }, put('new', C));
    const { bytes, archive } = await session.save('grf-300');
    expect([archive.entries.marks[0], holds(bytes, secret), bytes.slice(-64)]).toEqual([
      Mark.protected,
      true,
      keyBlock,
    ]);
    expect(viewOf(bytes).getUint32(46 + viewOf(bytes).getUint32(30, true), true)).toBe(64);
    for (const variety of ['grf-200', 'thor', 'rgz']) {
      await expect(session.prepare(variety)).rejects.toThrow('"secret" is protected');
    }
  });
});

describe('what does not fit', () => {
  const prepare = (entries: EntryToSave[], variety = 'grf-200') =>
    grfSaver.prepare({ variety, entries, encrypt: false }, UNWATCHED);

  const spanning = (packed: number) => {
    const bytes = grfOf([{ ...a, packed }]);
    return entriesOf(bytes, withHeldRange({ size: 5 * GiB, read: async () => NO_BYTES }, 0, bytes));
  };

  test('0x200 names the copy that passes 4 GiB, and 0x300 takes it', async () => {
    const entries = [...(await spanning(3 * GiB)), { ...(await spanning(2 * GiB))[0], path: 'second' }];
    await expect(prepare(entries)).rejects.toThrow('"second" does not fit: a GRF 0x200, unlike 0x300');
    expect((await prepare(entries, 'grf-300')).notes).toEqual([expect.stringContaining('rAthena refuses a GRF 0x300')]);
  });

  test('a THOR ends at 2 GiB', async () => {
    const saver = await thor.loadSaver();
    const asThor = async (size: number) =>
      saver.prepare({ variety: 'thor', entries: await spanning(size), encrypt: false }, UNWATCHED);
    expect((await asThor(2 * GiB - 1000)).notes).toEqual([]);
    await expect(asThor(2 * GiB)).rejects.toThrow('a THOR holds at most 2 GiB');
  });

  test('a name that rAthena exits on is named, by its length in bytes', async () => {
    const [fits, long] = [`${'몸'.repeat(53)}a`, '몸'.repeat(54)];
    const { notes } = await prepare([newEntry(fits, C), newEntry(long, C)]);
    expect(notes).toEqual([expect.stringMatching(`^rAthena exits.* 1 such name, starting with ${long}$`)]);
  });

  test('near 4 GiB a new entry counts by its packed size', async () => {
    const full = await spanning(4 * GiB - 20_000);
    const packsWell = newEntry('zeros', new Uint8Array(50_000));
    expect((await prepare([...full, packsWell])).notes).toEqual([]);
    await expect(prepare([...full, packsWell, newEntry('noise', noise(50_000))])).rejects.toThrow(
      '"noise" does not fit',
    );
  });

  test('no variety holds a file of 4 GiB', async () => {
    const huge = { ...newEntry('huge', NO_BYTES), size: 4 * GiB };
    await expect(prepare([huge], 'grf-300')).rejects.toThrow('"huge" does not fit');
  });

  test.each([
    [['ไทย.txt'], '"ไทย.txt" has characters'],
    [['몸'.repeat(128)], 'is 256 bytes long'],
    [['DATA/A.txt'], '"DATA/A.txt" and "data/a.txt" are the same name'],
    [['몸', '¸ö'], '"¸ö" and "몸" are the same name'],
  ])('the new names %j are refused', async (paths, message) => {
    const added = paths.map((path) => newEntry(path, C));
    await expect(prepare([...(await entriesOf(grfOf([a]))), ...added])).rejects.toThrow(message);
  });

  test('names that clashed before stay, and neighbours are copied in one read', async () => {
    const bytes = grfOf([a, { ...b, name: 'DATA\\A.TXT' }, b]);
    const source = countingSource(bytes);
    const { write } = await prepare((await entriesOf(bytes, source)).reverse());
    const saved = await writeToMemory((target) => write(target, UNWATCHED));
    expect((await openWith(grf, saved, 'x')).paths()).toEqual(['data/b.txt', 'DATA/A.TXT', 'data/a.txt']);
    expect([source.reads, holds(saved, concat([a.stored, b.stored, b.stored]))]).toEqual([1, true]);
  });
});
