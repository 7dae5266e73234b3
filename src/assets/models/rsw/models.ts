import { glMatrix, quat } from 'gl-matrix';
import type { AssetContext } from '../../../model/asset';
import { baseName, foldPath } from '../../../model/paths';
import type { Quaternion, Scene } from '../../../model/shapes/scene';
import type { SceneBuilder } from '../common/builder';
import { expectFinite } from '../common/numbers';
import { missingWarning, orBeside, referenceTo } from '../common/ragnarok-scene';
import type { Warnings } from '../common/warnings';
import type { RswModel } from './read';

/** How far the mark of a gap reaches each way, in the game's units. */
const GAP_REACH = 5;

interface LoadedModel {
  path: string;
  isAbsent?: boolean;
  /** Absent too for a file that cannot be read. */
  scene?: Scene;
}

/** Places the models of a map, each of which fails alone. Gives the paths of those that are absent. */
export async function addModels(
  builder: SceneBuilder,
  instances: readonly RswModel[],
  context: AssetContext,
  warnings: Warnings,
): Promise<string[]> {
  if (instances.length === 0) return [];
  const files = new Map(instances.map(({ file }) => [foldPath(file), file]));
  let done = 0;
  const loads = Array.from(files, async ([key, file]) => {
    const model = await loadModel(file, context, warnings);
    context.progress(++done, files.size);
    return [key, model] as const;
  });
  const models = new Map(await Promise.all(loads));
  context.signal.throwIfAborted();

  const parent = builder.addNode({ name: 'Models', isGroup: true });
  for (const { name: label, file, position, rotation, scale, speed } of instances) {
    const { path: source, scene } = models.get(foldPath(file)) as LoadedModel;
    const name = label || baseName(source);
    warnings.attempt(`the object "${name}" is left out`, () => {
      expectFinite('its place', [...position, ...rotation, ...scale]);
      const [x, y, z] = position;
      if (scene)
        builder.addInstance(
          scene,
          { name, parent, source, translation: position, rotation: turnOf(rotation), scale },
          speed,
        );
      else
        builder.addGap({
          name,
          parent,
          source,
          translation: [x, y - GAP_REACH, z],
          scale: [GAP_REACH, GAP_REACH, GAP_REACH],
        });
    });
  }
  return [...models.values()].filter(({ isAbsent }) => isAbsent).map(({ path }) => path);
}

async function loadModel(file: string, context: AssetContext, warnings: Warnings): Promise<LoadedModel> {
  const path = await context.resolve(orBeside(referenceTo('model', file)));
  if (path === undefined) return { path: `data/model/${file.replaceAll('\\', '/')}`, isAbsent: true };
  try {
    const model = await context.load(path, 'scene');
    // The map has one warning for all that is missing.
    const told = model ? missingWarning(model.shape) : [];
    for (const warning of model?.warnings ?? [])
      if (!told.includes(warning)) warnings.warn(`${baseName(path)}: ${warning}`);
    return { path, scene: model?.shape };
  } catch (error) {
    warnings.note('a model is left out', error);
    return { path };
  }
}

/** The game turns a model about y first, then about x, and last about z. */
function turnOf(degrees: readonly number[]): Quaternion {
  const [x, y, z] = degrees.map(glMatrix.toRadian);
  const turn: Quaternion = [0, 0, 0, 1];
  quat.rotateY(turn, quat.rotateX(turn, quat.rotateZ(turn, turn, z), x), y);
  return turn;
}
