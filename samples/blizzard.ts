import { PRESETS } from '../src/archives/mpq/writing/presets';
import { DEFAULT_RECIPE } from '../src/archives/mpq/writing/recipe';
import { prepareMpq } from '../src/archives/mpq/writing/saver';
import { type Bytes, utf8 } from '../src/bytes/arrays';
import { floatToWord } from '../src/model/packed-record';
import { blp2File, dbcFile, filesOf, starCraftTblFile, tgaFile, windowsLines } from './asset-files';
import { chimeFile, colourOf, hills, raster } from './drawing';
import { type Sample, writeArchive } from './write';

const BGRA_WITH_ALPHA: [number, number, number] = [3, 8, 0];
const TRUE_COLOUR = 2;
const TOP_ROW_FIRST = 0x20;

const UNITS: [id: string, name: string, hitPoints: number, gold: number, hue: number][] = [
  ['h001', 'Lantern Bearer', 220, 75, 45],
  ['h002', 'River Warden', 480, 160, 205],
  ['h003', 'Moss Giant', 1400, 420, 120],
  ['h004', 'Ember Witch', 310, 190, 10],
  ['h005', 'Dusk Rider', 640, 245, 275],
  ['h006', 'Frost Herald', 390, 210, 180],
];

const lines = (...texts: string[]): Bytes => utf8(windowsLines(...texts));

/** A star with more points for each unit, with all its mip levels. */
function emblem(points: number, hue: number): Bytes {
  const level = (side: number): number[] =>
    raster(side, side, (x, y) => {
      const inside = 0.7 + 0.25 * Math.cos(points * Math.atan2(x, -y)) - Math.hypot(x, y);
      return [
        ...colourOf(hue, 0.35 + 0.55 * Math.max(0, inside)).reverse(),
        Math.max(0, Math.min(255, inside * side * 128)),
      ];
    }).flat();
  return blp2File(BGRA_WITH_ALPHA, 64, 64, [64, 32, 16, 8, 4, 2, 1].map(level), new Uint8Array());
}

function minimap(): Bytes {
  const pixels = raster(128, 128, (x, y) => {
    const height = hills(x, y);
    return colourOf(height < -0.25 ? 210 : 110 - 70 * Math.max(0, height), 0.45 + 0.18 * height, 0.45).reverse();
  });
  return tgaFile(TRUE_COLOUR, 128, 128, 24, TOP_ROW_FIRST, pixels.flat());
}

const unitRows = (extraGold: number): (string | number)[][] => [
  ['unitID', 'name', 'hitPoints', 'goldCost'],
  ...UNITS.map(([id, name, hitPoints, gold]) => [id, name, hitPoints, gold + extraGold]),
];

const sheet = (rows: (string | number)[][]): Bytes =>
  lines(
    'ID;PWXL;N;E',
    ...rows.flatMap((row, y) => row.map((cell, x) => `C;X${x + 1};Y${y + 1};K${JSON.stringify(cell)}`)),
    'E',
  );

function creatureTable(): Bytes {
  const strings = `\0${UNITS.map(([, name]) => `${name}\0`).join('')}`;
  return dbcFile(
    UNITS.map(([, name, hitPoints], row) => [row + 1, strings.indexOf(name), hitPoints, floatToWord(hitPoints / 400)]),
    strings,
  );
}

const SCRIPT = lines(
  'globals',
  '    integer wave = 0',
  'endglobals',
  '',
  '// Each wave has one more of every unit',
  'function SendWave takes player owner returns nothing',
  '    local integer sent = 0',
  '    set wave = wave + 1',
  '    loop',
  '        exitwhen sent == wave',
  ...UNITS.map(([id], index) => `        call CreateUnit(owner, '${id}', ${index * 64}.0, 0.0, 270.0)`),
  '        set sent = sent + 1',
  '    endloop',
  '    call DisplayTextToPlayer(owner, 0, 0, "Wave " + I2S(wave))',
  'endfunction',
);

/** Without the `(attributes)` and the map header that a game's preset would add. */
const PLAIN = { ...PRESETS[0], id: 'plain', recipe: DEFAULT_RECIPE };

const mpqOf = (files: Record<string, Bytes>): Promise<Bytes> =>
  writeArchive(PLAIN.id, filesOf(files), (request, job) => prepareMpq(request, job, PLAIN));

/** A game's archive with a map inside it, and a patch that raises the prices. */
export async function blizzardSample(): Promise<Sample> {
  const base = {
    ...Object.fromEntries(
      UNITS.map(([, name, , , hue], index) => [
        `Textures/Emblems/${name.replace(' ', '')}.blp`,
        emblem(index + 3, hue),
      ]),
    ),
    'Textures/Minimap.tga': minimap(),
    'Units/UnitData.slk': sheet(unitRows(0)),
    'Units/UnitStrings.txt': lines(
      ...UNITS.flatMap(([id, name]) => [`[${id}]`, `Name=${name}`, `Tip=Train a ${name}`, '']),
    ),
    'Tables/Creature.dbc': creatureTable(),
    'Tables/Units.txt': lines(...unitRows(0).map((row) => row.join('\t'))),
    'Tables/Names.tbl': starCraftTblFile(UNITS.map(([, name]) => name)),
    'Scripts/Waves.j': SCRIPT,
    'Sound/QuestDone.wav': chimeFile(392, 523, 659),
    'Maps/Valley.w3x': await mpqOf({ 'war3map.j': SCRIPT, 'war3mapPreview.tga': minimap() }),
  };
  const patch = { 'Units/UnitData.slk': sheet(unitRows(25)), 'Textures/Emblems/EmberWitch.blp': emblem(6, 340) };
  return {
    'sample.mpq': await mpqOf(base),
    'patch.mpq': await mpqOf(patch),
  };
}
