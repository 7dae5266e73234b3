import { expect, test } from 'vitest';
import { UNWATCHED } from '../../model/job';
import { cofFile, dccFile } from '../../testing/blizzard-sprites';
import { CORPUS, corpusBytes } from '../../testing/corpus';
import { mpqOf, withoutListfile } from '../../testing/mpq';
import { drop, pathsOf } from '../../testing/workspace';
import { recoverNames } from './recover';

async function recovered(name: string, bytes) {
  const { workspace, stack } = await drop({ [name]: bytes });
  await recoverNames(workspace, stack, UNWATCHED);
  return pathsOf(stack.catalog).map((path) => path.toLowerCase());
}

test("Diablo II's tables and the pattern of its animations give names", async () => {
  const files = {
    'data/global/excel/misc.txt': 'name\tinvfile\tFile1\tCelFile\r\nRing\tinvodd\tAct1/Odd.ds1\toddbolt\r\n',
    'data/global/items/invodd.dc6': 'a',
    'data/global/tiles/act1/odd.ds1': 'b',
    'data/global/missiles/oddbolt.dcc': 'c',
    'data/global/objects/q7/cof/q7ophth.cof': cofFile([1], [[1]]),
    'data/global/objects/q7/tr/q7trlitophth.dcc': dccFile([[1, 2]]),
  };
  expect(await recovered('a.mpq', withoutListfile(await mpqOf(files)))).toEqual(
    expect.arrayContaining(Object.keys(files)),
  );
});

test.skipIf(!CORPUS)('the stock patch is left with few nameless entries', async () => {
  const paths = await recovered('patch_d2.mpq', corpusBytes('mpq/d2-patch-no-listfile.mpq'));
  expect(paths).toHaveLength(209);
  // Four are resource forks for the Mac, and one is a note of a sentence. No file mentions any of them.
  expect(paths.filter((path) => /^file\d+\./.test(path))).toHaveLength(5);
});
