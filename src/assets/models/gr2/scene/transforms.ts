import { IDENTITY } from '../../../../model/scene/transforms';
import type { Quaternion, Transform, Vector } from '../../../../model/shapes/scene';
import { expectFinite, LARGEST_NUMBER, normalise } from '../../common/numbers';
import type { Gr2Object, StoredTransform } from '../objects';

/** Exporters leave rounding errors of about 1e-7 where there is no shear. */
const LARGEST_UNSEEN_SHEAR = 1e-3;

/** Scale and shear are 3 x 3 matrices, one after another. A scene has no shear, so only their diagonals carry over. */
export const isDiagonal = (index: number): boolean => (index % 9) % 4 === 0;

export const hasShear = (matrices: readonly number[] | Float32Array): boolean =>
  matrices.some((value, index) => !isDiagonal(index) && Math.abs(value) > LARGEST_UNSEEN_SHEAR);

export const SHEAR_WARNING = 'some bones are sheared, which is left out: they keep only their scale';

export function toTransform(stored: StoredTransform | undefined): Transform {
  if (!stored) return IDENTITY;
  const { position, orientation, scaleShear } = stored;
  expectFinite('a transform', [...position, ...orientation, ...scaleShear]);
  normalise(orientation, 0, 4);
  const scale = scaleShear.filter((_, index) => isDiagonal(index));
  return { translation: position as Vector, rotation: orientation as Quaternion, scale: scale as Vector };
}

/** From the art tool's axes and units to a scene's. */
export function uprightTransform(artTool: Gr2Object | undefined): Transform {
  const [right, up, back] = ['RightVector', 'UpVector', 'BackVector'].map((name) => artTool?.numbers(name) ?? []);
  const unit = 1 / (artTool?.number('UnitsPerMeter') ?? 1);
  const size = unit > 0 && unit < LARGEST_NUMBER ? unit : 1;
  const front = [0, 1, 2].map((axis) => {
    const [next, last] = [(axis + 1) % 3, (axis + 2) % 3];
    return right[next] * up[last] - right[last] * up[next];
  });
  const handedness = front.reduce((sum, value, axis) => sum + value * back[axis], 0);
  const areAxes = Math.abs(Math.abs(handedness) - 1) < 0.01;
  if (!areAxes) return { ...IDENTITY, scale: [size, size, size] };
  // Left-handed axes become right-handed when the file's X is mirrored.
  const mirror = Math.sign(handedness);
  const rows = [right, up, back].map(([x, y, z]) => [x * mirror, y, z]);
  return { ...IDENTITY, rotation: rotationOf(rows), scale: [size * mirror, size, size] };
}

/** Each row of this table is the quaternion times one of its parts. The largest is the most exact. */
function rotationOf([[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]]: number[][]): Quaternion {
  const multiples: Quaternion[] = [
    [1 + xx - yy - zz, xy + yx, xz + zx, zy - yz],
    [xy + yx, 1 - xx + yy - zz, yz + zy, xz - zx],
    [xz + zx, yz + zy, 1 - xx - yy + zz, yx - xy],
    [zy - yz, xz - zx, yx - xy, 1 + xx + yy + zz],
  ];
  const diagonal = multiples.map((row, index) => row[index]);
  const rotation = multiples[diagonal.indexOf(Math.max(...diagonal))];
  normalise(rotation, 0, 4);
  return rotation;
}
