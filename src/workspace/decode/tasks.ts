import { identify } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import type { Decoded } from '../../model/asset';
import type { ShapeKind } from '../../model/shapes';
import type { Host } from '../host';
import type { Call } from '../service';
import { type DecodeOptions, decoderFor, taskContext } from './context';

export function decode(
  { bytes, kind, options }: { bytes: Bytes; kind: ShapeKind; options: DecodeOptions },
  call: Call,
  host: Host,
): Promise<Decoded<unknown>> {
  return decoderFor(identify(bytes, options.path).format, kind)(bytes, taskContext(options, call, host));
}
