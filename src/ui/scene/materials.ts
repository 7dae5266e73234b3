import {
  AdditiveBlending,
  ClampToEdgeWrapping,
  Color,
  DataTexture,
  DoubleSide,
  FrontSide,
  LinearFilter,
  LinearMipmapLinearFilter,
  MeshLambertMaterial,
  MirroredRepeatWrapping,
  MultiplyBlending,
  NormalBlending,
  RepeatWrapping,
  SRGBColorSpace,
  type Texture as ThreeTexture,
  type Vector2,
} from 'three';
import { drawnColour, NO_MATERIAL } from '../../model/scene/colours';
import { sampleKeys } from '../../model/scene/tracks';
import type { Keys, Material, Scene, Texture, TextureMotion } from '../../model/shapes/scene';

const WIRE = '#8b8d93';
const BLENDINGS = { alpha: NormalBlending, add: AdditiveBlending, multiply: MultiplyBlending };
const WRAPS = { repeat: RepeatWrapping, clamp: ClampToEdgeWrapping, mirror: MirroredRepeatWrapping };

/** The user's choices of how a scene is drawn. */
export interface Look {
  textures: boolean;
  wireframe: boolean;
  bones: boolean;
  light: boolean;
}

/** A scene's materials and textures for three.js. */
export class SceneMaterials {
  private readonly textures: DataTexture[];
  /** Those with vertex colours and those without need different shaders. */
  private readonly made = [new Map<Material, MeshLambertMaterial>(), new Map<Material, MeshLambertMaterial>()];
  /** A texture that slides on one material may stand still on another. The copies share their pixels. */
  private readonly copies = new Map<Material, DataTexture>();

  constructor(private readonly scene: Scene) {
    const lightmaps = new Set(scene.materials.map(({ lightmap }) => lightmap));
    this.textures = scene.textures.map((texture, index) => toTexture(texture, lightmaps.has(index)));
  }

  get(number: number | undefined, vertexColors: boolean): MeshLambertMaterial {
    const own = number === undefined ? NO_MATERIAL : this.scene.materials[number];
    const made = this.made[Number(vertexColors)];
    const material = made.get(own) ?? toMaterial(own, vertexColors);
    made.set(own, material);
    return material;
  }

  setLook({ textures, wireframe, light }: Look): void {
    for (const [own, material] of this.made.flatMap((made) => [...made])) {
      const { texture, lightmap, isUnlit, blend } = own;
      const map = textures && !wireframe && texture !== undefined ? this.textureOf(own, texture) : null;
      const color = wireframe ? WIRE : new Color().setRGB(...drawnColour(own, map !== null), SRGBColorSpace);
      const aoMap = light && !wireframe && lightmap !== undefined ? this.textures[lightmap] : null;
      material.setValues({ map, aoMap, wireframe, color });
      material.defines = { UNLIT: Boolean(isUnlit) || !light, ADDED: blend === 'add' };
      material.needsUpdate = true;
    }
  }

  /** Moves the textures that move. */
  setTime(motionTime: number): void {
    for (const made of this.made) {
      for (const [{ textureMotion }, material] of made) {
        if (!textureMotion || !material.map) continue;
        const { period, frames } = textureMotion;
        const time = motionTime % period;
        if (frames) material.map = this.textures[frames[Math.floor((time / period) * frames.length)]];
        else moveTexture(material.map, textureMotion, time);
      }
    }
  }

  /** Materials are left to the garbage collector: disposing of them would drop the shaders that the next model needs. */
  dispose(): void {
    for (const texture of [...this.textures, ...this.copies.values()]) texture.dispose();
  }

  private textureOf(own: Material, texture: number): DataTexture {
    if (!own.textureMotion || own.textureMotion.frames) return this.textures[texture];
    const copy = this.copies.get(own) ?? Object.assign(this.textures[texture].clone(), { matrixAutoUpdate: false });
    this.copies.set(own, copy);
    return copy;
  }
}

function toMaterial(
  { isTwoSided, blend, opacity = 1, alphaCutoff = 0 }: Material,
  vertexColors: boolean,
): MeshLambertMaterial {
  const material = new MeshLambertMaterial({
    side: isTwoSided ? DoubleSide : FrontSide,
    vertexColors,
    opacity,
    alphaTest: alphaCutoff,
    transparent: blend !== undefined,
    depthWrite: blend === undefined,
    blending: BLENDINGS[blend ?? 'alpha'],
    premultipliedAlpha: blend === 'multiply' || blend === 'add',
    forceSinglePass: true,
  });
  material.onBeforeCompile = extendShader;
  return material;
}

/**
 * The slot of the occlusion map holds the lightmap, which games apply to the finished sRGB colour. Added light covers
 * the page behind the canvas only as far as it is bright, or its black would show.
 */
function extendShader(shader: { fragmentShader: string }): void {
  shader.fragmentShader = shader.fragmentShader
    .replace('#include <aomap_fragment>', '')
    .replace(
      '#include <opaque_fragment>',
      `#ifdef UNLIT
      outgoingLight = diffuseColor.rgb;
    #endif
    #ifdef USE_AOMAP
      vec4 baked = texture2D(aoMap, vAoMapUv);
      vec3 lit = sRGBTransferOETF(vec4(outgoingLight, 1.0)).rgb * baked.a + baked.rgb;
      outgoingLight = sRGBTransferEOTF(vec4(lit, 1.0)).rgb;
    #endif
    #include <opaque_fragment>`,
    )
    .replace(
      '#include <dithering_fragment>',
      `#ifdef ADDED
      gl_FragColor.a = max3(gl_FragColor.rgb);
    #endif`,
    );
}

function toTexture({ bitmap: { rgba, width, height }, wrap }: Texture, isLightmap: boolean): DataTexture {
  const wrapping = WRAPS[wrap ?? 'repeat'];
  return Object.assign(
    new DataTexture(rgba, width, height),
    { wrapS: wrapping, wrapT: wrapping, magFilter: LinearFilter, needsUpdate: true },
    // Mip levels would mix the tiles of a lightmap's atlas.
    isLightmap
      ? { channel: 1, minFilter: LinearFilter }
      : { colorSpace: SRGBColorSpace, minFilter: LinearMipmapLinearFilter, generateMipmaps: true },
  );
}

/** Most of a tree is a square of leaves with holes, through which other things are seen. */
export function isHoleAt({ map, alphaTest }: MeshLambertMaterial, uv: Vector2 | undefined): boolean {
  if (!map || !uv) return false;
  const { data, width, height } = (map as DataTexture).image;
  const { x, y } = map.transformUv(uv);
  const pixel = Math.min(height - 1, Math.floor(y * height)) * width + Math.min(width - 1, Math.floor(x * width));
  return (data?.[pixel * 4 + 3] ?? 0) < alphaTest * 255;
}

function moveTexture({ matrix }: ThreeTexture, motion: TextureMotion, time: number): void {
  const valueAt = (keys: Keys | undefined, usual: number): number => (keys ? sampleKeys(keys, time)[0] : usual);
  const { offsetU, offsetV, scaleU, scaleV, angle } = motion;
  const [u, v] = [valueAt(offsetU, 0), valueAt(offsetV, 0)];
  matrix.setUvTransform(u, v, valueAt(scaleU, 1), valueAt(scaleV, 1), -valueAt(angle, 0), 0.5, 0.5);
}
