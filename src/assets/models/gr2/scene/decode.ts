import type { Bytes } from '../../../../bytes/arrays';
import type { AssetContext, Decoded } from '../../../../model/asset';
import { baseName, withoutExtension } from '../../../../model/paths';
import { IDENTITY } from '../../../../model/scene/transforms';
import type { Scene } from '../../../../model/shapes/scene';
import { Warnings } from '../../common/warnings';
import { checkCrc } from '../container';
import type { Gr2Object } from '../objects';
import { addFigure, addStandIn, type Figure } from './figures';
import { Materials } from './materials';
import { readMesh } from './meshes';
import { MotionReader } from './motions';
import { pair } from './pairing';
import { fileNameOf, type ModelSource, openSource, trackNamesOf } from './source';
import { uprightTransform } from './transforms';

export async function decodeScene(bytes: Bytes, context: AssetContext): Promise<Decoded<Scene>> {
  const opened = openSource(context.path, bytes);
  const warnings = new Warnings();
  for (const warning of await checkCrc(opened.root.memory.container)) warnings.warn(warning);
  const { figure: source, animated, settings } = await pair(opened, context, warnings);
  const root = { name: stemOf(source.path), parent: -1, ...uprightTransform(source.root.object('ArtToolInfo')) };
  const scene: Scene = { nodes: [root], skeletons: [], meshes: [], materials: [], textures: [], motions: [] };
  const materials = new Materials(scene, warnings);
  const figures = addModels(scene, source.root, materials, warnings);
  await materials.loadTextures({ ...context, path: source.path });
  if (scene.meshes.length === 0 && figures.length === 0) figures.push(...standInsFor(opened, scene, warnings));
  scene.nodes.push(...scene.meshes.map(({ name }, mesh) => ({ name, parent: 0, mesh, ...IDENTITY })));
  const reader = new MotionReader(figures, warnings);
  for (const file of animated) addMotions(scene, file, file === source, reader, warnings);
  return { shape: scene, settings, warnings: warnings.list };
}

const stemOf = (path: string): string => withoutExtension(baseName(path));

function addModels(scene: Scene, root: Gr2Object, materials: Materials, warnings: Warnings): Figure[] {
  const figures: Figure[] = [];
  const placed = new Set<string>();
  const addMesh = (stored: Gr2Object, figure?: Figure): void => {
    placed.add(stored.identity);
    const name = warnings.attempt('a mesh has no name', () => stored.name);
    const mesh = warnings.attempt(`the mesh "${name}" is left out`, () =>
      readMesh(stored, figure, materials.find, warnings),
    );
    if (mesh) scene.meshes.push(mesh);
  };
  for (const model of root.list('Models')) {
    const figure = warnings.attempt('a skeleton is left out', () => addFigure(scene, model, warnings));
    if (figure) figures.push(figure);
    for (const binding of model.list('MeshBindings')) {
      const mesh = binding.object('Mesh');
      if (mesh) addMesh(mesh, figure);
    }
  }
  for (const mesh of root.list('Meshes')) if (!placed.has(mesh.identity)) addMesh(mesh);
  return figures;
}

function standInsFor({ animations }: ModelSource, scene: Scene, warnings: Warnings): Figure[] {
  const groups = new Map(
    animations.flatMap((animation) => animation.list('TrackGroups')).map((group) => [group.name, group]),
  );
  if (groups.size > 0) warnings.warn('this file holds only animation. Open it together with the model that it moves');
  return [...groups].map(([name, group]) => addStandIn(scene, name, trackNamesOf(group)));
}

/** An animation's own name is the path of the artist's file, so a file that holds just one says more by its name. */
function addMotions(scene: Scene, file: ModelSource, isModel: boolean, reader: MotionReader, warnings: Warnings): void {
  for (const animation of file.animations) {
    warnings.attempt(`an animation of ${baseName(file.path)} is left out`, () => {
      const ownName = (isModel || file.animations.length > 1) && withoutExtension(fileNameOf(animation.name));
      const name = ownName || stemOf(file.path);
      const motion = reader.read(animation, name);
      if (motion) scene.motions.push(motion);
      else warnings.warn(`the animation "${name}" moves none of this model's bones`);
    });
  }
}
