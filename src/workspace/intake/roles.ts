import { formatNamedBy } from '../../archives';
import { baseName, extensionOf } from '../../model/paths';
import type { Input } from '../stack/layer';

/** Game folders hold other programs' files under these too: a browser's resources, sound and network plug-ins. */
const SHARED_EXTENSIONS = ['pak', 'mix', 'snp'];

export const cameInFolder = ({ path }: Input): boolean => path.includes('/');

/** Whether a file of this name that is no archive must be a broken one. macOS keeps a file's attributes in `._NAME`. */
export const mustBeArchive = (path: string): boolean =>
  formatNamedBy(path) !== undefined &&
  !SHARED_EXTENSIONS.includes(extensionOf(path)) &&
  !baseName(path).startsWith('._');
