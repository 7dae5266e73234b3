import type { Bytes } from '../../../bytes/arrays';
import type { AssetContext, Decoded } from '../../../model/asset';
import { baseName, withoutExtension } from '../../../model/paths';
import type { Scene, Transform } from '../../../model/shapes/scene';
import type { Structure } from '../../../model/shapes/structure';
import { plural } from '../../../model/wording';
import { structurePartsOf, structureTreeOf } from '../../common/plain-structure';
import { choose } from '../../common/settings';
import { SceneBuilder } from '../common/builder';
import { checkMesh } from '../common/stored-mesh';
import { CurveSampler } from './curves';
import { MdxMaterials } from './materials';
import type { Geoset, GeosetAnimation, MdxLayer, MdxModel } from './model';
import { type Channel, motionOf, withDistinctNames } from './motions';
import { readMdx } from './read';
import { MdxSkeleton } from './skeleton';

/** The file has +Z up and +X to the front. The scale makes a footman two metres tall. */
const UPRIGHT: Partial<Transform> = { rotation: [-0.5, -0.5, -0.5, 0.5], scale: [0.02, 0.02, 0.02] };

export function decodeStructure(bytes: Bytes, { codePage }: AssetContext): Decoded<Structure> {
  const { model, chunks, warnings } = readMdx(bytes, codePage);
  const header = { Name: model.name, Version: model.version };
  return {
    shape: { header, partsLabel: 'Chunks', parts: structurePartsOf(chunks), root: structureTreeOf('Model', model) },
    warnings: warnings.list,
  };
}

export async function decodeScene(bytes: Bytes, context: AssetContext): Promise<Decoded<Scene>> {
  const { model, warnings } = readMdx(bytes, context.codePage);
  const builder = new SceneBuilder({ name: withoutExtension(baseName(context.path)), ...UPRIGHT });
  const { scene } = builder;
  const emitterCount = model.nodes.filter(({ kind }) => kind.endsWith('emitter')).length;
  if (!model.geosets.some(isDrawn)) {
    const emitters = plural(emitterCount, 'emitter');
    warnings.warn(
      emitterCount > 0
        ? `this model is made of particles alone (${emitters}), which are not drawn`
        : 'this model has nothing to draw',
    );
    return { shape: scene, warnings: warnings.list };
  }

  const sequences = withDistinctNames(model.sequences);
  const usual =
    sequences.find(({ name }) => /^stand/i.test(name)) ??
    sequences.find(({ name }) => /^portrait/i.test(name)) ??
    sequences[0];
  const choice =
    usual &&
    choose(
      context,
      'sequence',
      'Parts to export',
      Object.fromEntries(sequences.map(({ name }) => [name, name])),
      usual.name,
    );
  const sequence = sequences.find(({ name }) => name === choice?.value);

  const sampler = new CurveSampler(model.globalSequences);
  const skeleton = new MdxSkeleton(model, builder);
  const materials = new MdxMaterials(model, builder, { sampler, sequence }, context, warnings);
  const channels = [...skeleton.channels];
  for (const [index, geoset] of inDrawingOrder(model)) {
    const name = geoset.name || `Geoset ${index}`;
    const animation = model.geosetAnimations.find((animation) => animation.geoset === index);
    const stored = model.materials[geoset.material];
    const drawn = stored && (await materials.add(stored, animation));
    warnings.attempt(`the geoset ${index} is left out`, () => {
      const { indices, uvSets } = geoset;
      const [positions, normals] = [geoset.positions.slice(), geoset.normals.slice()];
      const surfaces = [
        {
          indices: Uint32Array.from(indices.subarray(0, indices.length - (indices.length % 3))),
          material: drawn?.material,
        },
      ];
      const uvs = uvSets[drawn?.layer.uvSet ?? 0] ?? uvSets[0];
      const mesh = builder.addMesh(
        checkMesh({ name, positions, normals, uvs, surfaces, skin: skeleton.skinOf(geoset) }),
      );
      // A geoset shows while both its own alpha and its layer's are above 0, so each gets a node.
      const parent = builder.addNode({ name, isHidden: isAlwaysClear(animation) });
      const isHidden = drawn && (drawn.material === undefined || isAlwaysClear(drawn.layer));
      const node = builder.addNode({ name: `${name} layer`, parent, mesh, isHidden });
      channels.push(...visibilityOf(parent, animation), ...(isHidden ? [] : visibilityOf(node, drawn?.layer)));
    });
  }

  const played = context.thumbnailSize ? [] : sequences.filter((other) => other !== sequence);
  for (const one of sequence ? [sequence, ...played] : [])
    scene.motions.push(motionOf(one, channels, scene, sampler, warnings));
  if (emitterCount > 0) warnings.warn(`the particles of its ${plural(emitterCount, 'emitter')} are not drawn`);
  // A .glb cannot switch parts on and off, so it gets those of the sequence that the scene opens with.
  const partsChange = scene.motions.some(({ tracks }) => tracks.some(({ property }) => property === 'visibility'));
  const settings = [...materials.finish(), ...(choice && partsChange ? [choice] : [])];
  return { shape: scene, settings, warnings: warnings.list };
}

/** The other levels of detail repeat the model more coarsely. */
const isDrawn = ({ levelOfDetail, indices }: Geoset): boolean => levelOfDetail <= 0 && indices.length >= 3;

function inDrawingOrder({ geosets, materials }: MdxModel): [number, Geoset][] {
  const priorityOf = ({ material }: Geoset): number => materials[material]?.priority ?? 0;
  return [...geosets.entries()]
    .filter(([, geoset]) => isDrawn(geoset))
    .sort(([, a], [, b]) => priorityOf(a) - priorityOf(b));
}

const isAlwaysClear = (record?: GeosetAnimation | MdxLayer): boolean =>
  record !== undefined && !record.tracks.alpha && record.alpha <= 0;

const visibilityOf = (node: number, record?: GeosetAnimation | MdxLayer): Channel[] =>
  record?.tracks.alpha ? [{ node, property: 'visibility', keys: record.tracks.alpha }] : [];
