import { type Bytes, hasSignature, hexNumber } from '../../bytes/arrays';
import { Cursor } from '../../bytes/cursor';
import { damaged, unsupported } from '../../bytes/errors';
import { Layout } from '../../bytes/layout';
import type { Decoded } from '../../model/asset';
import type { Sound } from '../../model/shapes/sound';
import { formatCount } from '../../model/wording';
import { expectSignature } from '../common/checks';
import { frameCodes, hasId3Tag, isMp3Frame } from './mp3-frames';

const RIFF_HEADER_SIZE = 12;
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

export function decodeWav(bytes: Bytes): Decoded<Sound> {
  expectSignature(bytes, 'a WAV sound', 'RIFF');
  const cursor = new Cursor(bytes, 'the WAV sound', RIFF_HEADER_SIZE);
  while (!hasSignature(cursor.bytes(4), 'fmt ')) cursor.skip(Math.ceil(cursor.u32() / 2) * 2);
  const { codec, channels, sampleRate, bits } = WAVE_FORMAT.read(cursor.bytes(cursor.u32()));
  const name = `${bits ? `${bits}-bit ` : ''}${WAVE_CODECS[codec] ?? `codec ${hexNumber(codec)}`}`;
  return { shape: { bytes, mediaType: 'audio/wav', storage: describe(name, sampleRate, channels) } };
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
