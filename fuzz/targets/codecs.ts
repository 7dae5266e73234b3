import assert from 'node:assert';
import { createHash } from 'node:crypto';
import { compress } from 'lzma1';
import * as pkware from 'node-pkware/simple';
import { unpackLzss } from '../../src/archives/gravity/common/lzss';
import { BETA_METHODS, METHODS } from '../../src/archives/mpq/codecs/methods';
import { Method } from '../../src/archives/mpq/common/layout';
import { applyPatch } from '../../src/archives/mpq/entries/patch';
import { implode } from '../../src/archives/mpq/writing/implode';
import { type Bytes, concat, equalBytes, utf8 } from '../../src/bytes/arrays';
import { decodeDxt } from '../../src/codecs/dxt';
import { decodeLz4, encodeLz4 } from '../../src/codecs/lz4';
import { unpackLzma } from '../../src/codecs/lzma';
import { deflate, inflate, inflateUnsized } from '../../src/codecs/zlib';
import { starting, words } from '../../src/testing/asset-files';
import { referenceDecode } from '../../src/testing/lz4';
import { packLzss } from '../../src/testing/lzss';
import { noise, prose } from '../../src/testing/random';
import { pick, type Random } from '../mutate';
import type { Seed, Target } from '../target';

const CONTENT = concat([prose(250), new Uint8Array(300), noise(40)]);

const BZIP2_CONTENT = utf8(
  `${'sword shield potion level damage armor '.repeat(3)}${'\0'.repeat(300)}quest ember frost guild`,
);
/** That text, packed by libbzip2. */
const BZIP2 =
  'QlpoMTFBWSZTWeEl2q0AAEPRgMAAQCA35/+AAAggAHQj1UbIIaaGNIR6ptUaaaNHqBkw7sd0LHqlBswmnAig+hmIfgudGXN5igk5' +
  'cax4hSJIh0YGOzQrkzMp7CUHYVd0vZIGsRFM/i7kinChIcJLtVo=';

/** The stated size is as much the file's word as the stream is. */
const statedSize = (size: number, random: Random): number => (random(4) ? size : random(size * 3));

const expectContent = (found: Uint8Array, content: Uint8Array): void =>
  assert(equalBytes(found, content), 'wrong bytes passed the checksum');

/** As an MPQ's sector. `summed` is the content, where the stream has a checksum. */
function sector(
  name: string,
  mask: number,
  bytes: Bytes,
  { methods = METHODS, summed = undefined as Bytes | undefined } = {},
): Seed {
  async function run(packed: Bytes, random: Random): Promise<void> {
    const output = new Uint8Array(statedSize((summed ?? CONTENT).length, random));
    const { unpack } = methods.loaded[mask] ?? (await methods.load(mask));
    const { end, written } = await unpack(packed, output);
    assert(written >= 0 && written <= output.length, `${written} bytes were written to ${output.length}`);
    if (summed && end === 'complete' && written > 0) expectContent(output.subarray(0, written), summed);
  }
  return { name, bytes, run };
}

const afterHeader = (header: number[], length: number): Bytes => concat([Uint8Array.from(header), noise(length)]);

function patchSeeds(): Seed[] {
  const [before, after] = [utf8('abcdef'), utf8('abd!!ab')];
  const md5 = (bytes: Bytes): Uint8Array => createHash('md5').update(bytes).digest();
  function seed(name: string, kind: string, payload: Bytes, size = payload.length): Seed {
    const patch = words(starting('PTCH'), 68 + size, before.length, after.length);
    patch.bytes(utf8('MD5_')).u32(40).bytes(md5(before)).bytes(md5(after)).bytes(utf8('XFRM'));
    const bytes = patch
      .u32(12 + payload.length)
      .bytes(utf8(kind))
      .bytes(payload)
      .finish();
    return { name, bytes, run: async (damaged) => expectContent(await applyPatch(before, damaged), after) };
  }
  const steps = words(starting('BSDIFF40').u64(24).u64(5).u64(7), 3, 2, 0x80000003, 2, 0, 0);
  const bsdiff = steps.bytes([0, 0, 1, 0, 0]).bytes(utf8('!!')).finish();
  const zeroRuns = concat([Uint8Array.of(0, 0, 0, 0, 0x80 + bsdiff.length - 1), bsdiff, Uint8Array.of(99)]);
  return [
    seed('COPY', 'COPY', after),
    seed('BSD0', 'BSD0', bsdiff),
    seed('packed', 'BSD0', zeroRuns, bsdiff.length + 100),
  ];
}

function lz4(block: Bytes, random: Random): void {
  const output = decodeLz4(block, statedSize(CONTENT.length, random));
  assert(equalBytes(output, referenceDecode(block).output), 'the reference decoder gives other bytes');
}

async function zlib(packed: Bytes, random: Random): Promise<void> {
  const size = statedSize(CONTENT.length, random);
  expectContent(random(2) ? await inflate(packed, size) : inflateUnsized(packed, size), CONTENT);
}

const LZMA_HEADER_SIZE = 13;
const lzma = (file: Bytes, random: Random): Promise<Bytes> =>
  unpackLzma(file[0], file.subarray(LZMA_HEADER_SIZE), statedSize(CONTENT.length, random));

const lzss = (packed: Bytes, random: Random): Bytes => unpackLzss(packed, statedSize(CONTENT.length, random));

const dxt = (blocks: Bytes, random: Random): Bytes =>
  decodeDxt(pick(['DXT1', 'DXT3', 'DXT5'] as const, random), blocks, 1 + random(14), 1 + random(14));

const single = (name: string, share: number, bytes: Uint8Array, run: Seed['run']): Target => ({
  name,
  share,
  seeds: () => [{ name, bytes: new Uint8Array(bytes), run }],
});

export const CODEC_TARGETS: Target[] = [
  single('lz4', 60, encodeLz4(CONTENT), lz4),
  single('zlib', 30, deflate(CONTENT), zlib),
  single('lzma', 40, compress(CONTENT, 1), lzma),
  single('lzss', 50, packLzss(CONTENT), lzss),
  single('dxt', 20, noise(160), dxt),
  {
    name: 'bzip2',
    share: 50,
    seeds: () => [
      sector('bzip2', Method.bzip2, new Uint8Array(Buffer.from(BZIP2, 'base64')), { summed: BZIP2_CONTENT }),
    ],
  },
  {
    name: 'pkware',
    share: 60,
    seeds: () => [
      sector('binary', Method.pkware, implode(CONTENT)),
      sector('ascii', Method.pkware, new Uint8Array(pkware.implode(CONTENT.slice().buffer, 'ascii', 'small'))),
    ],
  },
  {
    name: 'huffman',
    share: 30,
    seeds: () => [
      ...Array.from({ length: 9 }, (_, table) => sector(`table ${table}`, Method.huffman, afterHeader([table], 150))),
      sector('before ADPCM', Method.huffman | Method.adpcmStereo, afterHeader([7], 150)),
    ],
  },
  {
    name: 'adpcm',
    share: 50,
    seeds: () => [
      sector('mono', Method.adpcmMono, afterHeader([0, 4], 200)),
      sector('stereo', Method.adpcmStereo, afterHeader([0, 5], 200)),
      sector('beta mono', 0x10, afterHeader([4], 200), { methods: BETA_METHODS }),
      sector('beta stereo', 0x20, afterHeader([6], 200), { methods: BETA_METHODS }),
    ],
  },
  { name: 'sparse', share: 30, seeds: () => [sector('sparse', Method.sparse, afterHeader([0, 0, 2, 0, 90], 300))] },
  { name: 'patch', share: 40, seeds: patchSeeds },
];
