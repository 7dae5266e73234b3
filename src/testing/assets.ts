import { identify } from '../assets';
import { type Bytes, utf8 } from '../bytes/arrays';
import type { AssetContext, Decoded } from '../model/asset';
import { UNWATCHED } from '../model/job';
import { foldPath } from '../model/paths';
import type { ShapeKind, Shapes } from '../model/shapes';
import type { Bitmap } from '../model/shapes/picture';
import type { Table } from '../model/shapes/table';
import { assetContext } from '../workspace/decode/context';
import { type Lookups, locateLoose } from '../workspace/decode/lookups';
import { resolver, stemOf } from '../workspace/decode/resolve';
import { BLOB_HOST } from '../workspace/host';
import { compileGlob } from '../workspace/tree/glob';

export interface Surroundings extends Partial<AssetContext> {
  /** The other files of the stack, by path. */
  siblings?: Record<string, Bytes | (() => Promise<Bytes>)>;
}

const bytesOf = (content: Bytes | string) => (typeof content === 'string' ? utf8(content) : content);

export const formatOf = (content: Bytes | string, path = 'unnamed') => identify(bytesOf(content), path).format;

function indexOf(siblings: object) {
  const paths = Object.keys(siblings);
  return { paths, byPath: Map.groupBy(paths, foldPath), byStem: Map.groupBy(paths, stemOf) };
}

/** A sweep makes a context for each of an archive's thousands of files. */
const indexes = new WeakMap<object, ReturnType<typeof indexOf>>();

/** The product's own context, over files in memory. */
export function contextOf({ siblings = {}, ...given }: Surroundings = {}): AssetContext {
  const { paths, byPath, byStem } = indexes.getOrInsertComputed(siblings, indexOf);
  const find = (path: string) => byPath.get(foldPath(path))?.[0];
  const resolve = resolver({ find, withStem: (stem) => byStem.get(stem) ?? [] });
  const lookups: Lookups = {
    game: async () => undefined,
    resolve: async (...question) => resolve(...question),
    findSiblings: async (glob, limit) => paths.filter((path) => compileGlob(glob).test(foldPath(path))).slice(0, limit),
    companions: async () => [],
    async locate(wanted) {
      const path = find(wanted);
      if (path === undefined) return undefined;
      const content = siblings[path];
      return locateLoose(path, new Blob([typeof content === 'function' ? await content() : content]));
    },
  };
  return { ...assetContext({ path: 'unnamed', codePage: 'utf-8', ...given }, lookups, BLOB_HOST, UNWATCHED), ...given };
}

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
