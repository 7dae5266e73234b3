import { utf8 } from '../../bytes/arrays';
import { byteStringAt } from '../../bytes/byte-strings';
import { decodeText } from '../../codecs/text';
import type { Archive } from '../../model/archive';
import type { FoundArchive, Game, LooseRules } from '../../model/game';
import { baseName, foldPath } from '../../model/paths';
import { arrangeLayers } from './load-order';
import { warcraftLinkRules } from './warcraft-links';

const FAMILY = 'blizzard';
const SAMPLE_SIZE = 1000;

interface Signs
  extends Pick<Game, 'pictureExtensions' | 'linkRules' | 'loadCheckRules' | 'mapRules' | 'definitionExtension'> {
  id: string;
  label: string;
  /** What the game calls its own archives, maps and saves. */
  files: RegExp;
  /** Paths that no other game has. */
  entries: RegExp;
}

const GAMES: Signs[] = [
  {
    id: 'diablo',
    label: 'Diablo',
    files: /^(diabdat|spawn|hellfire|hf(monk|music|voice|bard|barb)|devilutionx)\.mpq|\.h?sv$/,
    entries: /\.(cel|cl2|dun)$|^(perm|temp)[ls]\d\d$|^hero$/,
  },
  {
    id: 'diablo-2',
    label: 'Diablo II',
    files: /^(d2[a-z]+|patch_d2)\.mpq/,
    entries: /^data\/(global|local)\//,
  },
  {
    id: 'starcraft',
    label: 'StarCraft',
    mapRules: { summary: 'staredit/scenario.chk', loadFiles: async () => (await import('./map-files')).STARCRAFT_MAP },
    files: /^(stardat|broodat|starcraft|broodwar|patch_rt|patch_ed)\.mpq|\.sc[mx]$/,
    entries: /^(staredit\/|arr\/.+\.(dat|tbl)$|unit\/(terran|zerg|protoss)\/)/,
  },
  {
    id: 'warcraft-3',
    label: 'Warcraft III',
    mapRules: { summary: 'war3map.w3i', loadFiles: async () => (await import('./map-files')).WARCRAFT_MAP },
    linkRules: warcraftLinkRules,
    loadCheckRules: async () => [(await import('./unused-imports')).checkUnusedImports],
    pictureExtensions: ['blp'],
    files: /^war3[a-z]*\.mpq|\.w3[mxn]$/,
    entries: /^(war3map|war3campaign|replaceabletextures\/|units\/.+\.(slk|mdx)$)/,
  },
  {
    id: 'world-of-warcraft',
    label: 'World of Warcraft',
    definitionExtension: 'dbd',
    pictureExtensions: ['blp'],
    files:
      /^(alternate|common(-2)?|expansion\d*|lichking|wow-update-.+|(.+-)?(locale|speech)-[a-z]{4}|patch-([a-z]{4}-)?\w)\.mpq/,
    entries: /^(dbfilesclient|interface\/(framexml|gluexml|icons))\/|\.(m2|wmo|adt|wdt|dbc)$/,
  },
  {
    id: 'starcraft-2',
    label: 'StarCraft II and Heroes of the Storm',
    files: /\.(sc2[a-z]+|s2ma|storm[a-z]+)$/,
    entries: /^(replay\.details|documentheader)$|\.(sc2data|stormdata)\/|\.(galaxy|m3)$/,
  },
];

/** Maps, replays and saves, by their extensions and by the files that each must hold. */
const WORK_FILES = /\.(h?sv|sc[mx]|w3[mxn]|sc2(map|replay|save)|s2ma|storm(map|replay))$/;
const WORK_ENTRIES = /^(staredit\/scenario\.chk|war3map\.w3[ei]|war3campaign\.w3f|replay\.details|mapinfo|hero)$/;

const samples = new WeakMap<object, string[]>();

/** Entries lie in the order of their hashes, so the first ones are a fair sample. */
function samplePaths({ entries: { names, count } }: Archive): string[] {
  const paths =
    samples.get(names) ??
    Array.from({ length: Math.min(count, SAMPLE_SIZE) }, (_, entry) =>
      foldPath(decodeText(byteStringAt(names, entry), 'utf-8')),
    );
  samples.set(names, paths);
  return paths;
}

const fileNameOf = ({ path }: FoundArchive): string => baseName(foldPath(path));

/** The entries decide, since Diablo and StarCraft both have a `patch_rt.mpq`. Without telling names, the file's does. */
function judgeGame(paths: readonly string[], fileName: string): string | undefined {
  const named = GAMES.find(({ files }) => files.test(fileName));
  if (named && paths.some((path) => named.entries.test(path))) return named.id;
  const hits = GAMES.map(({ entries }) => paths.filter((path) => entries.test(path)).length);
  const most = Math.max(...hits);
  return (most > 0 ? GAMES[hits.indexOf(most)] : named)?.id;
}

const verdicts = new WeakMap<readonly string[], string | undefined>();

/** The verdict is kept, since each game of the family asks about the same archive. */
function gameIdOf(found: FoundArchive): string | undefined {
  const paths = samplePaths(found.archive);
  if (!verdicts.has(paths)) verdicts.set(paths, judgeGame(paths, fileNameOf(found)));
  return verdicts.get(paths);
}

const standsAlone = (found: FoundArchive): boolean =>
  WORK_FILES.test(fileNameOf(found)) || samplePaths(found.archive).some((path) => WORK_ENTRIES.test(path));

/** A palette that is dropped on a game's archives colours their sprites. */
const looseRules: LooseRules = {
  folders: [],
  extensions: ['pal', 'wpe', 'dat'],
  codePage: 'utf-8',
  loadNameEncoder: async () => utf8,
};

const common = { family: FAMILY, looseRules, standsAlone, arrange: arrangeLayers };

export const blizzardGames: Game[] = [
  { ...common, id: FAMILY, label: 'Blizzard' },
  ...GAMES.map(
    ({ files: _files, entries: _entries, ...own }): Game => ({
      ...common,
      ...own,
      claims: (found) => gameIdOf(found) === own.id,
    }),
  ),
];
