import { BitCoder } from '../../src/assets/models/gr2/compression/bit-coder';
import type { BlockEnds } from '../../src/assets/models/gr2/compression/blocks';
import { ByteCoder } from '../../src/assets/models/gr2/compression/byte-coder';
import { unpackOodle0 } from '../../src/assets/models/gr2/compression/oodle0';
import { unpackOodle1 } from '../../src/assets/models/gr2/compression/oodle1';
import { readContainer } from '../../src/assets/models/gr2/container';
import { decodeWavelet } from '../../src/assets/models/gr2/texture/wavelet';
import { type Bytes, concat } from '../../src/bytes/arrays';
import { ByteBuilder } from '../../src/bytes/builder';
import { words } from '../../src/testing/asset-files';
import { noise } from '../../src/testing/random';
import { corpusFiles, type Seed, type Target, unlessRefused } from '../target';

const MAX_ATTEMPTS = 5000;

/** We have no encoder for these, but any bytes are a stream to an arithmetic coder. This finds some that last. */
async function found(name: string, make: (attempt: number) => Bytes, run: (bytes: Bytes) => unknown): Promise<Seed> {
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const bytes = make(attempt);
    if (await unlessRefused(() => run(bytes))) return { name, bytes, run };
  }
  throw new Error(`no noise decodes as ${name}`);
}

const OODLES: Record<string, (stored: Bytes, ends: BlockEnds) => Bytes> = {
  Oodle0: unpackOodle0,
  Oodle1: (stored, ends) => unpackOodle1(stored, ends, true),
};
const MAX_SECTION_SIZE = 3000;

async function oodleSeeds(): Promise<Seed[]> {
  const header = words(new ByteBuilder(), 256 | (1024 << 9), 256 | (2 << 19), 0x41414141).finish();
  const make = (attempt: number): Bytes =>
    concat([header, header, header, noise(200, attempt).fill(0, 0, attempt >> 4)]);
  const made = Object.entries(OODLES).map(([name, unpack]) => found(name, make, (bytes) => unpack(bytes, [0, 0, 150])));
  const real = corpusFiles(['gr2']).flatMap(({ name, bytes }) =>
    readContainer(bytes)
      .sections.filter(({ codec, entry }) => codec in OODLES && entry.size > 0 && entry.size < MAX_SECTION_SIZE)
      .map(({ codec, entry: { offset, storedSize, stop0, stop1, size } }) => ({
        name: `${name} at ${offset}`,
        bytes: bytes.slice(offset, offset + storedSize),
        run: (stored: Bytes) => OODLES[codec](stored, [stop0, stop1, size]),
      })),
  );
  return [...(await Promise.all(made)), ...real];
}

/** The plain bits of a plane, lowest first: a flat base and eleven flat bands, then the start of a coded one. */
function planeBits(): Bytes {
  const word = (value: number): string => [...value.toString(2).padStart(16, '0')].reverse().join('');
  const bits = `1${word(1600)}${`${word(1)}1${word(0)}`.repeat(11)}${word(1)}0${word(7)}`;
  return Uint8Array.from(bits.match(/.{1,8}/g) ?? [], (byte) => Number.parseInt([...byte].reverse().join(''), 2));
}

function waveletSeeds(): Promise<Seed[]> {
  function make(attempt: number): Bytes {
    const [coded, plain] = [noise(200, attempt), concat([planeBits(), noise(60, attempt + 1)])];
    const plane = words(new ByteBuilder(), coded.length, plain.length).bytes(coded).bytes(plain).finish();
    return concat([new Uint8Array(4), plane, plane, plane]);
  }
  return Promise.all(
    [BitCoder, ByteCoder].map((Coder) =>
      found(Coder.name, make, (bytes) => decodeWavelet(bytes, 30, 20, false, Coder)),
    ),
  );
}

export const GRANNY_TARGETS: Target[] = [
  { name: 'oodle', share: 20, seeds: oodleSeeds },
  { name: 'wavelet', share: 8, seeds: waveletSeeds },
];
