import { identify } from '../../assets';
import { PixelBudget } from '../../assets/common/bitmaps';
import type { Bytes } from '../../bytes/arrays';
import { concerning, damaged, unsupported } from '../../bytes/errors';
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

/** The part of a context that is plain data. */
export type DecodeOptions = Pick<
  AssetContext,
  'path' | 'codePage' | 'game' | 'thumbnailSize' | 'refusesLoss' | 'omitsSettings'
> &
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

/** One file being decoded as one shape. */
interface Load {
  /** The loads that it has asked for. */
  needs: Set<Load>;
  result?: Promise<Decoded<unknown>>;
}

/** Whether `load` is `other` or needs it, directly or through further loads. */
function dependsOn(load: Load, other: Load): boolean {
  const reached = new Set([load]);
  for (const { needs } of reached) for (const needed of needs) reached.add(needed);
  return reached.has(other);
}

function memoised<Args extends (string | number)[], Value extends object>(make: (...args: Args) => Value): typeof make {
  const values = new Map<string, Value>();
  return (...args) => {
    const key = args.join('\0');
    const value = values.get(key) ?? make(...args);
    values.set(key, value);
    return value;
  };
}

/** The context for decoding one file. The files that it loads, at any depth, share its cache and its pixel budget. */
export function assetContext(options: DecodeOptions, lookups: Lookups, host: Host, job: Job): AssetContext {
  const pixels = new PixelBudget();
  const loadOf = memoised((_path: string, _kind: ShapeKind): Load => ({ needs: new Set() }));
  const fileAt = memoised(lookups.locate);
  const findSiblings = memoised(lookups.findSiblings);

  const gamePathsOf = gamePathRule(lookups, (path, kind) => contextAt(options).load(path, kind));

  async function resolve(reference: Reference, own: string): Promise<string | undefined> {
    const { from = own } = reference;
    return lookups.resolve(reference, from, await gamePathsOf(reference, from));
  }

  async function locate(target: Reference | string, from: string): Promise<LocatedFile | undefined> {
    job.signal.throwIfAborted();
    const path = typeof target === 'string' ? target : await resolve(target, from);
    return path === undefined ? undefined : fileAt(path);
  }

  async function decode(file: LocatedFile, kind: ShapeKind, load: Load): Promise<Decoded<unknown>> {
    const { path, traits } = file;
    try {
      const bytes = await readLocated(file, host);
      // A decoder may ask for hundreds of files at once, so each looks for a cancel just before its own work.
      await job.takeTurn?.();
      job.signal.throwIfAborted();
      const context = contextAt({ ...traits, path, refusesLoss: options.refusesLoss, omitsSettings: true }, load);
      const decoded = await decoderFor(identify(bytes, path).format, kind)(bytes, context);
      if (kind === 'picture')
        for (const [{ width, height }] of (decoded.shape as Picture).frames) pixels.spend(width, height);
      return decoded;
    } catch (error) {
      throw concerning(baseName(path), error);
    }
  }

  /** `parent` is absent for the file that was opened. */
  const contextAt = ({ settings = {}, ...own }: DecodeOptions, parent?: Load): AssetContext => ({
    ...own,
    settings,
    pixels,
    signal: job.signal,
    // The progress of a loaded file would move the bar backwards.
    progress: parent ? () => {} : job.progress,
    findSiblings,
    companions: lookups.companions,
    resolve: (reference) => resolve(reference, own.path),
    async read(target) {
      const file = await locate(target, own.path);
      return file && readLocated(file, host);
    },
    async load<Kind extends ShapeKind>(target: Reference | string, kind: Kind) {
      const file = await locate(target, own.path);
      if (!file) return undefined;
      const load = loadOf(file.path, kind);
      if (parent && dependsOn(load, parent)) throw damaged(`it and ${baseName(file.path)} load each other`);
      parent?.needs.add(load);
      return (load.result ??= decode(file, kind, load)) as Promise<Decoded<Shapes[Kind]>>;
    },
  });
  return contextAt(options);
}

/** For a pool task, whose caller gives `Lookups` as its callbacks. */
export const taskContext = (options: DecodeOptions, call: Call, host: Host): AssetContext =>
  assetContext(options, callbacksOf<Lookups>(call), host, call);
