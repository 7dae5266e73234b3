import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import * as arz from '../src/archives/crate/arz/layout';
import * as grf from '../src/archives/gravity/common/layout';
import * as thor from '../src/archives/gravity/thor/layout';
import { SIGNATURE as THOR_SIGNATURE } from '../src/archives/gravity/thor/signature';
import { Method } from '../src/archives/mpq/common/layout';
import { concat, utf8, viewOf } from '../src/bytes/arrays';
import { GiB, LIMITS, MiB } from '../src/bytes/limits';
import { bmpFile } from '../src/testing/asset-files';
import { mpqOf, withTables } from '../src/testing/mpq';
import { int, writeArz } from '../src/testing/records';
import { COMMAND, expect, type Shell, test } from './support/command';

const HEAP_MEGABYTES = 256;
const MAX_MEMORY = GiB;
/** A run takes a second or two; one that gives in to a bomb takes minutes. */
const TIMEOUT = 30_000;

const NOTE_PEAK = `import { writeFileSync } from 'node:fs';
process.on('exit', () => writeFileSync('peak', String(process.resourceUsage().maxRSS * 1024)));`;

/** The built command on one file, under a cap on time and memory. */
function capped(shell: Shell, command: string, name: string, bytes: Uint8Array, ...more: string[]) {
  shell.write({ [name]: bytes, 'note-peak.mjs': NOTE_PEAK });
  const words = [`--max-old-space-size=${HEAP_MEGABYTES}`, '--import=./note-peak.mjs', COMMAND, command, name, ...more];
  const options = {
    cwd: shell.folder,
    encoding: 'utf8',
    timeout: TIMEOUT,
    killSignal: 'SIGKILL',
    maxBuffer: GiB,
  } as const;
  const { status, signal, stdout, stderr } = spawnSync(process.execPath, words, options);
  expect(signal, stderr).toBeNull();
  expect(Number(readFileSync(shell.path('peak'), 'utf8'))).toBeLessThan(MAX_MEMORY);
  return { status, said: stdout + stderr };
}

/** A zlib stream of `size` zeros. Only its Adler-32 is missing. */
function zlibBomb(size: number) {
  const piece = deflateRawSync(new Uint8Array(MiB), { finishFlush: constants.Z_FULL_FLUSH });
  return concat([Uint8Array.of(0x78, 0x9c), ...Array(size / MiB).fill(piece), Uint8Array.of(3, 0)]);
}

/** A GRF 0x200 whose entries all point at one stream. */
function grfAround(stream: Uint8Array, size: number, names = ['bomb']) {
  const row = grf.ROW.write({ packed: stream.length, aligned: stream.length, size, flags: 1 });
  const table = concat(names.flatMap((name) => [utf8(`${name}\0`), row]));
  const packed = deflateSync(table);
  const fields = { tableOffset: stream.length, biasedCount: names.length + grf.COUNT_BIAS, version: 0x200 };
  return concat([
    grf.HEADER.write({ signature: utf8(grf.SIGNATURE), ...fields }),
    stream,
    grf.TABLE_HEAD.write({ packedLength: packed.length, unpackedLength: table.length }),
    packed,
  ]);
}

const thorAround = (table: Uint8Array) =>
  concat([
    thor.HEADER.write({ signature: utf8(THOR_SIGNATURE), mode: thor.Mode.manyFiles }),
    thor.TABLE_PLACE.write({ tableLength: table.length, tableOffset: thor.HEADER.size + thor.TABLE_PLACE.size }),
    table,
  ]);

/** THOR rows that delete paths of three bytes, no two alike. */
function deletions(count: number) {
  const table = new Uint8Array(count * 5);
  const view = viewOf(table);
  for (let row = 0; row < count; row++) {
    table[row * 5] = 3;
    view.setUint32(row * 5 + 1, row | (thor.DELETION_FLAG << 24), true);
  }
  return table;
}

/** An ARZ whose one record has the stored bytes `stream`. */
async function arzAround(game: string, stream: Uint8Array, size?: number) {
  const file = await writeArz([{ path: 'bomb.dbr', fields: [int('level', 1)] }], game);
  const { recordTableOffset } = arz.HEADER.read(file);
  const tail = recordTableOffset + arz.ROW_HEAD.size + arz.ROW_HEAD.read(file, recordTableOffset).classNameLength;
  const values = [file.length - arz.HEADER.size, stream.length, ...(size ? [size] : [])];
  values.forEach((value, index) => viewOf(file).setUint32(tail + index * 4, value, true));
  return concat([file, stream]);
}

async function sparseMpq(storedSize: number, size: number) {
  const packer = { method: Method.sparse, pack: () => new Uint8Array(storedSize).fill(0x7f) };
  const file = await mpqOf({ bomb: new Uint8Array(storedSize * 2) }, { packer, singleUnitLimit: Infinity });
  return withTables(file, ({ blockOf }) => (blockOf('bomb')[2] = size));
}

function rgzBomb(gigabytes: number) {
  const record = Buffer.from('f\x02a\0\0\0\0\x40', 'latin1');
  const piece = deflateRawSync(new Uint8Array(MiB), { finishFlush: constants.Z_FULL_FLUSH });
  const file = [deflateRawSync(record, { finishFlush: constants.Z_FULL_FLUSH }), ...Array(GiB / MiB).fill(piece)];
  return concat([gzipSync('').subarray(0, 10), ...Array(gigabytes).fill(file).flat()]);
}

const lzmaStream = (length: number) => concat([Uint8Array.of(0, 0x5d, 0, 0, 1, 0), new Uint8Array(length)]);
const numbered = (count: number) => Array.from({ length: count }, (_, index) => `${index}`);

/** Exit status 1 is for an entry, and 2 for the whole archive. */
const BOMBS: [string, number, RegExp, () => Uint8Array | Promise<Uint8Array>][] = [
  ['zlib that claims 4 GB', 1, /cannot hold the stated 4000000000 bytes/, () => grfAround(deflateSync('a'), 4e9)],
  ['zlib that gives 4 GiB for a stated 100 bytes', 1, /more than/, () => grfAround(zlibBomb(4 * GiB), 100)],
  ['LZMA that claims 4 GB', 1, /cannot hold the stated/, () => grfAround(lzmaStream(100), 4e9)],
  ['LZMA that could give 4 GB', 1, /above the limit of 1,073,741,824/, () => grfAround(lzmaStream(MiB), 4e9)],
  ['LZ4 that claims 4 GB', 1, /cannot hold the stated/, () => arzAround('grim-dawn', new Uint8Array(99), 4e9)],
  [
    'LZ4 that could give 2 GB',
    1,
    /above the limit/,
    () => arzAround('grim-dawn', new Uint8Array(9 * MiB).fill(255), 2e9),
  ],
  ['a record that gives 4 GiB', 1, /above the limit of 268,435,456/, () => arzAround('titan-quest', zlibBomb(4 * GiB))],
  ['a sparse stream that claims 2 GB', 1, /cannot hold the stated/, () => sparseMpq(100, 2e9)],
  ['a sparse stream that claims 2 GB of a megabyte', 1, /above the limit/, () => sparseMpq(MiB, 2e9)],
  ['a table that gives 4 GiB', 2, /above the limit of 536,870,912/, () => thorAround(zlibBomb(4 * GiB))],
  [
    'too many entries',
    2,
    /entries is 5,000,001, above the limit/,
    () => thorAround(deflateSync(deletions(LIMITS.entries + 1), { level: 1 })),
  ],
  [
    'one row, repeated too often',
    2,
    /entries is 5,000,001, above the limit/,
    () => thorAround(deflateSync(new Uint8Array(3 * (LIMITS.entries + 1)).fill(1))),
  ],
  ['an RGZ that gives 8 GiB', 2, /above the limit/, () => rgzBomb(8)],
  [
    '100,000 entries that share one stream',
    2,
    /share their stored bytes/,
    () => grfAround(deflateSync(new Uint8Array(30 * MiB)), 30 * MiB, numbered(100_000)),
  ],
];

for (const [title, status, message, make] of BOMBS) {
  test(`refuses ${title}`, async ({ shell }) => {
    const result = capped(shell, 'verify', 'bomb', await make());
    expect(result.said).toMatch(message);
    expect(result.status).toBe(status);
  });
}

test('entries may share a stream, as identical files do', ({ shell }) => {
  const archive = grfAround(deflateSync(new Uint8Array(10_000)), 10_000, numbered(1000));
  expect(capped(shell, 'verify', 'shared.grf', archive).status).toBe(0);
});

test('refuses a picture of 900 million pixels', ({ shell }) => {
  const { status, said } = capped(
    shell,
    'convert',
    'a.bmp',
    bmpFile(30_000, 30_000, 8, [0, 1], [1], 1),
    '--out',
    'a.png',
  );
  expect(said).toContain('(30000 x 30000) is 900,000,000, above the limit of 67,108,864');
  expect(status).toBe(2);
});

test('an archive that contains itself is extracted once', async ({ shell }) => {
  const file = await mpqOf({ 'self.mpq': 'x' });
  const EXISTS = 0x80000000;
  const endless = withTables(file, ({ blockOf }) => blockOf('self.mpq').set([0, file.length, file.length, EXISTS]));
  expect(capped(shell, 'extract', 'self.mpq', endless, '--out', 'out').status).toBe(0);
  expect(readFileSync(shell.path('out/self.mpq'))).toEqual(Buffer.from(endless));
});

test('a path 100,000 folders deep is listed, matched, and written 64 deep', ({ shell }) => {
  const archive = grfAround(deflateSync('deep'), 4, [`${'a\\'.repeat(100_000)}end.txt`]);
  const listed = capped(shell, 'list', 'deep.grf', archive, '--match', '**/a/**/*.txt');
  expect(listed.said.trim() === `${'a/'.repeat(100_000)}end.txt`).toBe(true);
  expect(capped(shell, 'extract', 'deep.grf', archive, '--out', 'out').status).toBe(0);
  expect(readFileSync(shell.path(`out/${'a/'.repeat(64)}end.txt`), 'utf8')).toBe('deep');
});
