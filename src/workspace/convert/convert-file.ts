import { luaSource } from '../../assets/text/lua';
import type { Bytes } from '../../bytes/arrays';
import { invalid, unsupported } from '../../bytes/errors';
import type { AssetContext, AssetDecoder, Decoded, Encoded } from '../../model/asset';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Animation } from '../../model/shapes/animation';
import type { Picture } from '../../model/shapes/picture';
import { formatInGame } from '../decode/record-model';
import type { Host } from '../host';
import { partOf } from './compose';
import { CONVERSION_FORMATS, type ConversionFormat, canEncode, encodeShape } from './conversions';

/** Which part of an animation to take. */
export interface ClipChoice {
  action?: number;
  direction?: number;
}

export interface Conversion extends ClipChoice {
  format: ConversionFormat;
  settings?: AssetContext['settings'];
}

/** Which part of a picture to take. */
interface FrameChoice {
  frame?: number;
  /** A mip level of that frame. */
  level?: number;
}

/** One shape of a file, or a part of it, in another format. */
export interface ShapeConversion extends ClipChoice, FrameChoice {
  kind: ShapeKind;
  format: ConversionFormat;
}

export function convertShape(shape: Shapes[ShapeKind], conversion: ShapeConversion, host?: Host): Promise<Encoded> {
  const { kind, format, action, direction, frame, level = 0 } = conversion;
  if (kind === 'animation') return encodeShape(kind, partOf(shape as Animation, action, direction), format, host);
  if (kind !== 'picture' || frame === undefined) return encodeShape<ShapeKind>(kind, shape, format, host);
  const { frames, storage } = shape as Picture;
  const bitmap = frames[frame]?.[level];
  if (!bitmap) throw invalid(`the picture has no frame ${frame} at mip level ${level}`);
  return encodeShape(kind, { frames: [[bitmap]], storage }, format, host);
}

/** One file in another format, through the first of its shapes that this format can hold. */
export async function convertFile(
  bytes: Bytes,
  context: AssetContext,
  output: ConversionFormat,
  { action, direction }: ClipChoice,
  host?: Host,
): Promise<Encoded> {
  const format = formatInGame(bytes, context);
  if (!format) throw unsupported('this is no picture, sprite, table or model of a known kind');
  if (output === 'lua' && format.decompile) {
    const { bytes: source, gap } = await format.decompile(bytes);
    return { bytes: source, warnings: gap ? [gap] : [] };
  }
  if (output === 'lua' && format === luaSource) return { bytes, warnings: [] };
  const kinds = Object.keys(format.decoders) as ShapeKind[];
  const possible = kinds.filter((offered) => canEncode(offered, output));
  const wantsClip = (action ?? direction) !== undefined;
  const kind = wantsClip && possible.includes('animation') ? 'animation' : possible[0];
  if (!kind) {
    const others = CONVERSION_FORMATS.filter((other) => kinds.some((offered) => canEncode(offered, other)));
    const advice = others.length > 0 ? `. Use .${others.join(' or .')}` : ', nor anything else';
    throw invalid(`its kind is "${format.label}", which cannot become .${output}${advice}`);
  }
  if (kind !== 'animation' && wantsClip) throw invalid('only an animation has actions and directions');

  const decoded: Decoded<Shapes[ShapeKind]> = await (format.decoders[kind] as AssetDecoder<ShapeKind>)(bytes, context);
  const { settings = [], warnings = [] } = decoded;
  for (const id of Object.keys(context.settings)) {
    if (!settings.some((setting) => setting.id === id)) warnings.push(`it has no setting named ${id}`);
  }
  const encoded = await convertShape(decoded.shape, { kind, format: output, action, direction }, host);
  return { ...encoded, warnings: [...warnings, ...encoded.warnings] };
}
