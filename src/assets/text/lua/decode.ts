import { latin1fromString } from '@exodus/bytes/single-byte.js';
import type { Bytes } from '../../../bytes/arrays';
import type { AssetDecoder, DecompiledSource } from '../../../model/asset';
import { readText } from '../encoding';
import { readChunk } from './chunk';
import { decompile } from './decompile';

export function decompileLua(bytes: Bytes): DecompiledSource & { version: string } {
  const chunk = readChunk(bytes);
  const { source, isWhole } = decompile(chunk);
  const gap = 'some of its code could not be decompiled, and is there only as disassembly, marked NOT DECOMPILED';
  return { bytes: latin1fromString(source), gap: isWhole ? undefined : gap, version: chunk.version };
}

export const decodeCompiledLua: AssetDecoder<'text'> = async (compiled, context) => {
  const { bytes, gap, version } = decompileLua(compiled);
  const { text, encoding, warnings } = readText(bytes, context);
  const editing = gap ? 'It cannot be edited.' : 'An edit replaces the file with its source, which the game reads too.';
  return {
    shape: {
      text,
      language: 'lua',
      encoding: gap ? undefined : encoding.value,
      caption: `Compiled Lua ${version}, shown as source. ${editing}`,
      isDecompiled: true,
    },
    settings: [encoding],
    warnings: gap ? [gap, ...warnings] : warnings,
  };
};
