import { utf8 } from '../../bytes/arrays';
import { baseName, folderOf, foldPath } from '../../model/paths';

/** File systems allow 255 bytes; the rest is room for what makes a name unique. */
const MAX_NAME_BYTES = 230;
const MAX_FOLDERS = 64;
const MAX_PATH_LENGTH = 1000;

// oxlint-disable-next-line no-control-regex -- control characters are what it is looking for
const FORBIDDEN = /[\0-\x1f<>:"|?*\\]/g;
const DEVICE = /^(?=(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³]) *(?:\.|$))/i;
/** Browsers refuse these as well when they write into a folder. */
const FORBIDDEN_BY_BROWSERS = /[\p{Cc}\p{Cf}\p{Noncharacter_Code_Point}]|^[\s~]|[\s~]$/gu;
const REFUSED_BY_BROWSERS = /(?<=\.(?:lnk|scf|url|local|\{.*\})|^desktop\.ini|^thumbs\.db)$/i;
/** Most paths are safe as they are, which these two expressions can tell quickly. */
// oxlint-disable-next-line no-control-regex -- as above
const NEEDS_A_LOOK = /[\0-\x1f<>:"|?*\\]|(?:^|[. /])(?:\/|$)|(?:^|\/)(?:con|prn|aux|nul|com|lpt)/i;
const MAY_BE_TOO_LONG = /(?:^|\/)[^/]{76}|^.{128}/s;

/** Where the files go. */
export type Destination = 'anywhere' | 'browser-folder';

/** A relative path that stays inside its folder and that every system accepts. */
export function safePath(path: string, destination: Destination = 'anywhere'): string {
  if (destination === 'anywhere' && !NEEDS_A_LOOK.test(path) && !MAY_BE_TOO_LONG.test(path)) return path;
  const names = path
    .split('/')
    .filter((name) => name !== '' && name !== '.')
    .map((name) => safeName(name, destination));
  const name = names.pop() ?? '_';
  names.length = Math.min(names.length, MAX_FOLDERS);
  while (names.join('/').length > MAX_PATH_LENGTH) names.pop();
  return [...names, name].join('/');
}

function safeName(stored: string, destination: Destination): string {
  let name = shortened(stored.replace(FORBIDDEN, '_'))
    .replace(/[. ]+$/, (end) => '_'.repeat(end.length))
    .replace(DEVICE, '_');
  if (destination === 'browser-folder')
    name = name.replace(FORBIDDEN_BY_BROWSERS, '_').replace(REFUSED_BY_BROWSERS, '_');
  return name;
}

function shortened(name: string): string {
  if (utf8(name).length <= MAX_NAME_BYTES) return name;
  const [stem, extension] = splitExtension(name);
  const room = new Uint8Array(MAX_NAME_BYTES - utf8(extension).length);
  return stem.slice(0, new TextEncoder().encodeInto(stem, room).read) + extension;
}

function splitExtension(name: string): [string, string] {
  const extension = /(?<=.)\.[^.]{1,16}$/.exec(name)?.[0] ?? '';
  return [name.slice(0, name.length - extension.length), extension];
}

/** Windows and macOS ignore case, and macOS also how an accent is composed. */
const keyOf = (path: string): string => foldPath(path.normalize('NFC'));

/** Hands out the paths of one export, so that none is unsafe and no file takes another's place. */
export class PathAllocator {
  private readonly taken = new Set<string>();
  private readonly nextNumber = new Map<string, number>();
  private readonly folders = new Set<string>();

  constructor(private readonly destination: Destination) {}

  /** Must be called for every path before any is claimed, so that a file with a folder's name is the one renamed. */
  claimFoldersOf(path: string): void {
    const folder = folderOf(path);
    if (this.folders.has(folder)) return;
    this.folders.add(folder);
    let parent = folderOf(keyOf(safePath(`${folder}file`, this.destination))).slice(0, -1);
    for (; parent && !this.taken.has(parent); parent = folderOf(parent).slice(0, -1)) this.taken.add(parent);
  }

  /** Claims `path` if it is free and safe as it is. */
  claimExactly(path: string): boolean {
    return safePath(path, this.destination) === path && this.take(path);
  }

  /** The nearest free and safe path. `variant`, or else a number, sets it apart from others of that name. */
  claim(wanted: string, variant = ''): string {
    const path = safePath(wanted, this.destination);
    if (this.take(path)) return path;
    const [stem, extension] = splitExtension(baseName(path));
    const tagged = (tag: string | number): string => `${folderOf(path)}${stem} (${tag})${extension}`;
    const withVariant = tagged(variant.replace(/[^\w-]/g, '_').slice(0, 16));
    if (variant && this.take(withVariant)) return withVariant;
    let number = this.nextNumber.get(keyOf(path)) ?? 2;
    while (!this.take(tagged(number))) number++;
    this.nextNumber.set(keyOf(path), number + 1);
    return tagged(number);
  }

  private take(path: string): boolean {
    const { size } = this.taken;
    return this.taken.add(keyOf(path)).size > size;
  }
}

/** Whether a browser would download a file under another name than this safe one. */
export const isChangedByBrowsers = (name: string): boolean =>
  name.startsWith('.') || safePath(name, 'browser-folder') !== name;

/** The safe name of a file that is saved on its own. */
export const safeFileName = (path: string): string => baseName(safePath(path));
