import { glMatrix } from 'gl-matrix';
import type { Bytes } from '../../../bytes/arrays';
import type { AssetDecoder, Reference } from '../../../model/asset';
import type { Rgb, Sun } from '../../../model/shapes/scene';
import { readGat } from '../../pictures/gat/read';
import { missingWarning, newScene } from '../common/ragnarok-scene';
import { Warnings } from '../common/warnings';
import { readGnd } from '../gnd/read';
import { addGround } from '../gnd/scene';
import { addWater, floodedCells } from '../gnd/water';
import { addModels } from './models';
import { waterOf, worldPartsOf } from './parts';
import { type RswMap, readRsw } from './read';
import { addWalkableCells } from './walkable';

/** Whatever the map names may be absent or damaged, and the rest is still shown. */
export const decodeMap: AssetDecoder<'scene'> = async (bytes, context) => {
  const map = readRsw(bytes, context);
  const parts = worldPartsOf(map, context);
  const builder = newScene(context.path);
  const scene = Object.assign(builder.scene, { isMap: true, sun: sunOf(map) });
  const warnings = new Warnings();
  const absent: string[] = [];

  async function withPart(reference: Reference, add: (bytes: Bytes) => Promise<void> | void): Promise<void> {
    try {
      const part = await context.read(reference);
      if (part) await add(part);
      else absent.push(reference.path);
    } catch (error) {
      context.signal.throwIfAborted();
      warnings.note(`${reference.path} is left out`, error);
    }
  }

  await withPart(parts.ground, async (part) => {
    const ground = readGnd(part, context);
    await addGround(builder, ground, context, warnings);
    await context.showEarly?.(scene);
    absent.push(...(await addWater(builder, ground, floodedCells(ground, waterOf(map, ground)), context, warnings)));
  });
  if (!context.thumbnailSize) {
    const instances = map.objects.filter((object) => object.kind === 'model');
    absent.push(...(await addModels(builder, instances, context, warnings)));
    await withPart(parts.cells, (part) => addWalkableCells(builder, readGat(part)));
  }
  return { shape: scene, warnings: [...missingWarning(scene, absent), ...warnings.list] };
};

function sunOf({ sun: { longitude, latitude, diffuse, ambient } }: RswMap): Sun {
  const [around, down] = [longitude, latitude].map(glMatrix.toRadian);
  const clamp = (colour: Rgb): Rgb => colour.map((value) => Math.min(1, Math.max(0, value)) || 0) as Rgb;
  return {
    // At 45 and 45 degrees it stands in the south-west.
    direction: [-Math.sin(down) * Math.sin(around), Math.cos(down), Math.sin(down) * Math.cos(around)],
    colour: clamp(diffuse),
    ambient: clamp(ambient),
  };
}
