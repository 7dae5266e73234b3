import { identify } from '../../assets';
import { PixelBudget } from '../../assets/common/bitmaps';
import type { Bytes } from '../../bytes/arrays';
import { concerning, unsupported } from '../../bytes/errors';
import { checkLimit, LIMITS } from '../../bytes/limits';
import type { AssetContext, AssetDecoder, AssetFormat, Decoded, Reference } from '../../model/asset';
import type { Job } from '../../model/job';
import { baseName } from '../../model/paths';
import type { ShapeKind, Shapes } from '../../model/shapes';
import type { Picture } from '../../model/shapes/picture';
import { openItem } from '../bulk/open-item';
import type { Host } from '../host';
import { type Call, callbacksOf } from '../service';
import { gamePathRule } from './game-paths';
import type { LocatedFile, Lookups } from './lookups';

/** A map loads models, which load textures. A much longer chain means that files load each other in a circle. */
const MAX_DEPTH = 8;

/** The part of a context that is plain data. */
export type DecodeOptions = Pick<AssetContext, 'path' | 'codePage' | 'game' | 'thumbnailSize' | 'refusesLoss'> &
  Partial<Pick<AssetContext, 'settings'>>;

export const checkAssetSize = (size: number): void =>
  checkLimit('the size of a file to decode', size, LIMITS.assetBytes);

export function decoderFor<Kind extends ShapeKind>(
  format: Pick<AssetFormat, 'label' | 'decoders'> | undefined,
  kind: Kind,
): AssetDecoder<Kind> {
  const decode = format?.decoders[kind];
  if (!decode) throw unsupported(`this is ${format ? `a ${format.label}` : 'of no known kind'}, and holds no ${kind}`);
  return decode;
}

export async function readLocated({ origin, item }: LocatedFile, host: Host): Promise<Bytes> {
  checkAssetSize(item.plan.size);
  const entry = await openItem(origin, item, host, { thorough: false, warn: () => {} });
  checkAssetSize(entry.content.size);
  return entry.readFile();
}

/** The context for decoding one file. The files that it loads, at any depth, share its cache and its pixel budget. */
export function assetContext(options: DecodeOptions, lookups: Lookups, host: Host, job: Job): AssetContext {
  const pixels = new PixelBudget();
  const loaded = new Map<string, Promise<Decoded<unknown>>>();

  const gamePathsOf = gamePathRule(lookups, (path, kind) => contextAt(options, 0).load(path, kind));

  async function resolve(reference: Reference, own: string): Promise<string | undefined> {
    const { from = own } = reference;
    return lookups.resolve(reference, from, await gamePathsOf(reference, from));
  }

  async function locate(target: Reference | string, from: string): Promise<LocatedFile | undefined> {
    job.signal.throwIfAborted();
    const path = typeof target === 'string' ? target : await resolve(target, from);
    return path === undefined ? undefined : lookups.locate(path);
  }

  async function decode(file: LocatedFile, kind: ShapeKind, depth: number): Promise<Decoded<unknown>> {
    const { path, traits } = file;
    try {
      checkLimit('the depth of files that load each other', depth, MAX_DEPTH);
      const bytes = await readLocated(file, host);
      const context = contextAt({ ...traits, path, refusesLoss: options.refusesLoss }, depth);
      const decoded = await decoderFor(identify(bytes, path).format, kind)(bytes, context);
      if (kind === 'picture')
        for (const [{ width, height }] of (decoded.shape as Picture).frames) pixels.spend(width, height);
      return decoded;
    } catch (error) {
      throw concerning(baseName(path), error);
    }
  }

  const contextAt = ({ settings = {}, ...own }: DecodeOptions, depth: number): AssetContext => ({
    ...own,
    settings,
    pixels,
    signal: job.signal,
    // The progress of a part would move the bar backwards.
    progress: depth === 0 ? job.progress : () => {},
    findSiblings: lookups.findSiblings,
    companions: lookups.companions,
    resolve: (reference) => resolve(reference, own.path),
    async read(target) {
      const file = await locate(target, own.path);
      return file && readLocated(file, host);
    },
    async load<Kind extends ShapeKind>(target: Reference | string, kind: Kind) {
      const file = await locate(target, own.path);
      if (!file) return undefined;
      // With the depth in the key, a load waits only for deeper ones, so files that load each other cannot wait forever.
      const key = `${depth} ${kind} ${file.path}`;
      if (!loaded.has(key)) loaded.set(key, decode(file, kind, depth + 1));
      return loaded.get(key) as Promise<Decoded<Shapes[Kind]>>;
    },
  });
  return contextAt(options, 0);
}

/** For a pool task, whose caller gives `Lookups` as its callbacks. */
export const taskContext = (options: DecodeOptions, call: Call, host: Host): AssetContext =>
  assetContext(options, callbacksOf<Lookups>(call), host, call);
