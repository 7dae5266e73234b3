import { hasSignature, viewOf } from '../../../bytes/arrays';
import type { Candidate } from '../../../model/format';
import { extensionOf } from '../../../model/paths';
import { WARCRAFT_SIGNATURE } from './layout';

/** How one game reads an archive. Protectors fill whatever that game ignores with junk. */
export interface Profile {
  label: string;
  extensions: readonly string[];
  /** The block flags that the game knows. */
  flagMask: number;
  /** Set for the games that know only version 1. Every map holds one of these files, whatever it is renamed to. */
  mapFiles?: readonly string[];
}

export const GENERAL: Profile = { label: 'any game', extensions: [], flagMask: 0x97130300 };
export const STARCRAFT_2: Profile = { ...GENERAL, label: 'StarCraft II', extensions: ['s2ma', 'sc2map', 'sc2mod'] };
export const STARCRAFT: Profile = {
  label: 'StarCraft',
  extensions: ['scm', 'scx'],
  flagMask: 0x80030300,
  mapFiles: ['staredit\\scenario.chk'],
};
export const WARCRAFT_3: Profile = {
  label: 'Warcraft III',
  extensions: ['w3m', 'w3x', 'w3n'],
  flagMask: 0x96030300,
  mapFiles: ['war3map.w3i', 'war3map.w3e', 'war3campaign.w3f'],
};

export const MAP_PROFILES = [STARCRAFT, WARCRAFT_3];

/** The profile that a file's name or its first bytes ask for. */
export function statedProfile({ name, head }: Candidate): Profile {
  const named = [...MAP_PROFILES, STARCRAFT_2].find(({ extensions }) => extensions.includes(extensionOf(name)));
  return named ?? (hasSignature(head, `${WARCRAFT_SIGNATURE}\0\0\0\0`) || isLibrary(head) ? WARCRAFT_3 : GENERAL);
}

export const isProgram = (head: Uint8Array): boolean => hasSignature(head, 'MZ');

const PE_HEADER_POINTER = 0x3c;
const PE_CHARACTERISTICS = 22;
const IS_DLL = 0x2000;

/** Warcraft III loads a `.mix` file both as a Windows library and as an archive. */
function isLibrary(head: Uint8Array): boolean {
  if (!isProgram(head) || head.length < PE_HEADER_POINTER + 4) return false;
  const at = viewOf(head).getUint32(PE_HEADER_POINTER, true) + PE_CHARACTERISTICS;
  return at + 2 <= head.length && (viewOf(head).getUint16(at, true) & IS_DLL) !== 0;
}
