import type { AssetContext, Setting } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import type { Bitmap } from '../../../model/shapes/picture';
import type { Material, Rgb } from '../../../model/shapes/scene';
import { choose } from '../../common/settings';
import type { SceneBuilder } from '../common/builder';
import { TextureLoader } from '../common/textures';
import type { Warnings } from '../common/warnings';
import type { CurveSampler } from './curves';
import type { KeyTrack } from './key-track';
import type { GeosetAnimation, MdxLayer, MdxMaterial, MdxModel, MdxTexture, Sequence } from './model';
import { textureReference } from './references';

// biome-ignore format: in the order of the players
const TEAM_COLOURS: Record<string, number> = {
  red: 0xff0303, blue: 0x0042ff, teal: 0x1ce6b9, purple: 0x540081, yellow: 0xfffc00, orange: 0xfe8a0e,
  green: 0x20c000, pink: 0xe55bb0, grey: 0x959697, 'light-blue': 0x7ebff1, 'dark-green': 0x106246, brown: 0x4e2a04,
};
const Replaceable = { teamColour: 1, teamGlow: 2 } as const;
/** The usual textures of cliffs and trees, in `ReplaceableTextures\`. A map's object data may choose others. */
const USUAL_TEXTURES: Record<number, string | undefined> = {
  11: 'Cliff\\Cliff0',
  31: 'LordaeronTree\\LordaeronSummerTree',
  32: 'AshenvaleTree\\AshenTree',
  33: 'BarrensTree\\BarrensTree',
  34: 'NorthrendTree\\NorthTree',
  35: 'Mushroom\\MushroomTree',
  36: 'RuinsTree\\RuinsTree',
  37: 'OutlandMushroomTree\\MushroomTree',
};

/** By a layer's filter mode. */
const FILTER_MODES: Pick<Material, 'alphaCutoff' | 'blend'>[] = [
  {},
  { alphaCutoff: 0.75 },
  { blend: 'alpha' },
  { blend: 'add' },
  { blend: 'add' },
  { blend: 'multiply' },
  { blend: 'multiply' },
];
const LayerFlag = { unlit: 1, twoSided: 0x10 } as const;
const REPEATS = 3;
/** Without its texture, a glow or a flame would be a solid slab over the model. */
const UNTEXTURED_OPACITY = 0.2;

/** The one layer that stands for a material's stack of them. */
export interface DrawnLayer {
  layer: MdxLayer;
  /** Absent for a layer that is left out. */
  material?: number;
}

/** Makes a scene's materials. A scene cannot animate them, so they are as in the sequence that it opens with. */
export class MdxMaterials {
  private readonly team: Setting;
  private readonly loader: TextureLoader;
  private readonly painted = new Map<Bitmap, Bitmap>();

  constructor(
    private readonly model: MdxModel,
    private readonly builder: SceneBuilder,
    private readonly opening: { sampler: CurveSampler; sequence?: Sequence },
    private readonly context: AssetContext,
    private readonly warnings: Warnings,
  ) {
    const labels = Object.keys(TEAM_COLOURS).map((id) => [id, id[0].toUpperCase() + id.slice(1).replace('-', ' ')]);
    this.team = choose(context, 'team', 'Team colour', Object.fromEntries(labels), 'red');
    this.loader = new TextureLoader(context, warnings);
  }

  /** Warns of missing textures, and gives the settings that apply. */
  finish(): Setting[] {
    this.loader.warnOfMissing("Add the game's archives, such as War3.mpq");
    const hasTeam = this.model.textures.some(
      ({ replaceable }) => replaceable === Replaceable.teamColour || replaceable === Replaceable.teamGlow,
    );
    return hasTeam && this.builder.scene.meshes.length > 0 ? [this.team] : [];
  }

  async add({ layers: all, shader }: MdxMaterial, animation?: GeosetAnimation): Promise<DrawnLayer | undefined> {
    // The other layers of an HD material hold its normal map, its gloss and so on.
    const layers = shader?.includes('HD') ? all.slice(0, 1) : all;
    const visible = layers.filter((layer) => this.peakAlpha(layer) > 0);
    const pool = visible.length > 0 ? visible : layers;
    const top = pool.find((layer) => this.textureOf(layer)?.replaceable === 0) ?? pool[0];
    if (!top) return undefined;
    const isOverTeam =
      this.textureOf(pool[0])?.replaceable === Replaceable.teamColour &&
      ['alpha', undefined].includes(FILTER_MODES[top.filterMode]?.blend);
    const layer = isOverTeam ? pool[0] : top;

    const stored = this.textureOf(top);
    const path = stored && this.pathOf(stored);
    const isGlow = stored?.replaceable === Replaceable.teamGlow;
    const loaded = path
      ? await this.loader.load({ ...textureReference(path, this.context.path), optional: isGlow })
      : undefined;
    if (isGlow && !loaded) return { layer };
    const bitmap = loaded && isOverTeam && top.filterMode > 0 ? this.overTeamColour(loaded) : loaded;
    const name = baseName(path?.replaceAll('\\', '/') ?? 'Team colour');
    const wrap = stored && stored.flags & REPEATS ? undefined : 'clamp';

    const mode = FILTER_MODES[layer.filterMode] ?? {};
    const isTeamColour = stored?.replaceable === Replaceable.teamColour;
    const isBare = !bitmap && !isTeamColour && !isOverTeam && mode.blend !== undefined;
    const opacity =
      (this.peakAlpha(layer) || 1) *
      ((animation && this.peakAlpha(animation)) || 1) *
      (isBare ? UNTEXTURED_OPACITY : 1);
    const material = this.builder.addMaterial({
      name,
      texture: bitmap && this.builder.addTexture({ name, bitmap, wrap }),
      colour: isTeamColour ? this.teamColour : bitmap && this.tintOf(animation),
      opacity,
      alphaCutoff: mode.alphaCutoff && mode.alphaCutoff * opacity,
      blend: isBare ? 'alpha' : (mode.blend ?? (opacity < 1 ? 'alpha' : undefined)),
      isTwoSided: ((layer.flags | top.flags) & LayerFlag.twoSided) !== 0,
      // Plain grey without light would show no shape.
      isUnlit: (bitmap !== undefined || isTeamColour) && (top.flags & LayerFlag.unlit) !== 0,
    });
    return { layer: { ...layer, uvSet: top.uvSet }, material };
  }

  private valuesOf(track: KeyTrack | undefined): number[][] | undefined {
    const { sampler, sequence } = this.opening;
    const curve = this.warnings.attempt('a track of a material is left out', () => sampler.sample(track, sequence));
    return curve?.samples.map(({ value }) => value);
  }

  /** A record's own alpha counts only where it has no track. */
  private peakAlpha({ alpha, tracks }: MdxLayer | GeosetAnimation): number {
    if (!tracks.alpha) return toUnit(alpha);
    return toUnit(this.valuesOf(tracks.alpha)?.reduce((most, [value]) => Math.max(most, value), 0) ?? 1);
  }

  private tintOf(animation?: GeosetAnimation): Rgb | undefined {
    const tint = this.valuesOf(animation?.tracks.colour)?.[0].toReversed() ?? animation?.colour;
    return tint?.map(toUnit) as Rgb | undefined;
  }

  private textureOf({ texture, tracks }: MdxLayer): MdxTexture | undefined {
    return this.model.textures[this.valuesOf(tracks.texture)?.[0][0] ?? texture];
  }

  private pathOf({ replaceable, path }: MdxTexture): string | undefined {
    if (replaceable === 0) return path;
    const player = `${Object.keys(TEAM_COLOURS).indexOf(this.team.value)}`.padStart(2, '0');
    const usual = replaceable === Replaceable.teamGlow ? `TeamGlow\\TeamGlow${player}` : USUAL_TEXTURES[replaceable];
    return usual && `ReplaceableTextures\\${usual}.blp`;
  }

  private get teamColour(): Rgb {
    return [16, 8, 0].map((shift) => ((TEAM_COLOURS[this.team.value] >> shift) & 0xff) / 255) as Rgb;
  }

  /** The team's colour shows through where the texture is clear. */
  private overTeamColour(bitmap: Bitmap): Bitmap {
    const known = this.painted.get(bitmap);
    if (known) return known;
    this.context.pixels.spend(bitmap.width, bitmap.height);
    const [team, rgba] = [this.teamColour, bitmap.rgba.slice()];
    for (let at = 0; at < rgba.length; at += 4) {
      const alpha = rgba[at + 3];
      for (let channel = 0; channel < 3; channel++)
        rgba[at + channel] = Math.round((rgba[at + channel] * alpha) / 255 + team[channel] * (255 - alpha));
      rgba[at + 3] = 255;
    }
    const painted = { ...bitmap, rgba };
    this.painted.set(bitmap, painted);
    return painted;
  }
}

const toUnit = (value: number): number => (value > 0 ? Math.min(1, value) : 0);
