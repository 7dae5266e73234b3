import { expect, test } from 'vitest';
import { type Bytes, utf8 } from '../bytes/arrays';
import { open } from '../index';
import { grfOf, lockedRow, packedRow } from '../testing/grf';

const inFolder = (name: string, bytes: Bytes) =>
  Object.assign(new File([bytes], name), { webkitRelativePath: `RO/${name}` });

test('a key opens a GRF with a locked table inside a game folder, in its place in DATA.INI', async () => {
  const locked = [lockedRow(packedRow('a.txt', utf8('from the server '.repeat(9))), 'sesame')];
  const folder = [
    inFolder('DATA.INI', utf8('[Data]\r\n0=server.grf\r\n1=data.grf\r\n')),
    inFolder('data.grf', grfOf([packedRow('a.txt', utf8('official'))])),
    inFolder('server.grf', grfOf(locked, { tablePassword: 'sesame' })),
  ];
  const stack = await open(folder, { key: 'sesame' });
  expect(await stack.file('a.txt').bytes()).toEqual(utf8('from the server '.repeat(9)));
  await stack.close();
});
