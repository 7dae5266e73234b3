import type { Bytes } from '../../../../bytes/arrays';
import type { AssetContext, Decoded } from '../../../../model/asset';
import { baseName, withoutExtension } from '../../../../model/paths';
import type { Scene } from '../../../../model/shapes/scene';
import { checkCrc } from '../container';
import type { Gr2Object } from '../objects';
import { addFigure, addStandIn, type Figure } from './figures';
import { Materials } from './materials';
import { readMesh } from './meshes';
import { MotionReader } from './motions';
import { pair } from './pairing';
import { fileNameOf, openSource, type Source, trackNamesOf } from './source';
import { uprightTransform } from './transforms';
import { Troubles } from './troubles';

export async function decodeScene(bytes: Bytes, context: AssetContext): Promise<Decoded<Scene>> {
  const opened = openSource(context.path, bytes);
  const troubles = new Troubles();
  for (const warning of await checkCrc(opened.root.memory.container)) troubles.warn(warning);
  const { figure: source, animated, settings } = await pair(opened, context, troubles);
  const root = { name: stemOf(source.path), parent: -1, ...uprightTransform(source.root.object('ArtToolInfo')) };
  const scene: Scene = { nodes: [root], skeletons: [], meshes: [], materials: [], textures: [], motions: [] };
  const materials = new Materials(scene, troubles);
  const figures = addModels(scene, source.root, materials, troubles);
  await materials.loadTextures({ ...context, path: source.path });
  if (scene.meshes.length === 0 && figures.length === 0) figures.push(...standInsFor(opened, scene, troubles));
  const reader = new MotionReader(figures, troubles);
  for (const file of animated) addMotions(scene, file, file === source, reader, troubles);
  return { shape: scene, settings, warnings: troubles.warnings };
}

const stemOf = (path: string): string => withoutExtension(baseName(path));

function addModels(scene: Scene, root: Gr2Object, materials: Materials, troubles: Troubles): Figure[] {
  const figures: Figure[] = [];
  const placed = new Set<string>();
  const addMesh = (stored: Gr2Object, figure?: Figure): void => {
    placed.add(stored.identity);
    const name = troubles.attempt('a mesh has no name', () => stored.name);
    const mesh = troubles.attempt(`the mesh "${name}" is left out`, () =>
      readMesh(stored, figure, materials.find, troubles),
    );
    if (mesh) scene.meshes.push(mesh);
  };
  for (const model of root.list('Models')) {
    const figure = troubles.attempt('a skeleton is left out', () => addFigure(scene, model, troubles));
    if (figure) figures.push(figure);
    for (const binding of model.list('MeshBindings')) {
      const mesh = binding.object('Mesh');
      if (mesh) addMesh(mesh, figure);
    }
  }
  for (const mesh of root.list('Meshes')) if (!placed.has(mesh.identity)) addMesh(mesh);
  return figures;
}

function standInsFor({ animations }: Source, scene: Scene, troubles: Troubles): Figure[] {
  const groups = new Map(
    animations.flatMap((animation) => animation.list('TrackGroups')).map((group) => [group.name, group]),
  );
  if (groups.size > 0) troubles.warn('this file holds only animation. Open it together with the model that it moves');
  return [...groups].map(([name, group]) => addStandIn(scene, name, trackNamesOf(group)));
}

/** An animation's own name is the path of the artist's file, so a file that holds just one says more by its name. */
function addMotions(scene: Scene, file: Source, isModel: boolean, reader: MotionReader, troubles: Troubles): void {
  for (const animation of file.animations) {
    troubles.attempt(`an animation of ${baseName(file.path)} is left out`, () => {
      const ownName = (isModel || file.animations.length > 1) && withoutExtension(fileNameOf(animation.name));
      const name = ownName || stemOf(file.path);
      const motion = reader.read(animation, name);
      if (motion) scene.motions.push(motion);
      else troubles.warn(`the animation "${name}" moves none of this model's bones`);
    });
  }
}
