import { viewOf } from '../../../../bytes/arrays';
import { damaged, unsupported } from '../../../../bytes/errors';
import { expectFinite } from '../../common/numbers';
import type { Gr2Object } from '../objects';

/** A B-spline. One control is a constant, and none is the identity. */
export interface Curve {
  degree: number;
  /** In seconds, one for each control. */
  knots: Float32Array;
  controls: Float32Array;
}

type Points = Omit<Curve, 'degree'>;

const MAX_DEGREE = 3;
const HEADER_PREFIX = 'CurveDataHeader_';
const NO_NUMBERS = new Float32Array(0);

/** `dimension` is the count of numbers in a control. */
export function readCurve(curve: Gr2Object | undefined, dimension: number): Curve {
  const data = curve?.type.byName.has('CurveData') ? curve.object('CurveData') : curve;
  if (!data) return { degree: 0, knots: NO_NUMBERS, controls: NO_NUMBERS };
  // Later exporters have many forms, and name the first member after the form.
  const header = data.type.members.find(({ name }) => name.startsWith(HEADER_PREFIX));
  const degree = ((header && data.objectOf(header)) ?? data).integer('Degree');
  if (degree < 0 || degree > MAX_DEGREE)
    throw damaged(`the degree is ${degree}, where 0 to ${MAX_DEGREE} was expected`);
  const { knots, controls } = readPoints(header?.name.slice(HEADER_PREFIX.length) ?? 'DaK32fC32f', data);
  if (controls.length !== knots.length * dimension) {
    throw damaged(`${knots.length} knots take ${knots.length * dimension} numbers, but there are ${controls.length}`);
  }
  return { degree, knots: expectFinite('a knot', knots), controls: expectFinite('a control', controls) };
}

const arrayOf = (data: Gr2Object, name: string): Float32Array => data.array(name)?.numbers() ?? NO_NUMBERS;

function readPoints(form: string, data: Gr2Object): Points {
  switch (form) {
    case 'DaIdentity':
    case 'DaK32fC32f':
      return { knots: arrayOf(data, 'Knots'), controls: arrayOf(data, 'Controls') };
    case 'DaConstant32f':
      return { knots: Float32Array.of(0), controls: arrayOf(data, 'Controls') };
    case 'D3Constant32f':
    case 'D4Constant32f':
      return { knots: Float32Array.of(0), controls: Float32Array.from(data.numbers('Controls')) };
    case 'D3K16uC16u':
    case 'D3K8uC8u':
      return readVectors(data, 3);
    case 'D3I1K16uC16u':
    case 'D3I1K8uC8u':
      return readVectors(data, 1);
    case 'D4nK16uC15u':
      return readQuaternions(data, 15);
    case 'D4nK8uC7u':
      return readQuaternions(data, 7);
    default:
      throw unsupported(`curves of the form ${form} are not supported`);
  }
}

/** A packed curve is whole numbers: all knots, then `perControl` for each control. */
function splitPacked(data: Gr2Object, perControl: number, knotsPerSecond: number): Points {
  const packed = arrayOf(data, 'KnotsControls');
  const count = Math.floor(packed.length / (1 + perControl));
  return { knots: packed.subarray(0, count).map((knot) => knot / knotsPerSecond), controls: packed.subarray(count) };
}

/** With one number for each control, the points lie on a line. */
function readVectors(data: Gr2Object, perControl: 1 | 3): Points {
  // Only the upper half of this float is stored.
  const scaleBits = viewOf(new Uint8Array(4));
  scaleBits.setUint16(0, data.integer('OneOverKnotScaleTrunc'));
  const { knots, controls } = splitPacked(data, perControl, scaleBits.getFloat32(0));
  const [scales, offsets] = [data.numbers('ControlScales'), data.numbers('ControlOffsets')];
  const unpack = (at: number): number => controls[Math.floor((at * perControl) / 3)] * scales[at % 3] + offsets[at % 3];
  return { knots, controls: new Float32Array(knots.length * 3).map((_, at) => unpack(at)) };
}

/** The ranges that a quaternion's part can be packed into, in 16ths of the root of 2. Codes from 8 negate them. */
const RANGE_STARTS = [-8, -4, -6, -2, 2, -2, -1, 0];
const RANGE_WIDTHS = [16, 8, 4, 4, 4, 2, 2, 2];

/** Three parts are stored. Their spare top bits give the sign and the place of the fourth, which completes length 1. */
function readQuaternions(data: Gr2Object, bits: number): Points {
  const { knots, controls: packed } = splitPacked(data, 3, data.number('OneOverKnotScale'));
  const rangeCodes = data.integer('ScaleOffsetTableEntries');
  const largest = (1 << bits) - 1;
  const controls = new Float32Array(knots.length * 4);
  for (let control = 0; control < knots.length; control++) {
    const stored = packed.subarray(control * 3, control * 3 + 3);
    const missing = (((stored[1] >> bits) << 1) | (stored[2] >> bits)) & 3;
    let squares = 0;
    stored.forEach((value, index) => {
      const part = (missing + 1 + index) & 3;
      const code = rangeCodes >> (part * 4);
      const sixteenths = RANGE_STARTS[code & 7] + (RANGE_WIDTHS[code & 7] * (value & largest)) / largest;
      controls[control * 4 + part] = ((code & 8 ? -sixteenths : sixteenths) * Math.SQRT2) / 16;
      squares += controls[control * 4 + part] ** 2;
    });
    controls[control * 4 + missing] = (stored[0] >> bits ? -1 : 1) * Math.sqrt(Math.max(0, 1 - squares));
  }
  return { knots, controls };
}
