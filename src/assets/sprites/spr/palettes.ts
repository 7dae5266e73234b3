import { concerning, invalid } from '../../../bytes/errors';
import type { AssetContext, Setting } from '../../../model/asset';
import { compareNaturally } from '../../../model/natural-order';
import { baseName, extensionOf, withoutExtension } from '../../../model/paths';
import { formatCount } from '../../../model/wording';
import { asGlob } from '../../common/siblings';
import { readPal } from '../../pictures/pal/decode';
import type { Sprite } from './read';

const MAX_CHOICES = 1000;
const OWN = '';

/** The PAL that the user chose in place of the sprite's own colours, and the others on offer. */
export async function chooseSprPalette(
  sprite: Sprite,
  context: AssetContext,
): Promise<{ palette?: Int32Array; settings: Setting[] }> {
  if (sprite.indexedCount === 0 || context.thumbnailSize) return { settings: [] };
  const value = context.settings.palette ?? OWN;
  const { paths, isCut } = context.omitsSettings
    ? { paths: [] as string[], isCut: false }
    : await findPalettes(context);
  if (value !== OWN && !paths.includes(value)) paths.unshift(value);
  const choices = [
    { value: OWN, label: "The sprite's own" },
    ...paths.map((path) => ({ value: path, label: baseName(path) })),
  ];
  const label = isCut ? `Palette (only the first ${formatCount(MAX_CHOICES)}; drop a .pal for another)` : 'Palette';
  const settings = paths.length > 0 ? [{ id: 'palette', label, value, choices }] : [];
  if (value === OWN) return { settings };

  const bytes = await context.read(value);
  if (!bytes) throw invalid(`the palette ${value} is not among the open files`);
  try {
    return { palette: readPal(bytes), settings };
  } catch (error) {
    throw concerning(value, error);
  }
}

/** A game has tens of thousands of palettes, so those named after the sprite are preferred: `NAME_3.pal`. Dropped ones come first. */
async function findPalettes({
  path,
  findSiblings,
  companions,
}: AssetContext): Promise<{ paths: string[]; isCut: boolean }> {
  const name = asGlob(withoutExtension(baseName(path)));
  const dyes = await findSiblings(`**/*${name}_*.pal`, MAX_CHOICES + 1);
  const stored = dyes.length > 0 ? dyes : await findSiblings('**/*.pal', MAX_CHOICES + 1);
  const dropped = (await companions()).filter((companion) => extensionOf(companion) === 'pal');
  const paths = [...new Set([...dropped, ...stored.slice(0, MAX_CHOICES).sort(compareNaturally)])];
  return { paths, isCut: stored.length > MAX_CHOICES };
}
