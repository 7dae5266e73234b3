import {
  type Document,
  Extension,
  type Material as GltfMaterial,
  type Texture as GltfTexture,
  TextureInfo,
  type WriterContext,
} from '@gltf-transform/core';
import { withoutExtension } from '../../../model/paths';
import { toLinear } from '../../../model/scene/colours';
import type { Scene, Texture } from '../../../model/shapes/scene';
import { toPng } from '../png';

const { REPEAT, CLAMP_TO_EDGE, MIRRORED_REPEAT } = TextureInfo.WrapMode;
const WRAPS = { repeat: REPEAT, clamp: CLAMP_TO_EDGE, mirror: MIRRORED_REPEAT };

type Recolour = (red: number, green: number, blue: number, alpha: number) => number[];

/** glTF only blends by alpha, and has no lightmaps. These turn a pixel, from 0 to 1, into the nearest that it has. */
const RECOLOURINGS = {
  add(red, green, blue, alpha) {
    const brightest = Math.max(red, green, blue) || Number.MIN_VALUE;
    return [red / brightest, green / brightest, blue / brightest, alpha * brightest];
  },
  multiply: (red, green, blue) => [0, 0, 0, 1 - (red + green + blue) / 3],
  shadow: (_red, _green, _blue, alpha) => [toLinear(alpha), toLinear(alpha), toLinear(alpha), 1],
  glow: (red, green, blue) => [red, green, blue, 1],
} satisfies Record<string, Recolour>;

/** https://github.com/KhronosGroup/glTF/tree/main/extensions/2.0/Khronos/KHR_materials_unlit */
export class UnlitMaterials extends Extension {
  static override readonly EXTENSION_NAME = 'KHR_materials_unlit';
  override readonly extensionName = UnlitMaterials.EXTENSION_NAME;
  readonly materials = new Set<GltfMaterial>();

  read(): this {
    return this;
  }

  write({ jsonDoc, materialIndexMap }: WriterContext): this {
    for (const material of this.materials) {
      const written = jsonDoc.json.materials?.[materialIndexMap.get(material) as number];
      if (written) written.extensions = { [this.extensionName]: {} };
    }
    return this;
  }
}

export function addMaterials(document: Document, scene: Scene): GltfMaterial[] {
  const added = new Map<string, GltfTexture>();
  const addTexture = (number: number, use?: keyof typeof RECOLOURINGS): GltfTexture => {
    const key = `${number} ${use}`;
    const texture = added.get(key) ?? createTexture(document, scene.textures[number], use && RECOLOURINGS[use]);
    added.set(key, texture);
    return texture;
  };
  return scene.materials.map(({ name, texture, colour, opacity = 1, alphaCutoff, blend, lightmap, ...look }) => {
    const material = document.createMaterial(name).setMetallicFactor(0).setDoubleSided(Boolean(look.isTwoSided));
    const recolouring = blend === 'alpha' ? undefined : blend;
    const own = [...(colour ?? [1, 1, 1]), opacity] as Parameters<Recolour>;
    const [red, green, blue, alpha] = recolouring && texture === undefined ? RECOLOURINGS[recolouring](...own) : own;
    material.setBaseColorFactor([toLinear(red), toLinear(green), toLinear(blue), alpha]);
    if (texture !== undefined) {
      const wrap = WRAPS[scene.textures[texture].wrap ?? 'repeat'];
      material.setBaseColorTexture(addTexture(texture, recolouring));
      material.getBaseColorTextureInfo()?.setWrapS(wrap).setWrapT(wrap);
    }
    if (lightmap !== undefined) {
      material.setOcclusionTexture(addTexture(lightmap, 'shadow'));
      material.setEmissiveTexture(addTexture(lightmap, 'glow')).setEmissiveFactor([1, 1, 1]);
      // Mip levels would mix the tiles of an atlas.
      for (const info of [material.getOcclusionTextureInfo(), material.getEmissiveTextureInfo()])
        info?.setTexCoord(1).setMinFilter(TextureInfo.MinFilter.LINEAR);
    }
    if (look.isUnlit || recolouring) document.createExtension(UnlitMaterials).materials.add(material);
    if (blend) return material.setAlphaMode('BLEND');
    return alphaCutoff === undefined ? material : material.setAlphaMode('MASK').setAlphaCutoff(alphaCutoff);
  });
}

function createTexture(document: Document, { name, bitmap }: Texture, recolour?: Recolour): GltfTexture {
  const rgba = recolour ? bitmap.rgba.slice() : bitmap.rgba;
  for (let at = 0; recolour && at < rgba.length; at += 4) {
    const pixel = recolour(rgba[at] / 255, rgba[at + 1] / 255, rgba[at + 2] / 255, rgba[at + 3] / 255);
    for (let channel = 0; channel < 4; channel++) rgba[at + channel] = Math.round(pixel[channel] * 255);
  }
  return document
    .createTexture(withoutExtension(name))
    .setMimeType('image/png')
    .setImage(toPng({ ...bitmap, rgba }));
}
