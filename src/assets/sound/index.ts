// WAV, MP3 and Ogg are played by the browser, so only their headers are read, except that ADPCM is turned into PCM.
// They are specified in Microsoft's
// Multimedia Programming Interface and Data Specifications 1.0, ISO/IEC 11172-3 and
// https://www.rfc-editor.org/rfc/rfc3533

import { hasSignature } from '../../bytes/arrays';
import type { AssetFormat } from '../../model/asset';
import { Bid } from '../../model/format';
import { startsWith } from '../common/probing';
import { hasId3Tag, isMp3Frame } from './mp3-frames';

export const wav: AssetFormat = {
  id: 'wav',
  label: 'WAV sound',
  extensions: ['wav'],
  probe: ({ head }) => (hasSignature(head, 'RIFF') && hasSignature(head, 'WAVE', 8) ? Bid.certain : Bid.none),
  decoders: { sound: async (bytes) => (await import('./decode')).decodeWav(bytes) },
};

export const mp3: AssetFormat = {
  id: 'mp3',
  label: 'MP3 sound',
  extensions: ['mp3'],
  probe: ({ head }) => (hasId3Tag(head) || isMp3Frame(head, 0) ? Bid.likely : Bid.none),
  decoders: { sound: async (bytes) => (await import('./decode')).decodeMp3(bytes) },
};

export const ogg: AssetFormat = {
  id: 'ogg',
  label: 'Ogg sound',
  extensions: ['ogg', 'opus'],
  probe: startsWith('OggS\0'),
  decoders: { sound: async (bytes) => (await import('./decode')).decodeOgg(bytes) },
};
