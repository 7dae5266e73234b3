import { type Bytes, hasSignature, hexNumber, utf8 } from '../../bytes/arrays';
import { ByteBuilder } from '../../bytes/builder';
import { Cursor } from '../../bytes/cursor';
import { damaged, unsupported } from '../../bytes/errors';
import { Layout } from '../../bytes/layout';
import { checkLimit, MiB } from '../../bytes/limits';
import type { Decoded } from '../../model/asset';
import type { Sound } from '../../model/shapes/sound';
import { formatCount } from '../../model/wording';
import { expectSignature } from '../common/checks';
import { decodeAdpcm, IMA_ADPCM, MS_ADPCM } from './adpcm';
import { frameCodes, hasId3Tag, isMp3Frame } from './mp3-frames';

const RIFF_HEADER_SIZE = 12;
/** It becomes four times as large. */
const MAX_ADPCM_SIZE = 32 * MiB;
const WAVE_FORMAT = new Layout('the WAV format chunk', {
  codec: 'u16',
  channels: 'u16',
  sampleRate: 'u32',
  byteRate: 'u32',
  blockSize: 'u16',
  bits: 'u16',
});
const WAVE_CODECS: Record<number, string | undefined> = {
  1: 'PCM',
  2: 'Microsoft ADPCM',
  3: 'floating-point',
  6: 'A-law',
  7: 'µ-law',
  17: 'IMA ADPCM',
  85: 'MP3',
  65534: 'PCM',
};

const ID3_HEADER_SIZE = 10;
const MPEG1_SAMPLE_RATES = [44100, 48000, 32000];
/** By version code: MPEG 2.5, none, MPEG 2, MPEG 1. */
const SAMPLE_RATE_DIVISORS = [4, 1, 2, 1];
const MONO_MODE = 3;

const OGG_SEGMENT_COUNT_OFFSET = 26;
const OPUS_SAMPLE_RATE = 48000;

function describe(codec: string, sampleRate: number, channels: number): string {
  const layout = { 1: 'mono', 2: 'stereo' }[channels] ?? `${channels} channels`;
  return `${codec}, ${formatCount(sampleRate)} Hz, ${layout}`;
}

/** Moves on to a chunk, and gives its content as far as the file has it. */
function readChunk(cursor: Cursor, id: string): Bytes {
  while (!hasSignature(cursor.bytes(4), id)) cursor.skip(Math.ceil(cursor.u32() / 2) * 2);
  return cursor.bytes(Math.min(cursor.u32(), cursor.remaining));
}

function pcmWav(samples: Int16Array, channels: number, sampleRate: number): Bytes {
  const blockSize = 2 * channels;
  const format = WAVE_FORMAT.write({
    codec: 1,
    channels,
    sampleRate,
    byteRate: (sampleRate * blockSize) >>> 0,
    blockSize,
    bits: 16,
  });
  const data = new Uint8Array(samples.buffer, 0, samples.byteLength);
  const file = new ByteBuilder().bytes(utf8('RIFF')).u32(20 + format.length + data.length);
  return file
    .bytes(utf8('WAVEfmt '))
    .u32(format.length)
    .bytes(format)
    .bytes(utf8('data'))
    .u32(data.length)
    .bytes(data)
    .finish();
}

export function decodeWav(bytes: Bytes): Decoded<Sound> {
  expectSignature(bytes, 'a WAV sound', 'RIFF');
  const chunk = (id: string): Bytes => readChunk(new Cursor(bytes, 'the WAV sound', RIFF_HEADER_SIZE), id);
  const { codec, channels, sampleRate, blockSize, bits } = WAVE_FORMAT.read(chunk('fmt '));
  const name = `${bits ? `${bits}-bit ` : ''}${WAVE_CODECS[codec] ?? `codec ${hexNumber(codec)}`}`;
  const shape = { bytes, mediaType: 'audio/wav', storage: describe(name, sampleRate, channels) };
  const adpcm = bits === 4 ? { 2: MS_ADPCM, 17: IMA_ADPCM }[codec] : undefined;
  if (!adpcm) return { shape };
  const data = chunk('data');
  checkLimit('the size of an ADPCM sound', data.length, MAX_ADPCM_SIZE);
  return { shape: { ...shape, bytes: pcmWav(decodeAdpcm(adpcm, data, blockSize, channels), channels, sampleRate) } };
}

export function decodeMp3(bytes: Bytes): Decoded<Sound> {
  // A tag states its length in four bytes of seven bits.
  const tagLength = bytes.subarray(ID3_HEADER_SIZE - 4, ID3_HEADER_SIZE).reduce((sum, byte) => sum * 128 + byte, 0);
  let at = hasId3Tag(bytes) ? ID3_HEADER_SIZE + tagLength : 0;
  while (at < bytes.length && !isMp3Frame(bytes, at)) at++;
  if (at >= bytes.length) throw damaged('an MP3 sound is a run of frames, but this file holds none');
  const { version, sampleRate, channelMode } = frameCodes(bytes, at);
  const hertz = MPEG1_SAMPLE_RATES[sampleRate] / SAMPLE_RATE_DIVISORS[version];
  return {
    shape: { bytes, mediaType: 'audio/mpeg', storage: describe('Layer III', hertz, channelMode === MONO_MODE ? 1 : 2) },
  };
}

export function decodeOgg(bytes: Bytes): Decoded<Sound> {
  expectSignature(bytes, 'an Ogg sound', 'OggS');
  const cursor = new Cursor(bytes, 'the Ogg sound', OGG_SEGMENT_COUNT_OFFSET);
  cursor.skip(cursor.u8());
  const start = cursor.bytes(9);
  let storage: string;
  if (hasSignature(start, 'OpusHead')) {
    storage = describe('Opus', OPUS_SAMPLE_RATE, cursor.u8());
  } else if (hasSignature(start, '\x01vorbis')) {
    const channels = cursor.bytes(3)[2];
    storage = describe('Vorbis', cursor.u32(), channels);
  } else {
    throw unsupported('this Ogg file starts with neither Vorbis nor Opus sound. It may be a video');
  }
  return { shape: { bytes, mediaType: 'audio/ogg', storage } };
}
