import { foldPath } from '../../model/paths';
import type { Link } from '../../model/record-rules';

const RECORD = /^records\/|\.dbr$/;
/** The first folder names the archive, except that expansions and templates lie one folder down. */
const RESOURCE = /^((?:xpack\d*\/|database\/)?([^/]+)\/)(.+\.[a-z][a-z\d]{1,3})$/;
/** Equations divide with slashes too, but no file name on Windows has these. */
const NOT_IN_PATHS = /[*?<>|"]/;

export function parseLink(value: string): Link | undefined {
  const path = foldPath(value.trim());
  if (NOT_IN_PATHS.test(path)) return undefined;
  if (RECORD.test(path)) return { path };
  const [, mount, archive, entry] = RESOURCE.exec(path) ?? [];
  return entry ? { path, resource: { archive: `${archive}.arc`, mount, entry } } : undefined;
}
