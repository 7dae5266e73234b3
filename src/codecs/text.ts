import { normalizeEncoding, TextDecoder } from '@exodus/bytes/encoding-browser.js';
import { type Bytes, utf8 } from '../bytes/arrays';
import { invalid } from '../bytes/errors';

/** The code pages on offer, by their WHATWG labels. `euc-kr` is all of CP949. */
export const CODE_PAGES: Readonly<Record<string, string>> = {
  'utf-8': 'Unicode (UTF-8)',
  'euc-kr': 'Korean (CP949)',
  'windows-1252': 'Western (1252)',
  'windows-1250': 'Central European (1250)',
  'windows-1251': 'Cyrillic (1251)',
  'windows-1254': 'Turkish (1254)',
  'windows-874': 'Thai (874)',
  gbk: 'Simplified Chinese (GBK)',
  big5: 'Traditional Chinese (Big5)',
  shift_jis: 'Japanese (Shift JIS)',
};

const DOUBLE_BYTE = new Set(['euc-kr', 'gbk', 'gb18030', 'big5', 'shift_jis']);

/** Whether a byte from 0x81 up starts a pair, whose second byte may look like ASCII. */
export const isDoubleByte = (encoding: string): boolean => DOUBLE_BYTE.has(encoding);

const decoders = new Map<string, InstanceType<typeof TextDecoder>>();

/** Never fails: invalid bytes become U+FFFD. The library is used because Node's own decoders get CP949 wrong. */
export function decodeText(bytes: Uint8Array, encoding: string): string {
  let decoder = decoders.get(encoding);
  if (!decoder) {
    decoder = new TextDecoder(encoding);
    decoders.set(encoding, decoder);
  }
  return decoder.decode(bytes);
}

/** Whether all of `bytes` decodes without a U+FFFD standing in for anything. */
export function isValidText(bytes: Uint8Array, encoding: string): boolean {
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    decoder.decode(bytes);
    return true;
  } catch {
    return false;
  }
}

/** Gives `undefined` for text that the encoding cannot hold. */
export type TextEncode = (text: string) => Bytes | undefined;

export async function loadEncoder(encoding: string): Promise<TextEncode> {
  if (encoding === 'utf-8') return utf8;
  const encode = isDoubleByte(encoding)
    ? (await import('@exodus/bytes/multi-byte.js')).createMultibyteEncoder(encoding)
    : (await import('@exodus/bytes/single-byte.js')).createSinglebyteEncoder(encoding);
  return (text) => {
    try {
      return encode(text);
    } catch {
      return undefined;
    }
  };
}

const WINDOWS_NUMBERS: Record<string, string> = { 932: 'shift_jis', 936: 'gbk', 950: 'big5', 65001: 'utf-8' };

/** The label for a code page as users write it: `949`, `cp1251`, `GBK`. */
export function parseCodePage(typed: string): string {
  const number = /^(?:cp|windows)?-?(\d+)$/i.exec(typed.trim())?.[1];
  const label = normalizeEncoding(number ? (WINDOWS_NUMBERS[number] ?? `windows-${number}`) : typed);
  if (!label || !(label in CODE_PAGES)) {
    throw invalid(`"${typed}" is not a known code page. Use one of: ${Object.keys(CODE_PAGES).join(', ')}`);
  }
  return label;
}
