import type { AssetDecoder } from '../../../model/asset';
import { HEAD_SIZE } from '../../../model/format';
import { readText } from '../encoding';
import { syntaxOf } from './languages';

export const decodePlainText: AssetDecoder<'text'> = async (bytes, context) => {
  const { text, encoding, warnings } = readText(bytes, context);
  return {
    shape: { text, encoding: encoding.value, language: syntaxOf(context.path, text.slice(0, HEAD_SIZE)) },
    settings: [encoding],
    warnings,
  };
};
