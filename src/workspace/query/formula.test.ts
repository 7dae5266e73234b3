import { expect, test } from 'vitest';
import { markupTable } from '../sheets/markup';
import { TableSheet } from '../sheets/table-sheet';
import { parseFormula } from './formula';

const ROWS = {
  min: [1, null, null],
  max: [4, 0.2, null],
  damage: [[10, 20, 30], 7, null],
  'Max Level': ['9', 'x', null],
  'min-max': [null, 5, null],
};
const sheet = new TableSheet({
  rowCount: 3,
  columns: Object.entries(ROWS).map(([name, cells]) => ({ name, type: 'text', cells })),
});

test.each([
  ['(MIN + max) / 2', [2.5, 0.1, null]],
  ['min + max * -2 - 1', [-8, -1.4, null]],
  ['max + 0.1', [4.1, 0.3, null]],
  ['damage[2]', [20, null, null]],
  ['damage[1]', [10, 7, null]],
  ['damage * max', [[40, 80, 120], 1.4, null]],
  ['max / min', [4, null, null]],
  ['"Max Level" * 2', [18, null, null]],
  ['min-max', [null, 5, null]],
])('%s is computed for each row', (formula, values) => {
  expect(sheet.read(sheet.rows, ['min', formula]).map(([, cell]) => cell)).toEqual(values);
});

test.each(['min', '1 + 2', 'min +', '(min', 'min)', 'a[0]', 'a[b]', 'a (text)', 'a + * b', '('.repeat(9999)])(
  'text that is no formula is not taken for one (%#)',
  (text) => expect(parseFormula(text)).toBeUndefined(),
);

test('rows are written as a Markdown or wiki table in which text stays text', () => {
  const rows = [
    ['a|b\n<i>', -1.5],
    ["{{x}} ''y''", null],
  ];
  expect(markupTable(['name', 'a * 2'], rows, 'markdown')).toBe(
    "| name | a \\* 2 |\n| --- | --: |\n| a\\|b<br>\\<i\\> | -1.5 |\n| {{x}} ''y'' |  |\n",
  );
  expect(markupTable(['name', 'n'], rows, 'wiki')).toBe(
    `{| class="wikitable sortable"\n! name !! n\n|-\n| a&#124;b<br>&#60;i&#62; || -1.5\n|-\n| &#123;&#123;x&#125;&#125; &#39;'y&#39;' || \n|}\n`,
  );
});
