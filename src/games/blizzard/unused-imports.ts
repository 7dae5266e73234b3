import { decodeText } from '../../codecs/text';
import type { CheckContext, CheckRule, Problem } from '../../model/check';
import { baseName, foldPath } from '../../model/paths';

const IMPORT_LISTS = /^war3(map|campaign)\.imp$/i;
/** The game loads these by itself. */
const LOADED_UNNAMED = /^(war3(map|campaign)[^/]*$|\(\w+\)$|scripts\/|terrainart\/|_locales\/|conversation\.json$)/i;
/** Scripts, tables, object data, sound lists and models. The editor's own triggers are not run by the game. */
const MAY_NAME_FILES = /\.(j|lua|ai|txt|slk|fdf|toc|wts|w3[abdfhiqstu]|md[lx])$/i;
/** The game has no files here, so an import cannot be meant to replace one. */
const OWN_PLACES = /^(war3(map|camp)imported\/|[^/]*$)/i;
/** A run of text that can be the last part of a path. */
// oxlint-disable-next-line no-control-regex
const NAME = /[^\0-\x1f",=|<>\\/\ufffd]+/g;

/** Names are compared without their folder and extension, since scripts put paths together from parts. */
const stemOf = (name: string): string => foldPath(name.trim()).replace(/\.\w{2,4}$/, '');

/** The game derives the names of a greyed-out icon, a portrait and a doodad's variations. */
function stemsThatLeadTo(path: string): Set<string> {
  const stem = stemOf(baseName(path));
  return new Set([stem, stem.replace(/^dis(?=btn|pas|atc)/, ''), stem.replace(/(_portrait|\d)$/, '')]);
}

async function importsOf({ paths, load, resolve }: CheckContext): Promise<Set<string>> {
  const imports = new Set<string>();
  for (const list of paths.filter((path) => IMPORT_LISTS.test(path))) {
    for (const cell of Array.from((await load(list, 'table'))?.shape.columns[0].cells ?? [])) {
      const path = await resolve({ path: `${cell ?? ''}`, role: 'import', from: list });
      if (path !== undefined && !LOADED_UNNAMED.test(path)) imports.add(path);
    }
  }
  return imports;
}

/** Reports the imports that no script, object or model in use names. */
export const checkUnusedImports: CheckRule = async (context) => {
  const unused = await importsOf(context);
  if (unused.size === 0) return [];
  const byStem = new Map<string, string[]>();
  for (const path of unused) {
    for (const stem of stemsThatLeadTo(path)) byStem.set(stem, [...(byStem.get(stem) ?? []), path]);
  }
  // A set also visits what is added to it meanwhile: the models that turn out to be in use.
  const inUse = new Set(context.paths.filter((path) => !unused.has(path) || !OWN_PLACES.test(path)));
  for (const user of inUse) {
    const bytes = MAY_NAME_FILES.test(user) && (await context.read(user));
    if (!bytes) continue;
    for (const [name] of decodeText(bytes, 'utf-8').matchAll(NAME)) {
      for (const path of byStem.get(stemOf(name)) ?? []) if (path !== user && unused.delete(path)) inUse.add(path);
    }
  }
  return Array.from(
    unused,
    (path): Problem => ({
      rule: 'unused-import',
      severity: 'warning',
      path,
      message: OWN_PLACES.test(path)
        ? 'no script, object or model in use names this import'
        : "nothing in the map names this import, so it is used only if it replaces one of the game's files",
    }),
  );
};
