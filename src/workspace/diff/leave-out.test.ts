import { expect, test } from 'vitest';
import { compareStacks } from '../../library/diff';
import { UNWATCHED } from '../../model/job';
import { int, text, writeArz } from '../../testing/records';
import { drop } from '../../testing/workspace';
import { writeReport } from './report';

test('patch notes leave out fields by pattern, and say so', async () => {
  const open = async (version: number) =>
    drop({
      'a.arz': await writeArz([
        { path: 'axe.dbr', fields: [int('damage', version), text('hitSound', `${version}.wav`)] },
        { path: 'bow.dbr', fields: [text('mesh', `${version}.msh`)] },
      ]),
    });
  const [before, after] = [await open(1), await open(2)];
  const comparison = await compareStacks(after.workspace, { before: before.stack, after: after.stack }, UNWATCHED);
  const notes = await Array.fromAsync(
    writeReport(comparison, 'markdown', after.workspace, UNWATCHED, ['*sound, mesh']),
  );
  expect(notes.join('').split('## Changed\n\n')[1]).toBe(
    '- axe.dbr\n  - damage: 1 → 2\n\nLeft out: the fields \\*sound, mesh, and 1 file with no other change.\n',
  );
});
