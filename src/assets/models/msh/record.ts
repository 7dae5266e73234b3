import type { Bytes } from '../../../bytes/arrays';
import { unsupported } from '../../../bytes/errors';
import type { AssetContext, Decoded } from '../../../model/asset';
import { baseName } from '../../../model/paths';
import { type Field, firstText } from '../../../model/records';
import type { Scene } from '../../../model/shapes/scene';
import { resourceReference, resourceReferences } from '../../common/resources';
import { choose } from '../../common/settings';
import { SceneBuilder } from '../common/builder';
import type { Warnings } from '../common/warnings';
import { sceneOfFigure } from './figure';
import { loadAnimations } from './pairing';
import { readMesh } from './read-mesh';

/** A scale beyond this, or as many times too small, is ignored. */
const MAX_SCALE = 1000;

/** The model of a record, with the record's own texture, size and animations. `meshKeys` are the fields that may name it. */
export async function sceneOfRecord(
  fields: readonly Field[],
  meshKeys: readonly string[],
  context: AssetContext,
): Promise<Decoded<Scene>> {
  const keys = meshKeys.filter((key) => firstText(fields, key) !== '');
  if (keys.length === 0) throw unsupported('this record names no mesh');
  const choice = choose(context, 'mesh', 'Mesh', Object.fromEntries(keys.map((key) => [key, key])), keys[0]);
  const choices = keys.length > 1 ? [choice] : [];
  const named = firstText(fields, choice.value);
  const path = await context.resolve(resourceReference(named, context.path));
  if (path === undefined) {
    const warnings = [`the stack lacks the mesh ${named}. Add the ARC that is named like its first folder`];
    return { shape: new SceneBuilder({ name: baseName(context.path) }).scene, settings: choices, warnings };
  }

  const { mesh, warnings } = readMesh((await context.read(path)) as Bytes);
  const paths = mesh.bones.length > 0 ? await animationsOf(fields, context, warnings) : [];
  const { animations, settings } = await loadAnimations(paths, context, warnings);
  const several = fields.find(({ key }) => key === 'baseTextures')?.values ?? [];
  // The record's textures belong to its own mesh, and not to those that its wearers get.
  const textures = (material: number): string =>
    choice.value === meshKeys[0] ? `${several[material] ?? ''}` || firstText(fields, 'baseTexture') : '';
  const stated = Number(firstText(fields, 'scale'));
  const scale = stated > 1 / MAX_SCALE && stated < MAX_SCALE ? stated : 1;
  return sceneOfFigure(
    { path, mesh, animations, settings: [...choices, ...settings], textures, scale },
    context,
    warnings,
  );
}

/** The stack's files for the animations that a record names, by itself or in its table of them. Idle ones come first. */
async function animationsOf(fields: readonly Field[], context: AssetContext, warnings: Warnings): Promise<string[]> {
  const tablePath = firstText(fields, 'charAnimationTableName');
  const table = tablePath
    ? await context
        .load(resourceReference(tablePath, context.path), 'record')
        .catch((error) => warnings.note('the table of animations is left out', error))
    : undefined;
  const all = [...fields, ...(table?.shape.fields ?? [])];
  const isIdle = ({ key }: Field): boolean => /idle/i.test(key);
  const values = [...all.filter(isIdle), ...all].flatMap(({ values }) => values.map(String));
  const references = resourceReferences(
    values.filter((value) => /\.anm$/i.test(value)),
    context.path,
  );
  const found = await Promise.all(references.map(context.resolve));
  return [...new Set(found.filter((path) => path !== undefined))];
}
