import { type Dirent, existsSync, mkdirSync, readdirSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve, sep } from 'node:path';
import type { Bytes } from '../bytes/arrays';
import { concerning, invalid } from '../bytes/errors';
import { parseCodePage } from '../codecs/text';
import { onPath, specOfFile, startNodeHost } from '../library/node/file-system';
import { OutputFolder } from '../library/node/output-folder';
import { UNWATCHED } from '../model/job';
import { extensionOf, foldPath } from '../model/paths';
import { OUTPUT_FORMATS } from '../workspace/convert/conversions';
import { type ClipChoice, convertFile } from '../workspace/convert/convert-file';
import { assetContext, checkAssetSize } from '../workspace/decode/context';
import { type Lookups, locateLoose } from '../workspace/decode/lookups';
import { resolver, stemOf } from '../workspace/decode/resolve';
import { compileGlob } from '../workspace/tree/glob';
import { say } from './terminal';

export interface ConvertOptions extends ClipChoice {
  out: string;
  set?: Record<string, string>;
  codepage?: string;
  overwrite?: boolean;
}

export async function convertOnDisk(file: string, options: ConvertOptions): Promise<void> {
  const { out, codepage, overwrite = false } = options;
  const format = OUTPUT_FORMATS.find((known) => known === extensionOf(out));
  if (!format) throw invalid(`${out}: the output's extension has to be one of .${OUTPUT_FORMATS.join(', .')}`);
  const host = startNodeHost();
  const source = host.open(specOfFile(file));
  if (existsSync(out) && realpathSync(out) === realpathSync(file))
    throw invalid(`${out} is the input, which is never changed`);

  const settings = { ...(codepage && { encoding: parseCodePage(codepage) }), ...options.set };
  let bytes: Bytes;
  try {
    checkAssetSize(source.size);
    const converted = await convertFile(
      await source.read(0, source.size),
      assetContext(
        { path: withSlashes(file), codePage: 'utf-8', refusesLoss: settings.encoding === undefined, settings },
        lookupsOnDisk(file),
        host,
        UNWATCHED,
      ),
      format,
      options,
    );
    for (const warning of converted.warnings) say(`warning: ${file}: ${warning}`);
    bytes = converted.bytes;
  } catch (error) {
    throw concerning(file, error);
  }
  const root = dirname(out);
  onPath(root, () => mkdirSync(root, { recursive: true }));
  await new OutputFolder({ root, overwrite }).write(basename(out), (write) => write(bytes));
}

const withSlashes = (path: string): string => resolve(path).replaceAll(sep, '/');

/** A folder that cannot be listed offers no siblings. */
function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

const filesIn = (folder: string): string[] =>
  entriesOf(folder)
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => withSlashes(join(folder, name)));

/** In place of a stack, a file has its own folder and those whose name only adds or drops a `_part`, such as `3dmob_bone`. */
function lookupsOnDisk(file: string): Lookups {
  const folder = dirname(resolve(file));
  const own = basename(folder);
  const related = entriesOf(dirname(folder))
    .filter(({ name }) => name.startsWith(`${own}_`) || own.startsWith(`${name}_`))
    .map(({ name }) => join(dirname(folder), name));
  const nearby = [folder, ...related].flatMap(filesIn);
  const find = (path: string): string | undefined =>
    filesIn(dirname(path)).find((other) => foldPath(other) === foldPath(withSlashes(path)));
  const resolveNearby = resolver({
    // A path that a file names never starts at the working folder.
    find: (path) => (isAbsolute(path) ? find(path) : undefined),
    withStem: (stem) => nearby.filter((path) => stemOf(path) === stem),
  });
  return {
    resolve: async (reference, from) => resolveNearby(reference, from),
    companions: async () => [],
    async findSiblings(glob, limit) {
      const { test } = compileGlob(glob);
      return nearby.filter((path) => test(foldPath(path))).slice(0, limit);
    },
    async locate(path) {
      const found = existsSync(path) ? withSlashes(path) : find(path);
      return found === undefined ? undefined : locateLoose(found, specOfFile(found));
    },
  };
}
