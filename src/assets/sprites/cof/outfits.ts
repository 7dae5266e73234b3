import type { AssetContext, Reference, Setting } from '../../../model/asset';
import { baseName, folderOf, foldPath } from '../../../model/paths';
import { choose } from '../../common/settings';
import { asGlob } from '../../common/siblings';
import type { CofLayer } from './read';

const USUAL_OUTFIT = 'lit';
const NONE = 'none';
const MAX_SPRITES = 5000;

export interface LayerSprite {
  layer: CofLayer;
  /** The sprite to draw, or the usual one where none is open. It is absent where the user has hidden the layer. */
  reference?: Reference;
  /** Present where there is a choice. */
  setting?: Setting;
}

/**
 * A COF is named by a token, a mode and a weapon class: `TT/cof/TTMMWWW.cof`. A layer's sprite adds its part and an
 * outfit: `TT/PP/TTPPAAAMMWWW.dcc`. Gives nothing for a COF without such a name.
 */
export async function spritesOf(
  layers: readonly CofLayer[],
  context: AssetContext,
): Promise<LayerSprite[] | undefined> {
  const [, token, mode] = /^(\w\w)(\w\w)\w{3}\.cof$/.exec(foldPath(baseName(context.path))) ?? [];
  if (!token) return undefined;
  const tokenFolder = folderOf(folderOf(context.path).slice(0, -1));
  // A hero and a monster can have the same token, so a COF in the game's folders looks only below its own.
  const below = /(^|\/)cof\/$/i.test(folderOf(context.path)) ? asGlob(tokenFolder) : '';
  const open = await context.findSiblings(`${below}*${token}?????${mode}???.{dcc,dc6}`, MAX_SPRITES);

  return layers.map((layer) => {
    const [code, weapon] = [layer.code.toLowerCase(), layer.weapon.toLowerCase()];
    const stemFor = (outfit: string): string => token + code + outfit + mode + weapon;
    const paths = new Map<string, string>();
    for (const path of open.toSorted()) {
      const name = foldPath(baseName(path));
      if (name.startsWith(`${stemFor(name.slice(4, 7))}.`)) paths.set(name.slice(4, 7), path);
    }
    const usualPath = `${tokenFolder}${code}/${stemFor(USUAL_OUTFIT)}`;
    const usual = paths.has(USUAL_OUTFIT) || paths.size === 0 ? USUAL_OUTFIT : [...paths.keys()][0];
    const choices = Object.fromEntries([...[usual, ...paths.keys()].map((outfit) => [outfit, outfit]), [NONE, 'None']]);
    const setting = choose(context, code, layer.label, choices, usual);
    const found = paths.get(setting.value);
    const reference = {
      role: 'sprite',
      ...(found ? { path: found } : { path: `${usualPath}.dcc`, fallbacks: [`${usualPath}.dc6`] }),
    };
    return {
      layer,
      reference: setting.value === NONE ? undefined : reference,
      setting: paths.size > 1 || code in context.settings ? setting : undefined,
    };
  });
}
