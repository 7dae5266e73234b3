import type { Arrangement, FoundArchive, ModRules } from '../../model/game';
import { baseName, foldPath, withoutExtension } from '../../model/paths';

/** The base game, each expansion and each mod is a root folder that holds some of these. */
const IN_ROOT = /^(?:(.*)\/)?(database|resources|text|audio|toolset)\/(.+)$/;
const INSTALLED_MOD = /(?:^|\/)(?:mods|custommaps)\/([^/]+)$/;
/** With `/basemods`, Grim Dawn loads `mods/database.arz` and the resources beside it. */
const IN_BASE_MOD = /(?:^|\/)mods\/(database\.arz|[^/]+\.arc)$/;
const CRUCIBLE = 'survivalmode';

const Tier = { base: 0, expansion: 1, baseMod: 2, crucible: 3, mod: 4 } as const;

interface LoadRank {
  tier: number;
  /** The expansion's number, or that of the Crucible's part. */
  number: number;
  /** Set for a mod that is installed in a game folder, where only one is played at a time. */
  mod?: string;
}

/** Puts archives in the order in which the game loads them: base, expansions, then one mod. */
export function arrangeLayers(archives: readonly FoundArchive[]): Arrangement {
  const databases = databasesOf(archives);
  const ranked = archives
    .map((found) => ({ found, ...rankOf(found, databases) }))
    .sort((a, b) => a.tier - b.tier || a.number - b.number);

  const mods = [...new Set(ranked.flatMap(({ mod }) => mod ?? []))].sort();
  // Every installation has the Crucible, so finding it beside the game does not mean that it is played.
  const hasBase = ranked.some(({ tier }) => tier === Tier.base);
  const played = mods.find((mod) => mod !== CRUCIBLE) ?? (hasBase ? undefined : CRUCIBLE);
  const idle = mods.filter((mod) => mod !== played);
  return {
    layers: ranked.map(({ found, ...rank }) => {
      const enabled = !rank.mod || rank.mod === played;
      const offReason = enabled ? undefined : 'The game loads one mod at a time.';
      return { found, enabled, offReason, group: groupOf(found, rank), mount: mountOf(found) };
    }),
    warnings:
      idle.length > 0 ? [`the game loads one mod at a time, so these are switched off: ${idle.join(', ')}`] : [],
  };
}

function groupOf({ path }: FoundArchive, { tier, number, mod }: LoadRank): string {
  if (tier !== Tier.mod) return ['Base game', `Expansion ${number}`, 'Base mod', 'Crucible'][tier];
  // The name is taken from the path, which has its capitals.
  return mod ? (path.split('/').findLast((part) => foldPath(part) === mod) ?? mod) : 'Mod';
}

/** The file name of the last database in each root folder. */
const databasesOf = (archives: readonly FoundArchive[]): Map<string | undefined, string> =>
  new Map(archives.flatMap(({ path, archive }) => (archive.records ? [[rootOf(foldPath(path)), baseName(path)]] : [])));

/** A mod is named after its database. Archives that were opened without their folders count as those of such a database. */
export const modRules: ModRules = {
  namesOf(archives) {
    const databases = databasesOf(archives);
    return archives.map((found) => {
      const { tier } = rankOf(found, databases);
      if (tier === Tier.baseMod) return 'mods';
      const database = found.archive.records ? baseName(found.path) : databases.get(rootOf(foldPath(found.path)));
      const name = database && withoutExtension(database);
      const isLoneBase = !found.path.includes('/') && rankByName(foldPath(name ?? '')).tier !== Tier.mod;
      return tier === Tier.mod && !isLoneBase ? name : undefined;
    });
  },
  placeOf({ path, archive }) {
    const folded = foldPath(path);
    if (IN_BASE_MOD.test(folded)) return baseName(path);
    const [, , folder, rest] = IN_ROOT.exec(folded) ?? [];
    const name = rest ? path.slice(-rest.length) : baseName(path);
    return `${archive.records || folder === 'database' ? 'database' : 'resources'}/${name}`;
  },
  databaseOf: (mod) => `database/${mod}.arz`,
  archiveFor(path) {
    const [, top] = /^([^/]+)\//.exec(foldPath(path)) ?? [];
    if (top === 'database')
      return foldPath(path).startsWith('database/templates/') ? 'database/templates.arc' : undefined;
    if (!top || top === 'records') return undefined;
    return `resources/${top.replace(/^.|(?<=^text_).+/g, (letters) => letters.toUpperCase())}.arc`;
  },
};

function rootOf(path: string): string | undefined {
  const match = IN_ROOT.exec(path);
  return match ? (match[1] ?? '') : undefined;
}

/** `databases` has the file name of the database in each root folder. */
function rankOf({ path, archive }: FoundArchive, databases: ReadonlyMap<string | undefined, string>): LoadRank {
  const folded = foldPath(path);
  if (IN_BASE_MOD.test(folded)) return { tier: Tier.baseMod, number: 0 };
  const root = rootOf(folded);
  if (root === undefined) return rankByName(archive.records ? withoutExtension(baseName(folded)) : '');

  const installed = INSTALLED_MOD.exec(root)?.[1];
  const byFolder = rankByName(baseName(root));
  if (byFolder.tier === Tier.crucible) return { ...byFolder, mod: CRUCIBLE };
  if (installed) return { tier: Tier.mod, number: 0, mod: installed };
  if (byFolder.tier === Tier.expansion) return byFolder;
  // Resources follow the database beside them; without one, they are the game's own.
  const database = archive.records ? baseName(folded) : (databases.get(root) ?? 'database');
  return rankByName(withoutExtension(foldPath(database)));
}

function rankByName(name: string): LoadRank {
  const [, stem, digits] = /^(database|gdx|survivalmode)(\d*)$/.exec(name) ?? [];
  const tier = { database: Tier.base, gdx: Tier.expansion, survivalmode: Tier.crucible }[stem] ?? Tier.mod;
  return { tier, number: Number(digits ?? 0) };
}

/** Records name a resource by its archive and its entry: `items/x.tex` is `x.tex` in `resources/Items.arc`. */
function mountOf({ path, archive }: FoundArchive): string | undefined {
  if (archive.records) return undefined;
  const folded = foldPath(path);
  if (IN_BASE_MOD.test(folded)) return `${withoutExtension(baseName(folded))}/`;
  const match = IN_ROOT.exec(folded);
  if (!match) return undefined;
  const [, , folder, rest] = match;
  return `${folder === 'database' ? 'database/' : ''}${withoutExtension(rest)}/`;
}
