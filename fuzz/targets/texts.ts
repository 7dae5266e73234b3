import { type Bytes, utf8 } from '../../src/bytes/arrays';
import { memorySource } from '../../src/bytes/source';
import { templateFields } from '../../src/games/crate/templates';
import { readDataIni, readPatchList } from '../../src/games/ragnarok/order-files';
import { UNWATCHED } from '../../src/model/job';
import { mpqOf, withoutListfile } from '../../src/testing/mpq';
import { writeArz } from '../../src/testing/records';
import { drop } from '../../src/testing/workspace';
import { Draft } from '../../src/workspace/edits/draft';
import { select } from '../../src/workspace/grid/sources';
import { planCsvImport } from '../../src/workspace/importing/csv';
import { FieldChanges } from '../../src/workspace/importing/field-changes';
import { RecordEditor } from '../../src/workspace/importing/record-editor';
import { importRecords } from '../../src/workspace/importing/record-import';
import { applyListfile } from '../../src/workspace/names/listfile';
import type { Seed, Target } from '../target';
import { RECORDS } from './archives';
import { DBR } from './assets';

const QUERIES = [
  'level>=-3 AND (damage<2 OR NOT loot:*sword*)',
  'path:records/*.dbr -hidden:1 "a b" templateName!="x"',
  'damage[1]=0.1 level:-5..5 loot:/sw(or)+d$/ has:loot',
];
const CSVS = [
  'path,damage,level,loot\r\nrecords/sword.dbr,1.5;2,4,\r\nrecords/plain.dbr,,,"a,""b"""\r\n',
  'Title\n\npath;damage;hidden\nrecords/sword.dbr;1,5;\nrecords/plain.dbr;"2;3";TRUE\n',
];
const variable = (name: string, type: string, value: string): string =>
  `Variable\n{\nname = "${name}"\nclass = "array"\ntype = "${type}"\ndefaultValue = "${value}"\n}\n`;
const TEMPLATE = `Group\n{\n${variable('Include File', 'include', 'templates/b.tpl')}${variable('rank', 'real', '')}}\n`;

const textOf = (bytes: Bytes): string => new TextDecoder().decode(bytes);
const openDatabase = async (): ReturnType<typeof drop> => drop({ 'database.arz': await writeArz(RECORDS) });

function target(
  name: string,
  share: number,
  texts: string[],
  prepare: () => Seed['run'] | Promise<Seed['run']>,
): Target {
  async function seeds(): Promise<Seed[]> {
    const run = await prepare();
    return texts.map((text, index) => ({ name: `sample ${index}`, bytes: utf8(text), isText: true, run }));
  }
  return { name, share, seeds };
}

export const TEXT_TARGETS: Target[] = [
  target('query', 20, QUERIES, async () => {
    const { workspace, stack } = await openDatabase();
    return (bytes) => select(workspace, { stack: stack.id, scope: { folder: '' } }, textOf(bytes), UNWATCHED);
  }),
  target('csv-import', 8, CSVS, async () => {
    const { workspace, stack } = await openDatabase();
    return async (bytes) => {
      const changes = new FieldChanges(new RecordEditor(workspace, stack.catalog, UNWATCHED));
      await planCsvImport(changes, bytes, (text) => text, UNWATCHED);
      await changes.applyTo(new Draft(workspace, stack));
    };
  }),
  target('dbr-import', 5, [textOf(DBR)], async () => {
    const { workspace, stack } = await openDatabase();
    return (bytes) => {
      const files = [{ path: 'records/sword.dbr', source: new Blob([bytes]) }];
      return importRecords(new Draft(workspace, stack), workspace, files, UNWATCHED);
    };
  }),
  target('tpl', 15, [TEMPLATE], () => (bytes) => templateFields('a.tpl', async () => bytes)),
  target(
    'data-ini',
    15,
    ['[Data]\r\n0=a.grf\r\n; off\r\n1 = "b.grf"\r\n[Other]\r\n2=c.grf'],
    () => (bytes) => readDataIni(bytes, ['a.grf', '모자.grf']),
  ),
  target(
    'patch-list',
    10,
    ['1 a.thor\r\n//2 b.thor\r\n3\tc.rgz\r\n'],
    () => (bytes) => readPatchList(bytes, ['a.thor', '모자.thor']),
  ),
  target('listfile', 8, ['units\\a.txt\r\nunits/b.txt;c.txt\n\n'], async () => {
    const { workspace } = await drop({
      'a.mpq': withoutListfile(await mpqOf({ 'units/a.txt': 'a', 'never/named': 'b' })),
    });
    return (bytes) => applyListfile(workspace, memorySource(bytes), UNWATCHED);
  }),
];
