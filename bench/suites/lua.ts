import { compileLua } from '../../src/testing/lua';
import { archiveOf } from '../../src/testing/workspace';
import type { Suite } from '../harness';

/** As many as a real client has, which makes a file of 4 MB. */
const ITEM_COUNT = 11_000;

function itemOf(id: number): string {
  const lines = (count: number): string =>
    Array.from({ length: count }, (_, line) => `"Line ${line} of ^777777item ${line < 2 ? id : ''}^000000"`).join(', ');
  const fields = ['unidentified', 'identified'].map(
    (state, index) => `${state}DisplayName = "Item ${id}", ${state}ResourceName = "\xc7\xde${id}",
      ${state}DescriptionName = { ${lines(index ? 7 : 1)} },`,
  );
  return `[${id}] = { ${fields.join(' ')} slotCount = ${id % 4}, ClassNum = ${id % 900} },\n`;
}

const suite: Suite = async (bench) => {
  const source = `tbl = {\n${Array.from({ length: ITEM_COUNT }, (_, index) => itemOf(501 + index)).join('')}}`;
  const archive = await archiveOf('grf-200', { 'itemInfo.lub': compileLua(source), 'other.txt': 'text' });
  const { text, table } = await bench.medians(() =>
    bench.withApp(async (app) => {
      await app.open({ 'data.grf': archive });
      const [asSource, asTable] = [
        { selector: '.toolbar', text: 'lines' },
        { selector: '[role=gridcell]', text: 'Item 501' },
      ];
      return {
        text: await bench.time(app, () => app.row('itemInfo.lub').click(), asSource),
        table: await bench.time(app, () => app.tab('Table').click(), asTable),
      };
    }),
  );
  bench.report({ job: 'Click to source: a compiled itemInfo.lub of 11,000 items', ours: text });
  bench.report({ job: 'Click to table: the same file', ours: table, target: { budget: 500 } });
};

export default suite;
