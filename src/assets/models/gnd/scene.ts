import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, AssetDecoder, Reference } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import type { SceneBuilder } from '../common/builder';
import { addTextures, missingWarning, newScene, referencesTo } from '../common/ragnarok-scene';
import { Warnings } from '../common/warnings';
import { groundMesh, lightmapAtlas } from './mesh';
import { type Ground, readGnd } from './read';
import { addWater, floodedCells, referencesOfWater } from './water';

export function referencesOfGround(bytes: Bytes, context: AssetContext): Reference[] {
  const ground = readGnd(bytes, context);
  const water = ground.water ? referencesOfWater(floodedCells(ground, ground.water)) : [];
  return [...referencesTo('texture', ground.textures), ...water];
}

/** The ground alone. The sun, the models and the water of older maps are in the RSW. */
export const decodeGround: AssetDecoder<'scene'> = async (bytes, context) => {
  const ground = readGnd(bytes, context);
  const builder = newScene(context.path);
  const warnings = new Warnings();
  builder.scene.isMap = true;
  await addGround(builder, ground, context, warnings);
  const absent =
    ground.water && (await addWater(builder, ground, floodedCells(ground, ground.water), context, warnings));
  return { shape: builder.scene, warnings: [...missingWarning(builder.scene, absent), ...warnings.list] };
};

export async function addGround(
  builder: SceneBuilder,
  ground: Ground,
  context: AssetContext,
  warnings: Warnings,
): Promise<void> {
  const texturings = await addTextures(builder, ground.textures, 'clamp', context, warnings);
  const lightmap = builder.addTexture({ name: 'Lightmap', bitmap: lightmapAtlas(ground), wrap: 'clamp' });
  const mesh = groundMesh(ground, (texture) =>
    builder.addMaterial({
      name: baseName(ground.textures[texture]?.replaceAll('\\', '/') ?? 'No texture'),
      ...(texturings[texture] ?? { colour: [0, 0, 0] }),
      lightmap,
      isTwoSided: true,
    }),
  );
  if (mesh) builder.addNode({ name: mesh.name, mesh: builder.addMesh(mesh) });
}
