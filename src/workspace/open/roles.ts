import { formatNamedBy, KEY_EXTENSIONS } from '../../archives';
import { KiB, MiB } from '../../bytes/limits';
import { decodeText } from '../../codecs/text';
import { GAMES } from '../../games';
import { baseName, extensionOf } from '../../model/paths';
import type { Host } from '../host';
import type { Input } from '../stack/layer';
import type { Stack } from '../stack/stack';
import { firstPartOf } from './parts';

const MAX_ORDER_FILE_BYTES = MiB;
const LISTFILE_EXTENSIONS = ['', 'txt', 'lst', 'csv', 'listfile'];
/** Game folders hold other programs' files under these too: a browser's resources, sound and network plug-ins. */
const SHARED_EXTENSIONS = ['pak', 'mix', 'snp'];
const PATH_LINE = /^[^=:"<>|]+\.[a-z][a-z\d]{0,7}$/i;

export const cameInFolder = ({ path }: Input): boolean => path.includes('/');

/** Whether a file of this name that is no archive must be a broken one. macOS keeps a file's attributes in `._NAME`. */
export const mustBeArchive = (path: string): boolean =>
  formatNamedBy(path) !== undefined &&
  !SHARED_EXTENSIONS.includes(extensionOf(path)) &&
  !baseName(path).startsWith('._');

export const isOrderFile = ({ path, source }: Input): boolean =>
  source.size <= MAX_ORDER_FILE_BYTES && GAMES.some((game) => game.isOrderFile?.(path));

export const isKeyFile = ({ path }: { path: string }): boolean => KEY_EXTENSIONS.includes(extensionOf(path));

export const mayBeListfile = ({ path }: Input): boolean => LISTFILE_EXTENSIONS.includes(extensionOf(path));

export const isNamedListfile = (input: Input): boolean =>
  mayBeListfile(input) && /listfile/i.test(baseName(input.path));

/** Listfiles are often named after their game, so a text that starts with little else than paths is one too. */
async function isListfile(input: Input, host: Host): Promise<boolean> {
  if (isNamedListfile(input)) return true;
  if (!mayBeListfile(input)) return false;
  const head = decodeText(await host.open(input.source).read(0, 4 * KiB), 'windows-1252');
  // In UTF-16, every other byte of a path is zero.
  const lines = head.replaceAll('\0', '').match(/\S.*\S/g) ?? [];
  return lines.filter((line) => PATH_LINE.test(line)).length > lines.length / 2;
}

/** Whether what lands on a stack's tree is meant to be opened, and not to be added to an archive. */
export async function isMeantToOpen(inputs: readonly Input[], { game, layers }: Stack, host: Host): Promise<boolean> {
  // A mod's folder may hold maps, but one with a GRF or an MPQ in it is a game's.
  if (inputs.some(({ path }) => formatNamedBy(path)?.id === extensionOf(path))) return true;
  if (inputs.some(({ path }) => extensionOf(path) === game.definitionExtension)) return true;
  const storesHashes = layers.some(({ archive }) => archive.names);
  for (const input of inputs) {
    if (formatNamedBy(firstPartOf(input.path))) continue;
    if (cameInFolder(input)) return false;
    if (isKeyFile(input) || game.isOrderFile?.(input.path)) continue;
    if (!storesHashes || !(await isListfile(input, host))) return false;
  }
  return true;
}
