import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Decoded } from '../../../model/asset';
import type { Scene } from '../../../model/shapes/scene';
import type { Structure } from '../../../model/shapes/structure';
import { structurePartsOf, structureTreeOf } from '../../common/plain-structure';
import { SceneBuilder } from '../common/builder';
import { Warnings } from '../common/warnings';
import { sceneOfFigure, stemOfPath } from './figure';
import { findAnimations, findMesh } from './pairing';
import { readAnimation } from './read-animation';
import { readMesh } from './read-mesh';

export async function sceneOfMesh(bytes: Bytes, context: AssetContext): Promise<Decoded<Scene>> {
  const { mesh, warnings } = readMesh(bytes);
  return sceneOfFigure(
    { path: context.path, mesh, ...(await findAnimations(mesh, context, warnings)) },
    context,
    warnings,
  );
}

export async function sceneOfAnimation(bytes: Bytes, context: AssetContext): Promise<Decoded<Scene>> {
  const [animation, warnings] = [readAnimation(bytes), new Warnings()];
  const { found, settings } = await findMesh(animation, context, warnings);
  if (found)
    return sceneOfFigure({ ...found, animations: new Map([[context.path, animation]]), settings }, context, warnings);
  warnings.warn('this file holds only animation. Open it together with the mesh that it moves');
  return { shape: new SceneBuilder({ name: stemOfPath(context.path) }).scene, settings, warnings: warnings.list };
}

export function structureOfMesh(bytes: Bytes): Decoded<Structure> {
  const { mesh, chunks, warnings } = readMesh(bytes);
  const header = { Version: mesh.version };
  return {
    shape: { header, partsLabel: 'Chunks', parts: structurePartsOf(chunks), root: structureTreeOf('Mesh', mesh) },
    warnings: warnings.list,
  };
}

export function structureOfAnimation(bytes: Bytes): Decoded<Structure> {
  const animation = readAnimation(bytes);
  const header = { Frames: animation.frameCount, Tracks: animation.tracks.length };
  return {
    shape: {
      header,
      partsLabel: 'Parts',
      parts: structurePartsOf([{ name: 'all', offset: 0, body: bytes }]),
      root: structureTreeOf('Animation', animation),
    },
  };
}
