import { KiB } from '../../../bytes/limits';
import type { SaveVariety } from '../../../model/saving';
import { Attribute } from '../common/layout';
import { GENERAL, STARCRAFT, WARCRAFT_3 } from '../common/profiles';
import { DEFAULT_RECIPE, IMPLODED, PKWARE, type Recipe } from './recipe';

/** What one game reads, and how its own tools write. */
export interface Preset extends SaveVariety {
  recipe: Recipe;
  flagMask: number;
}

const { crc32, time, md5 } = Attribute;

function preset(id: string, label: string, extensions: string[], flagMask: number, recipe: Partial<Recipe>): Preset {
  return {
    id,
    label,
    extensions: ['mpq', ...extensions],
    game: 'blizzard',
    holds: 'files',
    holdsDeletions: flagMask === GENERAL.flagMask,
    canEncrypt: true,
    flagMask,
    recipe: { ...DEFAULT_RECIPE, ...recipe },
  };
}

const LATE = { sectorSize: 16 * KiB, singleUnitLimit: 16 * KiB, attributes: crc32 | md5 };

export const PRESETS = [
  preset('warcraft3', 'MPQ v1 (Warcraft III)', ['w3x', 'w3m', 'w3n'], WARCRAFT_3.flagMask, {
    attributes: crc32 | time,
  }),
  preset('diablo', 'MPQ v1 (Diablo)', ['sv', 'hsv'], STARCRAFT.flagMask, { packer: IMPLODED }),
  preset('starcraft', 'MPQ v1 (StarCraft, Warcraft II, Diablo II)', ['scx', 'scm'], STARCRAFT.flagMask, {
    packer: PKWARE,
  }),
  preset('wow-classic', 'MPQ v1 (World of Warcraft 1.x)', [], GENERAL.flagMask, { attributes: crc32 | time | md5 }),
  preset('wow', 'MPQ v2 (World of Warcraft 2.x and 3.x)', [], GENERAL.flagMask, {
    version: 2,
    sectorChecksums: true,
    attributes: crc32 | time | md5,
  }),
  preset('wow-beta', 'MPQ v3 (World of Warcraft 4.0 beta)', [], GENERAL.flagMask, { ...LATE, version: 3 }),
  preset(
    'starcraft2',
    'MPQ v4 (StarCraft II, World of Warcraft 4.x and 5.x)',
    ['sc2map', 'sc2mod', 's2ma'],
    GENERAL.flagMask,
    {
      ...LATE,
      version: 4,
      md5ChunkSize: 16 * KiB,
    },
  ),
];
