import type { AssetContext, Reference } from '../../../model/asset';
import type { Bitmap } from '../../../model/shapes/picture';
import { formatCount } from '../../../model/wording';
import type { Warnings } from './warnings';

const MAX_NAMED = 4;

/** The first few paths, and how many more there are. */
export const nameSome = (paths: readonly string[]): string =>
  paths.slice(0, MAX_NAMED).join(', ') +
  (paths.length > MAX_NAMED ? ` and ${formatCount(paths.length - MAX_NAMED)} more` : '');

/** Loads the textures of one model. Those that the stack lacks share one warning, since that is common in mods and maps. */
export class TextureLoader {
  /** The paths that the stack lacks. A damaged texture has a warning of its own, and is not among them. */
  readonly missing = new Set<string>();

  constructor(
    private readonly context: AssetContext,
    private readonly warnings: Warnings,
  ) {}

  async load(reference: Reference): Promise<Bitmap | undefined> {
    try {
      const picture = await this.context.load(reference, 'picture');
      if (!picture && !reference.optional) this.missing.add(reference.path);
      return picture?.shape.frames[0][0];
    } catch (error) {
      return this.warnings.note(`the texture ${reference.path} is left out`, error);
    }
  }

  /** `advice` says where such textures are to be had. */
  warnOfMissing(advice: string): void {
    const paths = [...this.missing];
    if (paths.length === 0) return;
    this.warnings.warn(`parts are grey, since the stack lacks ${nameSome(paths)}. ${advice}`);
  }
}
