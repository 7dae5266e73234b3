// Kinds of file that Rummage can name but has no viewer for.

import { hasSignature } from '../bytes/arrays';
import type { AssetCandidate } from '../model/asset';
import { extensionOf, foldPath } from '../model/paths';

/** A kind is told by the start of the file where it has a signature, and else by its path. */
type Sign = string | RegExp;

// biome-ignore format: one kind on each line
const KINDS: [sign: Sign, label: string, purpose: string][] = [
  ['SMK', 'Smacker video', 'a cut scene or a talking portrait that VLC can play'],
  ['BIK', 'Bink video', 'a cut scene that VLC can play'],
  ['fLaC', 'FLAC sound', 'a sound, which most players open'],
  ['FSB5', 'FMOD sound bank', 'a set of sounds'],
  ['MZ', 'Windows program', 'an executable or a library'],
  ['\0\x01\0\0\0', 'TrueType font', 'a font'],
  ['OTTO', 'OpenType font', 'a font'],
  ['DXBC', 'Direct3D shader', 'a compiled program for the graphics card'],
  ['MD20', 'M2 model', 'a model of World of Warcraft'],
  ['MD21', 'M2 model', 'a model of World of Warcraft'],
  ['SKIN', 'M2 skin', 'the triangles of one level of detail of a World of Warcraft model'],
  ['43DM', 'M3 model', 'a model of StarCraft II or Heroes of the Storm'],
  ['W3do', 'Warcraft III placements', 'the doodads or units that stand on a map'],
  ['MP3W', 'Warcraft III pathing map', 'where units can walk, fly and build'],
  ['WTG!', 'Warcraft III triggers', "the World Editor's form of a map's script"],
  ['Woo!', 'Diablo II font table', 'the widths of the letters in the DC6 of the same name'],
  ['FONT', 'StarCraft font', 'the letters of one size'],
  ['BSDIFF40', 'Binary patch', 'the changes to another file'],
  [/\.wmo$/, 'WMO building', 'a building or a dungeon of World of Warcraft'],
  [/\.(adt|wdt|wdl)$/, 'World of Warcraft terrain', 'a part of a map'],
  [/\.ds1$/, 'DS1 level plan', 'the places of tiles, monsters and objects in a piece of a Diablo II level'],
  [/\.pl2$/, 'PL2 colour tables', "the lighting and blending of one of Diablo II's palettes"],
  [/(\.trn|palshift\.dat|items\/palette\/\w+\.dat)$/, 'Colour map', 'replacement indexes that give a sprite other colours'],
  [/excel\/\w+\.bin$/, 'Compiled Diablo II table', 'what the game makes of the .txt of the same name'],
  [/animdata\.d2$/, 'Diablo II animation table', 'the speed and the events of every COF'],
  [/\.dun$/, 'DUN level plan', 'the places of tiles, monsters and objects in a piece of a Diablo level'],
  [/levels\/.+\.(min|til|sol|amp)$/, 'Diablo tile table', "how a level's tiles are put together"],
  [/(^|\/)arr\/\w+\.dat$/, 'StarCraft data table', 'the values of units, weapons or images, column by column'],
  [/(^|\/)scripts\/\w+\.bin$/, 'StarCraft script', 'compiled animations or computer players'],
  [/(^|\/)rez\/\w+\.bin$/, 'StarCraft dialog', 'the places of the buttons and texts on one screen'],
  [/\.(cv5|vf4|vx4|vr4)$/, 'StarCraft tileset table', "a part of a tileset's pictures and properties"],
  [/(^|\/)unit\/.+\.lo[a-z]$/, 'StarCraft overlay positions', 'where effects are attached to each frame of a GRP'],
  [/\.(trg|got)$/, 'StarCraft game rules', 'the triggers or the settings of a game type'],
  [/war3map\.shd$/, 'Warcraft III shadow map', "the shadows on a map's terrain"],
  [/war3map\.mmp$/, 'Warcraft III minimap icons', 'the start positions, mines and shops shown on the preview'],
  [/war3map\.w3[rcs]$/, 'Warcraft III editor data', "a map's regions, cameras or sounds"],
  [/war3map\.wct$/, 'Warcraft III custom triggers', 'the script text of hand-written triggers'],
  [/replay\.[a-z.]+$/, 'Replay data', 'a part of a StarCraft II or Heroes of the Storm replay'],
  [/\.imf$/, 'IMF layer order', 'whether the head or the body of a Ragnarok character is drawn on top in each frame'],
  [/\.(lvl|wrl|map)$/, 'Level', "the terrain and the placed objects of a game's world"],
  [/\.ssh$/, 'Shader', 'a compiled program for the graphics card'],
  [/\.fnt$/, 'Font', 'the letters of a bitmap font'],
  [/^\(attributes\)$/, 'MPQ attributes', "the checksums and times of the archive's entries"],
  [/^\(signature\)$/, 'MPQ signature', "the publisher's signature of the archive"],
];

export interface UnviewedKind {
  /** For people: "Smacker video". */
  label: string;
  /** What it holds, to follow a colon. */
  purpose: string;
}

/** A DS1 has no signature, but it starts with a version and a size in tiles, and soon names its tile files. */
const looksLikeLevelPlan = ({ head, path }: AssetCandidate): boolean =>
  ['', 'xxx'].includes(extensionOf(path)) &&
  head[0] <= 18 &&
  /^.\0{3}(.\0{3}){5}[ -~]+\.(dt1|tg1)\0/is.test(String.fromCharCode(...head.subarray(0, 128)));

/** What a file is that no format has recognised. */
export function unviewedKindOf(candidate: AssetCandidate): UnviewedKind | undefined {
  const path = looksLikeLevelPlan(candidate) ? '.ds1' : foldPath(candidate.path);
  const kind = KINDS.find(([sign]) =>
    typeof sign === 'string' ? hasSignature(candidate.head, sign) : sign.test(path),
  );
  return kind && { label: kind[1], purpose: kind[2] };
}
