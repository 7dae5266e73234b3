import type { AssetContext, Decoded, Setting } from '../../../model/asset';
import { baseName, withoutExtension } from '../../../model/paths';
import type { Scene } from '../../../model/shapes/scene';
import { resourceReference } from '../../common/resources';
import { choose } from '../../common/settings';
import { SceneBuilder } from '../common/builder';
import { TextureLoader } from '../common/textures';
import type { Warnings } from '../common/warnings';
import { MshSkeleton } from './bones';
import { meshOfGroup } from './groups';
import type { StoredAnimation } from './read-animation';
import type { MshMaterial, StoredMesh } from './read-mesh';

const ALPHA_CUTOFF = 0.5;
/** Without its texture, a glow would be a solid slab over the model. */
const UNTEXTURED_GLOW = { blend: 'alpha', opacity: 0.2 } as const;
const TRAVEL = { 'in-place': 'In place', stored: 'As stored' };

/** A mesh, and what it is shown with. */
export interface MshFigure {
  path: string;
  mesh: StoredMesh;
  /** By path, in the order to offer them. */
  animations: ReadonlyMap<string, StoredAnimation>;
  settings: Setting[];
  /** A record's textures, which replace those of the materials in their order. */
  textures?: (material: number) => string | undefined;
  scale?: number;
}

export const stemOfPath = (path: string): string => withoutExtension(baseName(path.replaceAll('\\', '/')));

/** The files have glTF's axes and units already. */
export async function sceneOfFigure(
  figure: MshFigure,
  context: AssetContext,
  warnings: Warnings,
): Promise<Decoded<Scene>> {
  const { path, mesh, scale = 1 } = figure;
  const builder = new SceneBuilder({ name: stemOfPath(path), scale: [scale, scale, scale] });
  const skeleton =
    mesh.bones.length > 0
      ? warnings.attempt('the bones are left out', () => new MshSkeleton(mesh.bones, builder))
      : undefined;

  const loader = new TextureLoader(context, warnings);
  async function addMaterial({ shader, textures }: MshMaterial, index: number): Promise<number> {
    const named = figure.textures?.(index) || textures.baseTexture;
    const bitmap = named ? await loader.load(resourceReference(named, path)) : undefined;
    const name = stemOfPath(named || shader);
    const glow = bitmap ? ({ blend: 'add', isUnlit: true } as const) : UNTEXTURED_GLOW;
    const look = /additive/i.test(shader) ? glow : { alphaCutoff: ALPHA_CUTOFF };
    return builder.addMaterial({
      name,
      texture: bitmap && builder.addTexture({ name, bitmap }),
      isTwoSided: true,
      ...look,
    });
  }
  const materials = new Map<number, number>();
  for (const [index, group] of mesh.groups.entries()) {
    const stored = mesh.materials[group.material];
    if (stored && !materials.has(group.material))
      materials.set(group.material, await addMaterial(stored, group.material));
    const name = `Group ${index}`;
    const part = warnings.attempt(`the group ${index} is left out`, () =>
      meshOfGroup(mesh, group, skeleton ? mesh.bones.length : 0, name, materials.get(group.material)),
    );
    if (part) builder.addNode({ name, mesh: builder.addMesh(part) });
  }
  loader.warnOfMissing('Add the ARC that is named like the first folder');

  const travel = choose(context, 'travel', 'Moves', TRAVEL, 'in-place');
  for (const [file, animation] of figure.animations) {
    const name = stemOfPath(file);
    warnings.attempt(`the animation "${name}" is left out`, () => {
      const motion = skeleton?.motionOf(name, animation, travel.value === 'in-place');
      if (motion) builder.scene.motions.push(motion);
      else warnings.warn(`the animation "${name}" moves none of this model's bones`);
    });
  }
  const settings = [...figure.settings, ...(builder.scene.motions.length > 0 ? [travel] : [])];
  return { shape: builder.scene, settings, warnings: warnings.list };
}
