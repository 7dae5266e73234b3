import { DIABLO_2_LANGUAGES, words } from './diablo-2-clues';
import NAMES from './well-known-names.json' with { type: 'json' };

const STARCRAFT_2_LOCALES = words('enUS enGB enSG deDE esES esMX frFR itIT koKR plPL ptBR ruRU zhCN zhTW');
const DIABLO_LEVEL_KINDS = ['perml', 'perms', 'templ', 'temps'];
const DIABLO_LEVEL_COUNT = 25;

/** Each is there as text, and compiled. */
const DIABLO_2_TABLES = words(`
  Arena Armor ArmType AutoMagic AutoMap Belts BodyLocs Books CharStats CharTemplate Colors CompCode Composit CubeMain
  CubeMod CubeType DifficultyLevels ElemTypes Events Experience Gamble Gems HireDesc Hireling HitClass Inventory ItemRatio
  ItemStatCost ItemTypes LevelDefs Levels LowQualityItems LvlMaze LvlPrest LvlSub LvlTypes LvlWarp MagicPrefix MagicSuffix
  Misc MissCalc Missiles MonAi MonEquip MonItemPercent MonLvl MonMode MonName MonPlace MonPreset MonProp MonSeq MonSounds
  MonStats MonStats2 MonType MonUMod Npc Objects ObjGroup ObjMode ObjType Overlay PetType PlayerClass PlrMode PlrType
  Properties QualityItems RarePrefix RareSuffix Runes SetItems Sets Shrines SkillCalc SkillDesc Skills SoundEnviron Sounds
  States StorePage SuperUniques TreasureClass TreasureClassEx UniqueAppellation UniqueItems UniquePrefix UniqueSuffix
  UniqueTitle WeaponClass Weapons ItemsCode MissCode SkillsCode SkillDescCode`);
const DIABLO_2_PALETTES = words(`
  units act1 act2 act3 act4 act5 sky loading fechar endgame endgame2 menu0 menu1 menu2 menu3 menu4 static trademark`);
/** The screens that the game's code names, and no table. */
const DIABLO_2_SCREENS = {
  bigmenu: words('playerprofilebckg waitingroombkgd creategamebckg joingamebckg ladderbckg channelbckg'),
  frontend: words(`
    cinematicselect cinematicselectexp edittextbox edittextboxwide popuplarge popuplargest popuplargestnoholes popupwide
    popupwidenoholes tileabledialog textbox textbox2 charactercreate charactercreationscreenexp gameselectscreenexp
    trademarkscreenexp titlescreen tcpipscreen widebuttonblank mediumbuttonblank narrowbuttonblank shortbuttonblank fire`),
};
const DIABLO_2_TEXTS = words('string expansionstring patchstring');

const STARCRAFT_TABLES = words('units weapons flingy sprites images upgrades techdata orders sfxdata portdata mapdata');
const STARCRAFT_TILESETS = words('badlands platform install ashworld jungle desert ice twilight');
const STARCRAFT_MENUS = words('mm nl cs rz rt rp pd pv td tv zd zv');
const STARCRAFT_TEXTS = words('stat_txt network gluAll help_txt tips');

function gameDataNames(): string[] {
  return [
    ...DIABLO_2_TABLES.flatMap((table) => ['txt', 'bin'].map((extension) => `data/global/excel/${table}.${extension}`)),
    ...DIABLO_2_LANGUAGES.flatMap((language) => DIABLO_2_TEXTS.map((text) => `data/local/LNG/${language}/${text}.tbl`)),
    ...STARCRAFT_TABLES.flatMap((table) => [`arr/${table}.dat`, `arr/${table}.tbl`]),
    ...STARCRAFT_TEXTS.map((text) => `rez/${text}.tbl`),
    ...words('iscript aiscript bwscript').map((script) => `scripts/${script}.bin`),
  ];
}

/** The sprites that no table names, and the palettes of all sprites. */
function spriteNames(): string[] {
  return [
    ...DIABLO_2_PALETTES.flatMap((name) =>
      ['dat', 'pl2'].map((extension) => `data/global/palette/${name}/pal.${extension}`),
    ),
    ...Object.entries(DIABLO_2_SCREENS).flatMap(([folder, names]) =>
      names.map((name) => `data/global/ui/${folder}/${name}.dc6`),
    ),
    ...STARCRAFT_TILESETS.map((name) => `tileset/${name}.wpe`),
    ...STARCRAFT_MENUS.flatMap((menu) =>
      words('backgnd.pcx dlg.grp arrow.grp').map((name) => `glue/pal${menu}/${name}`),
    ),
    ...words('terran zerg protoss').map((race) => `dlgs/${race}.grp`),
    ...words('wirefram grpwire tranwire').map((name) => `unit/wirefram/${name}.grp`),
    ...words('unit/cmdbtns/cmdicons.grp unit/cmdbtns/ticon.pcx game/tunit.pcx game/icons.grp levels/towndata/town.pal'),
  ];
}

/** The names that the games themselves look for: in maps, replays and saves, and the tables that mods change. */
export function wellKnownNames(): string[] {
  const listed = Object.values(NAMES).flat();
  const localised = listed
    .filter((name) => name.startsWith('enUS'))
    .flatMap((name) => STARCRAFT_2_LOCALES.map((locale) => name.replace('enUS', locale)));
  const levels = DIABLO_LEVEL_KINDS.flatMap((kind) =>
    Array.from({ length: DIABLO_LEVEL_COUNT }, (_, level) => kind + `${level}`.padStart(2, '0')),
  );
  return [...listed, ...localised, ...levels, ...gameDataNames(), ...spriteNames()];
}
