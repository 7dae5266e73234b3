import type { Bytes } from '../../bytes/arrays';
import type { Decoded } from '../../model/asset';
import type { ShapeKind } from '../../model/shapes';
import type { Scene } from '../../model/shapes/scene';
import type { Host } from '../host';
import type { Call } from '../service';
import { type DecodeOptions, decoderFor, taskContext } from './context';
import { formatInGame } from './record-model';

export function decode(
  { bytes, kind, options, isViewed }: { bytes: Bytes; kind: ShapeKind; options: DecodeOptions; isViewed: boolean },
  call: Call<Decoded<Scene>>,
  host: Host,
): Promise<Decoded<unknown>> {
  const showEarly = isViewed ? (shape: Scene) => call.emit({ shape }) : undefined;
  return decoderFor(formatInGame(bytes, options), kind)(bytes, {
    ...taskContext(options, call, host),
    showEarly,
  });
}
