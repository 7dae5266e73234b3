import type { ByteSource } from '../../bytes/source';
import { decodeText } from '../../codecs/text';

export interface Range {
  offset: number;
  length: number;
}

/** Where a range of bytes is in the text viewer, which counts UTF-16 units and counts each line end as one. */
export async function textRangeOf(source: ByteSource, { offset, length }: Range, encoding: string): Promise<Range> {
  const bytes = await source.read(0, offset + length);
  const positionOf = (end: number): number =>
    decodeText(bytes.subarray(0, end), encoding).replaceAll('\r\n', '\n').length;
  const start = positionOf(offset);
  return { offset: start, length: positionOf(bytes.length) - start };
}
