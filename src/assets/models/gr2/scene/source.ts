import type { Bytes } from '../../../../bytes/arrays';
import { KiB } from '../../../../bytes/limits';
import { readContainer, unpackedSize } from '../container';
import { type Gr2Object, rootObject } from '../objects';

/** Building a scene reads an intact file about twice over. */
const MAX_READINGS = 16;
const SPARE_READING = 256 * KiB;

/** How much of a figure a file has. One that has less takes the figure from one that has more. */
export const Completeness = { nothing: 0, skeleton: 1, bareMeshes: 2, texturedMeshes: 3 } as const;

/** A file that a scene draws on. */
export interface ModelSource {
  path: string;
  root: Gr2Object;
  completeness: number;
  animations: Gr2Object[];
}

export function openSource(path: string, bytes: Bytes): ModelSource {
  const container = readContainer(bytes);
  const root = rootObject(container, unpackedSize(container.sections) * MAX_READINGS + SPARE_READING);
  return { path, root, completeness: completenessOf(root), animations: root.list('Animations') };
}

function completenessOf(root: Gr2Object): number {
  if (!root.array('Meshes')) return root.array('Models') ? Completeness.skeleton : Completeness.nothing;
  return root.array('Materials') ? Completeness.texturedMeshes : Completeness.bareMeshes;
}

export const bonesOf = (model: Gr2Object): Gr2Object[] => model.object('Skeleton')?.list('Bones') ?? [];

export const trackNamesOf = (group: Gr2Object): Set<string> =>
  new Set(group.list('TransformTracks').map(({ name }) => name));

/** The share of all names that are both a bone's and a track's. Unrelated figures have many names in common. */
export function agreement(bones: Pick<ReadonlySet<string>, 'has' | 'size'>, tracks: ReadonlySet<string>): number {
  const shared = [...tracks].filter((name) => bones.has(name)).length;
  return shared / Math.max(1, bones.size + tracks.size - shared);
}

export const MIN_AGREEMENT = 0.5;

/** The last part of a path on the artist's computer. */
export const fileNameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('\\'), path.lastIndexOf('/')) + 1);
