import NAMES from './well-known-names.json';

const STARCRAFT_2_LOCALES = 'enUS enGB enSG deDE esES esMX frFR itIT koKR plPL ptBR ruRU zhCN zhTW'.split(' ');
const DIABLO_LEVEL_KINDS = ['perml', 'perms', 'templ', 'temps'];
const DIABLO_LEVEL_COUNT = 25;

/** The names that the games themselves look for in maps, replays and saves. */
export function wellKnownNames(): string[] {
  const listed = Object.values(NAMES).flat();
  const localised = listed
    .filter((name) => name.startsWith('enUS'))
    .flatMap((name) => STARCRAFT_2_LOCALES.map((locale) => name.replace('enUS', locale)));
  const levels = DIABLO_LEVEL_KINDS.flatMap((kind) =>
    Array.from({ length: DIABLO_LEVEL_COUNT }, (_, level) => kind + `${level}`.padStart(2, '0')),
  );
  return [...listed, ...localised, ...levels];
}
