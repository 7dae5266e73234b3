import { type Bytes, utf8 } from '../../src/bytes/arrays';
import { dbcFile } from '../../src/testing/asset-files';
import { decodeAs } from '../../src/testing/assets';
import type { Target } from '../target';

const DEFINITION = utf8(
  'COLUMNS\nint ID\nlocstring Title\nint<Map::ID> Kind?\nfloat Size\n\nBUILD 4.0.0.12984-4.3.4.15595, 5.0.1.15464\n$id$ID<32>\nKind<u8>[4]\nTitle\nSize\n',
);
const TABLE = dbcFile([[7, 2, 1, 0]], '\0Inn\0');
// The four items of the array count as fields.
TABLE[8] = 7;

const decode = (table: Bytes, definition: Bytes): Promise<unknown> =>
  decodeAs('table', table, { path: 'a.dbc', siblings: { 'a.dbd': definition } });

export const DBD_TARGET: Target = {
  name: 'dbd',
  share: 3,
  seeds: () => [{ name: 'definition', bytes: DEFINITION, isText: true, run: (damaged) => decode(TABLE, damaged) }],
};
