import { type Bytes, concat, NO_BYTES, viewOf } from '../../../bytes/arrays';
import { damaged } from '../../../bytes/errors';
import type { AssetContext, AssetDecoder } from '../../../model/asset';
import type { Table } from '../../../model/shapes/table';
import { choose } from '../../common/settings';
import { checkTableSize } from '../../common/tables';
import { stringDecoder } from '../../text/encoding';
import { cellsOf, orWarning } from '../common/other-files';
import { namesOfFlags, tableOfCells, tableOfProperties } from '../common/rows';
import { readSections, type Sections, TRIGGER_SIZE, UNIT_SIZE } from './sections';
import { readStrings } from './strings';

type Names = Record<number, string | undefined>;

const PARTS = { map: 'Scenario', players: 'Players', strings: 'Strings', units: 'Units' };
const VERSIONS: Names = {
  59: 'StarCraft',
  63: 'Hybrid',
  64: 'Remastered',
  205: 'Brood War',
  206: 'Remastered Brood War',
};
const TILESETS = ['Badlands', 'Space Platform', 'Installation', 'Ashworld', 'Jungle', 'Desert', 'Ice', 'Twilight'];
const CONTROLLERS: Names = { 3: 'rescuable', 5: 'computer', 6: 'human', 7: 'neutral' };
const RACES: Names = { 0: 'Zerg', 1: 'Terran', 2: 'Protoss', 5: 'any', 6: 'random' };
const FORCE_FLAGS = { 1: 'random start', 2: 'allied', 4: 'allied victory', 8: 'shared vision' };
const [PLAYER_COUNT, FORCE_COUNT, UNIT_TYPE_COUNT] = [8, 4, 228];
const UNIT_NAMES_OFFSET = 3192;
/** With fewer bytes outside ASCII, Western signs can pass for Korean. */
const TELLING_BYTES = 16;
const GAME_TEXTS = 'rez/stat_txt.tbl';
/** The units that nearly every map has. The others are named by the map or by the game's texts. */
const USUAL_UNITS: Names = {
  176: 'Mineral Field',
  177: 'Mineral Field',
  178: 'Mineral Field',
  188: 'Vespene Geyser',
  214: 'Start Location',
};
/** Colours and alignment. */
// oxlint-disable-next-line no-control-regex
const CODES = /[\x00-\x09\x0b\x0c\x0e-\x1f]/g;

/** A short or absent section reads as zeros. */
const u16At = (section: Bytes = NO_BYTES, offset = 0): number =>
  (section[offset] ?? 0) | ((section[offset + 1] ?? 0) << 8);
const countOf = (section: Bytes | undefined, size: number): number => Math.floor((section?.length ?? 0) / size);
const unitNameNumber = ({ UNIx, UNIS }: Sections, type: number): number =>
  type < UNIT_TYPE_COUNT ? u16At(UNIx ?? UNIS, UNIT_NAMES_OFFSET + 2 * type) : 0;

export const decodeScenario: AssetDecoder<'table'> = async (bytes, context) => {
  const sections = readSections(bytes);
  if (!sections['DIM ']) throw damaged("the scenario has no DIM section, which gives the map's size");
  const strings = readStrings(sections);
  const listed = strings.list();
  const titles = [0, 2].map((offset) => strings.at(u16At(sections.SPRP, offset)));
  // The encoding is not stated. Most maps that are not in UTF-8 and are valid Korean are Korean.
  const codePage = context.codePage === 'utf-8' ? 'euc-kr' : context.codePage;
  // Other strings may be junk, so they count only where the name and the description tell too little.
  const areTelling = concat(titles).filter((byte) => byte >= 0x80).length >= TELLING_BYTES;
  const sample = [...titles, ...listed.flatMap(({ text, isWhole }) => (isWhole && !areTelling ? [text] : []))];
  const { decode, encoding, warnings } = stringDecoder(sample, { ...context, codePage });
  const plainText = (number: number): string => decode(strings.at(number)).replace(CODES, '').trim();

  const part = choose(context, 'part', 'Show', PARTS, 'map');
  const makers: Record<string, () => Table | Promise<Table>> = {
    map: () => propertiesOf(sections, plainText),
    players: () => playersOf(sections, plainText),
    units: () => unitsOf(sections, plainText, context, warnings),
    strings: () =>
      tableOfCells(
        ['number', 'text'],
        listed.map(({ number, text }) => [number, decode(text).replace(CODES, (code) => `<${code.charCodeAt(0)}>`)]),
      ),
  };
  return { shape: await makers[part.value](), settings: [part, encoding], warnings };
};

function propertiesOf(sections: Sections, plainText: (number: number) => string): Table {
  const version = u16At(sections['VER ']);
  return tableOfProperties({
    Name: plainText(u16At(sections.SPRP)),
    Description: plainText(u16At(sections.SPRP, 2)),
    Size: `${u16At(sections['DIM '])} × ${u16At(sections['DIM '], 2)}`,
    Tileset: TILESETS[u16At(sections['ERA ']) & 7],
    Version: VERSIONS[version] ?? version,
    Units: countOf(sections.UNIT, UNIT_SIZE),
    Triggers: countOf(sections.TRIG, TRIGGER_SIZE),
  });
}

function playersOf({ OWNR = NO_BYTES, SIDE, FORC }: Sections, plainText: (number: number) => string): Table {
  const rows = [...OWNR.subarray(0, PLAYER_COUNT)].flatMap((owner, player) => {
    if (owner === 0) return [];
    const [race = 0, force = 0] = [SIDE?.[player], FORC?.[player]];
    const isInForce = force < FORCE_COUNT;
    const name = isInForce ? plainText(u16At(FORC, PLAYER_COUNT + 2 * force)) || `Force ${force + 1}` : null;
    const flags = isInForce ? (FORC?.[PLAYER_COUNT + 2 * FORCE_COUNT + force] ?? 0) : 0;
    return [[player + 1, CONTROLLERS[owner] ?? owner, RACES[race] ?? race, name, namesOfFlags(flags, FORCE_FLAGS)]];
  });
  return tableOfCells(['player', 'controller', 'race', 'force', 'options'], rows);
}

/** Units of no known type, without a real owner or off the map are kept, since protected maps use them. */
async function unitsOf(
  sections: Sections,
  plainText: (number: number) => string,
  context: AssetContext,
  warnings: string[],
): Promise<Table> {
  const { UNIT = NO_BYTES } = sections;
  const columns = ['type', 'name', 'player', 'x', 'y', 'life', 'shields', 'energy', 'resources'];
  checkTableSize(countOf(UNIT, UNIT_SIZE), columns.length);
  const gameTexts = cellsOf((await orWarning(context.load(GAME_TEXTS, 'table'), context, warnings))?.shape, 'text');
  const names = Array.from(
    { length: UNIT_TYPE_COUNT },
    (_, type) => plainText(unitNameNumber(sections, type)) || gameTexts[type]?.split('<0>')[0] || USUAL_UNITS[type],
  );
  const rows = Array.from({ length: countOf(UNIT, UNIT_SIZE) }, (_, index) => {
    const unit = UNIT.subarray(index * UNIT_SIZE);
    const [x, y, type] = [u16At(unit, 4), u16At(unit, 6), u16At(unit, 8)];
    return [type, names[type] ?? null, unit[16] + 1, x, y, ...unit.subarray(17, 20), viewOf(unit).getUint32(20, true)];
  });
  const unnamed = rows.some(([type, name]) => name === null && Number(type) < UNIT_TYPE_COUNT);
  if (unnamed && gameTexts.length === 0)
    warnings.push(
      `the game's own names for units are in ${GAME_TEXTS}. Move StarDat.mpq or patch_rt.mpq into this stack to see them`,
    );
  return tableOfCells(columns, rows);
}
