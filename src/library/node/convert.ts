import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { concerning, invalid } from '../../bytes/errors';
import { parseCodePage } from '../../codecs/text';
import { extensionOf } from '../../model/paths';
import { CONVERSION_FORMATS } from '../../workspace/convert/conversions';
import type { ClipChoice } from '../../workspace/convert/convert-file';
import { GAME_PICTURE_EXTENSIONS } from '../../workspace/convert/to-game-format';
import { locateLoose, lookupsOf, withFallback } from '../../workspace/decode/lookups';
import { traitsOf } from '../../workspace/decode/traits';
import type { Catalog } from '../../workspace/stack/catalog';
import type { Session } from '../session';
import { filesNear, lookupsOnDisk, withSlashes } from './disk-lookups';
import { onPath, specOfFile } from './file-system';
import { OutputFolder } from './output-folder';

export interface DiskConversion extends ClipChoice {
  out: string;
  from?: string[];
  set?: Record<string, string>;
  codepage?: string;
  overwrite?: boolean;
}

/** Converts a file on disk or in the archives `options.from`, which `openCatalog` opens. Returns the warnings. */
export async function convertOnDisk(
  session: Session,
  file: string,
  options: DiskConversion,
  openCatalog: (paths: string[]) => Promise<Catalog>,
): Promise<string[]> {
  const { out, from = [], action, direction, codepage, overwrite = false } = options;
  const format = CONVERSION_FORMATS.find((known) => known === extensionOf(out));
  const known = [...CONVERSION_FORMATS, ...GAME_PICTURE_EXTENSIONS];
  if (!known.includes(extensionOf(out)))
    throw invalid(`${out}: the output's extension has to be one of .${known.join(', .')}`);
  const isOutput = (input: string): boolean => existsSync(input) && realpathSync(input) === realpathSync(out);
  if (existsSync(out) && [file, ...from].some(isOutput)) throw invalid(`${out} is the input, which is never changed`);
  const settings = { ...(codepage && { encoding: parseCodePage(codepage) }), ...options.set };

  const catalog = from.length > 0 ? await openCatalog(from) : undefined;
  const stack = catalog && lookupsOf(catalog);
  const stored = await stack?.locate(file);
  if (stack && !stored && !existsSync(file)) throw invalid(`${file} is not in ${from.join(' or ')}`);
  const located = stored ?? locateLoose(withSlashes(file), specOfFile(file));
  // A file on disk is read as the files of the game that it is converted with.
  if (!stored && catalog?.count) located.traits = traitsOf(catalog, 0);
  const onDisk = lookupsOnDisk(stored ? [] : filesNear(file));
  const callbacks = stack ? withFallback(stack, onDisk) : onDisk;
  const tasks = session.workspace.pool.tasks.convert;
  const converting = format
    ? tasks.convert({ file: located, conversion: { format, settings, action, direction } }, { callbacks })
    : tasks.encodePicture({ file: located, target: { path: out, settings, game: await stack?.game() } }, { callbacks });
  const { bytes, warnings } = await converting.catch((error) => Promise.reject(concerning(file, error)));
  const root = dirname(out);
  onPath(root, () => mkdirSync(root, { recursive: true }));
  await new OutputFolder({ root, overwrite }).write(basename(out), (write) => write(bytes));
  return warnings;
}
