import { type Bytes, utf8 } from '../bytes/arrays';
import type { AssetContext, Decoded } from '../model/asset';
import { foldPath } from '../model/paths';
import type { ShapeKind, Shapes } from '../model/shapes';
import type { Bitmap } from '../model/shapes/picture';
import type { Table } from '../model/shapes/table';
import { identify } from '../workspace/convert/lone-asset';
import { compileGlob } from '../workspace/tree/glob';

export interface Surroundings extends Partial<AssetContext> {
  /** The other files of the stack, by path. */
  siblings?: Record<string, Bytes>;
}

const bytesOf = (content: Bytes | string) => (typeof content === 'string' ? utf8(content) : content);

export const formatOf = (content: Bytes | string, path = 'unnamed') => identify(bytesOf(content), path).format;

export const contextOf = ({ siblings = {}, ...given }: Surroundings = {}): AssetContext => ({
  path: 'unnamed',
  codePage: 'utf-8',
  settings: {},
  findSiblings: async (glob, limit) =>
    Object.keys(siblings)
      .filter((path) => compileGlob(glob).test(foldPath(path)))
      .slice(0, limit),
  readSibling: async (path) => Object.entries(siblings).find(([known]) => foldPath(known) === foldPath(path))?.[1],
  ...given,
});

/** Recognises a file and decodes it, without a workspace around it. */
export function decodeAs<Kind extends ShapeKind>(
  kind: Kind,
  content: Bytes | string,
  surroundings?: Surroundings,
): Promise<Decoded<Shapes[Kind]>> {
  const context = contextOf(surroundings);
  const format = formatOf(content, context.path);
  const decode = format?.decoders[kind];
  if (!decode) throw new Error(`${context.path} is taken for ${format?.id}, which gives no ${kind}`);
  return decode(bytesOf(content), context);
}

export const firstBitmap = async (bytes: Bytes, surroundings?: Surroundings) =>
  (await decodeAs('picture', bytes, surroundings)).shape.frames[0][0];

/** Each row of pixels as `rrggbbaa rrggbbaa`. */
export const rowsOfPixels = ({ width, height, rgba }: Bitmap) =>
  Array.from({ length: height }, (_, y) =>
    Buffer.from(rgba.subarray(y * width * 4, (y + 1) * width * 4))
      .toString('hex')
      .replace(/.{8}(?!$)/g, '$& '),
  );

/** The column names, then each row. */
export const rowsOfTable = ({ rowCount, columns }: Table) => [
  columns.map(({ name }) => name),
  ...Array.from({ length: rowCount }, (_, row) => columns.map(({ cells }) => cells[row])),
];
