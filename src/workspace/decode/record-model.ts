import { identify } from '../../assets';
import type { Bytes } from '../../bytes/arrays';
import { GAMES } from '../../games';
import type { AssetContext, AssetDecoder, AssetFormat } from '../../model/asset';
import type { RecordRules } from '../../model/record-rules';

export const modelRulesOf = (game: string | undefined): RecordRules['model'] | undefined =>
  GAMES.find(({ id }) => id === game)?.recordRules?.model;

/** A file's format. In a game whose records name models, the text of a record is a scene too. */
export function formatInGame(
  bytes: Bytes,
  { path, game }: Pick<AssetContext, 'path' | 'game'>,
): AssetFormat | undefined {
  const { format } = identify(bytes, path);
  const [record, model] = [format?.decoders.record, modelRulesOf(game)];
  if (!format || !record || !model) return format;
  const scene: AssetDecoder<'scene'> = async (text, context) =>
    model.decode((await record(text, context)).shape.fields, context);
  return { ...format, decoders: { ...format.decoders, scene } };
}
