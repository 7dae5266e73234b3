import type { Bytes } from '../../bytes/arrays';
import type { Decoded } from '../../model/asset';
import type { ShapeKind } from '../../model/shapes';
import type { Scene } from '../../model/shapes/scene';
import type { Host } from '../host';
import type { Call } from '../service';
import { type DecodeOptions, decoderFor, readLocated, taskContext } from './context';
import { movingPixels } from './large-buffers';
import type { LocatedFile } from './lookups';
import { formatInGame } from './record-model';

export async function decode(
  {
    bytes: given,
    kind,
    options,
    isViewed,
  }: { bytes: Bytes | LocatedFile; kind: ShapeKind; options: DecodeOptions; isViewed: boolean },
  call: Call<Decoded<Scene>>,
  host: Host,
): Promise<Decoded<unknown>> {
  const showEarly = isViewed ? (shape: Scene) => call.emit({ shape }) : undefined;
  const bytes = given instanceof Uint8Array ? given : await readLocated(given, host);
  const decoded = await decoderFor(formatInGame(bytes, options), kind)(bytes, {
    ...taskContext(options, call, host),
    showEarly,
  });
  return movingPixels(decoded, kind);
}
