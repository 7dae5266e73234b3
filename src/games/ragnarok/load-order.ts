import { LOOSE_GAME } from '../../archives/loose';
import type { Bytes } from '../../bytes/arrays';
import type { Arrangement, FoundArchive, Placement } from '../../model/game';
import { extensionOf, folderOf, foldPath } from '../../model/paths';
import { isDataIni, isPatchList, type Numbered, nameOf, readDataIni, readPatchList } from './order-files';
import { inPatchOrder } from './patch-order';

/** What an official client loads, from the bottom up. */
const OFFICIAL_ORDER = ['data.grf', 'sdata.grf', 'rdata.grf'];
const PATCH_EXTENSIONS = ['gpf', 'thor', 'rgz'];

const pathsOf = (archives: readonly FoundArchive[]): string[] => archives.map(({ path }) => path);
const depthOf = (path: string): number => path.split('/').length;
const placed = (archives: readonly FoundArchive[], enabled: boolean): Placement[] =>
  archives.map((found) => ({
    found,
    enabled,
    offReason: enabled ? undefined : 'DATA.INI does not list it.',
    group: enabled ? groupOf(found) : 'Not loaded',
  }));

function groupOf({ path, archive }: FoundArchive): string {
  if (archive.game === LOOSE_GAME) return 'Loose files';
  if (OFFICIAL_ORDER.includes(nameOf(path))) return 'Base game';
  return PATCH_EXTENSIONS.includes(extensionOf(path)) ? 'Patches' : 'Mods';
}

/** Loose files win, as they do in a client that is set to read its data folder first. */
export function arrangeLayers(all: readonly FoundArchive[], orderFiles: ReadonlyMap<string, Bytes>): Arrangement {
  const loose = all.filter(({ archive }) => archive.game === LOOSE_GAME);
  const archives = all.filter((found) => !loose.includes(found));
  const { layers, warnings } = arrangeArchives(archives, orderFiles);
  return { layers: [...layers, ...placed(loose, true)], warnings };
}

/** Puts the archives that the client loads at the bottom, and the patches that would be merged into them on top. */
function arrangeArchives(archives: readonly FoundArchive[], orderFiles: ReadonlyMap<string, Bytes>): Arrangement {
  const patchList = [...orderFiles].flatMap(([path, bytes]) =>
    isPatchList(path) ? readPatchList(bytes, pathsOf(archives)) : [],
  );
  const listedPatches = new Set(patchList.map(({ name }) => nameOf(name)));
  const isPatch = ({ path }: FoundArchive): boolean =>
    PATCH_EXTENSIONS.includes(extensionOf(path)) || listedPatches.has(nameOf(path));

  const { loaded, warnings } = followDataIni(archives, orderFiles);
  if (loaded.length === 0) {
    const official = OFFICIAL_ORDER.flatMap((name) => archives.filter(({ path }) => nameOf(path) === name));
    const others = archives.filter((found) => !official.includes(found));
    // A GRF may be a patch too, as its number or date shows.
    const [whole, patches] = [others.filter((found) => !isPatch(found)), others.filter(isPatch)];
    const layers = [...official, ...inPatchOrder(whole, []), ...inPatchOrder(patches, patchList)];
    return { layers: placed(layers, true), warnings };
  }

  const others = archives.filter((found) => !loaded.includes(found));
  const idle = others.filter((found) => !isPatch(found));
  if (idle.length > 0) {
    warnings.push(`DATA.INI does not list these, so they are switched off: ${pathsOf(idle).join(', ')}`);
  }
  const active = [...loaded.toReversed(), ...inPatchOrder(others.filter(isPatch), patchList)];
  return { layers: [...placed(idle, false), ...placed(active, true)], warnings };
}

/** The archives that DATA.INI loads, the one that wins first. Of several such files the outermost and latest counts. */
function followDataIni(
  archives: readonly FoundArchive[],
  orderFiles: ReadonlyMap<string, Bytes>,
): { loaded: FoundArchive[]; warnings: string[] } {
  const inis = [...orderFiles].filter(([path]) => isDataIni(path));
  const ini = inis.sort(([a], [b]) => depthOf(b) - depthOf(a)).at(-1);
  if (!ini) return { loaded: [], warnings: [] };
  const [path, bytes] = ini;
  const lines = readDataIni(bytes, pathsOf(archives));
  if (lines.length === 0) {
    return { loaded: [], warnings: [`${path} is ignored: it has no lines such as 0=data.grf under [Data]`] };
  }

  const matches = lines.map(({ name }) => findListed(archives, folderOf(path), name));
  const missing = lines.filter((_, index) => !matches[index]).map(({ name }) => name);
  const warnings = missing.length > 0 ? [`${path} lists archives that are not open: ${missing.join(', ')}`] : [];
  return {
    loaded: [...new Set(matches.flatMap((found) => found ?? []))],
    warnings: [...warnings, ...repeatWarnings(path, lines)],
  };
}

/** By its path from DATA.INI, or by its name alone, since the two may have been dropped apart. Of namesakes, the latest. */
function findListed(archives: readonly FoundArchive[], folder: string, listed: string): FoundArchive | undefined {
  const path = foldPath(folder + listed.replace(/^\.[\\/]/, ''));
  return (
    archives.findLast((found) => foldPath(found.path) === path) ??
    archives
      .filter((found) => nameOf(found.path) === nameOf(listed))
      .sort((a, b) => depthOf(b.path) - depthOf(a.path))
      .at(-1)
  );
}

const repeatWarnings = (path: string, lines: readonly Numbered[]): string[] =>
  lines
    .filter(({ number }, index) => lines[index - 1]?.number === number)
    .slice(0, 1)
    .map(({ number, name }) => `${path} uses the number ${number} twice, so the game may not load ${name}`);
