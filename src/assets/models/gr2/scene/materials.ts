import { damaged } from '../../../../bytes/errors';
import type { AssetContext, Reference } from '../../../../model/asset';
import type { Bitmap } from '../../../../model/shapes/picture';
import type { Material, Scene } from '../../../../model/shapes/scene';
import type { Warnings } from '../../common/warnings';
import type { Gr2Object } from '../objects';
import { decodeTexture, isEarlyFile } from '../texture/decode';
import { fileNameOf } from './source';

const MAX_TEXTURES = 256;
const MAX_MAP_DEPTH = 4;
/** As Ragnarok draws them. */
const EARLY_ALPHA_CUTOFF = 207 / 255;
const ALPHA_CUTOFF = 0.5;

/** Gathers the materials that meshes ask for, and then the textures of those. */
export class Materials {
  private readonly numbers = new Map<string, number>();
  private readonly wanted = new Map<string, { texture: Gr2Object; users: Material[] }>();

  constructor(
    private readonly scene: Scene,
    private readonly warnings: Warnings,
  ) {}

  find = (stored: Gr2Object | undefined): number | undefined =>
    stored &&
    (this.numbers.get(stored.identity) ?? this.warnings.attempt('a material is left out', () => this.add(stored)));

  /** `context.path` is the file that the materials come from. */
  async loadTextures(context: AssetContext): Promise<void> {
    const wanted = [...this.wanted.values()];
    if (wanted.length > MAX_TEXTURES) this.warnings.warn(`only the first ${MAX_TEXTURES} textures are read`);
    for (const { texture, users } of wanted.slice(0, MAX_TEXTURES)) {
      let name = '';
      try {
        name = fileNameOf(texture.string('FromFileName'));
        const bitmap = decodeTexture(texture, context.pixels) ?? (await loadTexture(name, context));
        const number = this.scene.textures.push({ name, bitmap }) - 1;
        for (const material of users) material.texture = number;
      } catch (error) {
        this.warnings.note(`the texture "${name}" is left out`, error);
      }
    }
  }

  private add(stored: Gr2Object): number {
    const material: Material = { name: stored.name, isTwoSided: true };
    // Later games keep gloss in the alpha of materials that have no opacity map.
    if (isEarlyFile(stored)) material.alphaCutoff = EARLY_ALPHA_CUTOFF;
    else if (mapFor(stored, /opacity|transparen/i)) material.alphaCutoff = ALPHA_CUTOFF;
    const texture = colourTextureOf(stored);
    if (texture) {
      const entry = this.wanted.get(texture.identity) ?? { texture, users: [] };
      entry.users.push(material);
      this.wanted.set(texture.identity, entry);
    }
    this.numbers.set(stored.identity, this.scene.materials.length);
    return this.scene.materials.push(material) - 1;
  }
}

const mapFor = (material: Gr2Object, usage: RegExp): Gr2Object | undefined =>
  material
    .list('Maps')
    .find((map) => usage.test(map.string('Usage')))
    ?.object('Map', 'Material');

/** A material's maps are materials again. 3ds Max calls the colour map "Diffuse Color", Maya "color". */
function colourTextureOf(material: Gr2Object | undefined, depth = 0): Gr2Object | undefined {
  if (!material || depth > MAX_MAP_DEPTH) return undefined;
  return material.object('Texture') ?? colourTextureOf(mapFor(material, /diffuse|^color$/i), depth + 1);
}

/** Games often ship a texture in another folder and format than the artist's. */
export const textureReference = (name: string): Reference => ({ path: name, role: 'texture', namesake: 'picture' });

async function loadTexture(name: string, context: AssetContext): Promise<Bitmap> {
  const picture = await context.load({ ...textureReference(name), from: context.path }, 'picture');
  if (!picture) throw damaged('it is a file of its own. Open it together with the model');
  return picture.shape.frames[0][0];
}
