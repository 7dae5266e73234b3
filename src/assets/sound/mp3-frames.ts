import { hasSignature } from '../../bytes/arrays';

export const hasId3Tag = (bytes: Uint8Array): boolean => hasSignature(bytes, 'ID3') && bytes[3] <= 4;

/** Eleven set bits and layer III, with a version, a bit rate and a sample rate that exist. */
export function isMp3Frame(bytes: Uint8Array, at: number): boolean {
  if (bytes[at] !== 0xff || (bytes[at + 1] & 0xe6) !== 0xe2) return false;
  const { version, bitRate, sampleRate } = frameCodes(bytes, at);
  return version !== 1 && bitRate > 0 && bitRate < 15 && sampleRate < 3;
}

export const frameCodes = (
  bytes: Uint8Array,
  at: number,
): Record<'version' | 'bitRate' | 'sampleRate' | 'channelMode', number> => ({
  version: (bytes[at + 1] >> 3) & 3,
  bitRate: bytes[at + 2] >> 4,
  sampleRate: (bytes[at + 2] >> 2) & 3,
  channelMode: bytes[at + 3] >> 6,
});
