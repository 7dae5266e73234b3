import type { LinkRules } from '../../model/game';

const IMPORT_FOLDER = 'war3mapImported/';

/** The editor writes `.mdl` for an `.mdx`, and Reforged `.blp` or `.tif` for a `.dds`. A doodad's variations are numbered. */
const ENDINGS: Record<string, string[] | undefined> = {
  model: ['.mdx', '.mdl', '0.mdx'],
  icon: ['.blp', '.dds', '.tga'],
  texture: ['.blp', '.dds', '.tga'],
};

export const warcraftLinkRules: LinkRules = {
  pathRule:
    () =>
    async ({ path: named, role }) => {
      const path = named.trim().replaceAll('\\', '/');
      if (role === 'import') return [path, IMPORT_FOLDER + path];
      const stem = path.replace(/\.(md[lx]|blp|dds|tga|tif)$/i, '');
      const others = ENDINGS[role]?.map((ending) => stem + ending) ?? [];
      return role === 'model' || stem === path ? others : [path, ...others];
    },

  /** A map may name any of the game's files. Only its imports are known to belong into it. */
  unopenedArchiveOf: ({ path, role }, archives) =>
    role === 'import' || /^war3(map|camp)Imported/i.test(path) || archives.some((name) => /^war3\.mpq$/i.test(name))
      ? undefined
      : 'War3.mpq',
};
