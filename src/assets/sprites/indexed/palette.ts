import { concerning, invalid } from '../../../bytes/errors';
import type { AssetContext, Setting } from '../../../model/asset';
import { compareNaturally } from '../../../model/natural-order';
import { baseName, extensionOf, folderOf, foldPath } from '../../../model/paths';
import { PALETTE_SIZE, packPixel } from '../../common/bitmaps';
import { readPaletteFile } from '../../pictures/pal/decode';

/** How a game chooses the palette of one sprite. */
export interface PaletteRule {
  /** Paths in the game's archives, the best first. */
  paths: string[];
  /** A palette that is partly right, for when none of `paths` is open. */
  substitute?: string;
  /** The archive of the game that holds the last of `paths`. */
  archive: string;
  /** Matches the paths of the game's palettes, and of those that a user may drop. */
  glob: string;
  /** The stand-in for when no palette is open. See `rampColours`. */
  ramps: string;
}

export interface Colouring {
  /** A packed pixel for each index. */
  colours: Int32Array;
  settings: Setting[];
  warnings: string[];
  /** Set where the colours are approximate: the palette that is not open, and the game's archive that holds it. */
  missing?: { path: string; archive: string };
}

const MAX_CHOICES = 1000;
const BY_RULE = '';

/**
 * Writes ramps into `colours`. "1-4 200 331" runs from colour 200 at index 1 to 331 at index 4, where a colour is a hex
 * digit each for red, green and blue.
 */
export function rampColours(ramps: string, colours: Int32Array): Int32Array {
  for (const [, first, last, from, to] of ramps.matchAll(/(\d+)-(\d+) (\w{3}) (\w{3})/g)) {
    for (let index = Number(first); index <= Number(last); index++) {
      const along = (index - Number(first)) / (Number(last) - Number(first) || 1);
      const channel = (at: number): number =>
        Math.round(17 * (Number.parseInt(from[at], 16) * (1 - along) + Number.parseInt(to[at], 16) * along));
      colours[index] = packPixel(channel(0), channel(1), channel(2));
    }
  }
  return colours;
}

const standIn = (ramps: string): Int32Array =>
  rampColours(`0-0 000 000, 255-255 fff fff, ${ramps}`, new Int32Array(PALETTE_SIZE).fill(packPixel(128, 128, 128)));

/** A game's files may be unpacked into any folder, so a path of the game is also tried from each folder above the sprite. */
export function findGameFile(path: string, context: AssetContext): Promise<string | undefined> {
  const folders = Array.from(context.path.matchAll(/\//g), ({ index }) => context.path.slice(0, index + 1));
  return context.resolve({ path, role: 'palette', fallbacks: folders.reverse().map((folder) => folder + path) });
}

/** The wanted palette below some other folder, or else the nearest one in or above the sprite's folder, such as a dropped one. */
async function nearestPalette({ glob, paths }: PaletteRule, context: AssetContext): Promise<string | undefined> {
  const open = await context.findSiblings(glob, MAX_CHOICES);
  const elsewhere = open.find((path) => foldPath(path).endsWith(`/${paths.at(-1)}`));
  const above = open.filter((path) => foldPath(context.path).startsWith(folderOf(foldPath(path))));
  return elsewhere ?? above.sort((a, b) => folderOf(b).length - folderOf(a).length || compareNaturally(a, b))[0];
}

async function paletteByRule(rule: PaletteRule, context: AssetContext): Promise<string | undefined> {
  for (const wanted of rule.paths) {
    const path = await findGameFile(wanted, context);
    if (path !== undefined) return path;
  }
  return nearestPalette(rule, context);
}

async function readColours(path: string, context: AssetContext): Promise<Int32Array> {
  try {
    const bytes = await context.read(path);
    if (bytes) return readPaletteFile(bytes, extensionOf(path));
  } catch (error) {
    throw concerning(path, error);
  }
  throw invalid(`the palette ${path} is not among the open files`);
}

/** Diablo II calls every palette pal.dat, so there the folder is its name. */
const labelOf = (path: string): string => /([^/]+)\/pal\.dat$/i.exec(path)?.[1] ?? baseName(path);

export const approximateColours = (missing: string, archive: string): string =>
  `the colours are approximate, because ${missing} is not open. The game's ${archive} has the true ones`;

/** The palette that the user chose, or else the game's, or else a stand-in with a warning. */
export async function choosePalette(rule: PaletteRule, context: AssetContext): Promise<Colouring> {
  const value = context.settings.palette ?? BY_RULE;
  const isShown = !context.omitsSettings && !context.thumbnailSize;
  const right = await paletteByRule(rule, context);
  const usual = right ?? (rule.substitute && (await findGameFile(rule.substitute, context)));
  const offered = new Set(isShown ? await context.findSiblings(rule.glob, MAX_CHOICES) : []);
  if (value !== BY_RULE) offered.add(value);
  const choices = [
    { value: BY_RULE, label: usual ? `Automatic (${labelOf(usual)})` : 'Approximate' },
    ...[...offered].sort(compareNaturally).map((path) => ({ value: path, label: labelOf(path) })),
  ];
  const path = value || usual;
  const missing = value || right ? undefined : { path: rule.paths[rule.paths.length - 1], archive: rule.archive };
  return {
    colours: path ? await readColours(path, context) : standIn(rule.ramps),
    settings: offered.size > 0 ? [{ id: 'palette', label: 'Palette', value, choices }] : [],
    warnings: missing ? [approximateColours(missing.path, missing.archive)] : [],
    missing,
  };
}
