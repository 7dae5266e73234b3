import { archiveOf } from '../../src/testing/workspace';
import type { Suite } from '../harness';

/** As wide as Diablo II's weapons.txt, and as long as a large mod makes it. */
const [ROW_COUNT, COLUMN_COUNT] = [1000, 168];
const FIRST_CELL = '[role=row][aria-rowindex="2"] > [aria-colindex="3"]';

const suite: Suite = async (bench) => {
  const line = (cellAt: (column: number) => string): string =>
    `${Array.from({ length: COLUMN_COUNT }, (_, column) => cellAt(column)).join('\t')}\r\n`;
  const rows = Array.from({ length: ROW_COUNT }, (_, row) =>
    line((column) => (column % 3 ? `${row * column}` : `item${row}`)),
  );
  const archive = await archiveOf('mpq-v1', { 'weapons.txt': line((column) => `column${column}`) + rows.join('') });
  const { cell } = await bench.medians(async () => ({
    cell: await bench.withApp(async (app) => {
      await app.open({ 'patch.mpq': archive });
      await app.row('weapons.txt').click();
      await app.page.locator(FIRST_CELL).dblclick();
      await app.page.keyboard.type('4711');
      const shown = { selector: `${FIRST_CELL} > span`, text: '4711' };
      return bench.time(app, () => app.page.keyboard.press('Enter'), shown);
    }),
  }));
  bench.report({ job: 'Enter to new cell: the first edit of a table of 1,000 rows by 168 columns', ours: cell });
};

export default suite;
