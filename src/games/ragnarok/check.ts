import { evaluate } from '../../assets/text/lua/data/load';
import { Environment, type LuaValue } from '../../assets/text/lua/data/values';
import type { CheckRule, Problem } from '../../model/check';
import type { GameList } from '../../model/game-list';
import { items, monsters } from './lists';
import { idOf, readTable, textOf } from './lists/tables';

const ITEM_INFO = /(?:^|\/)iteminfo[^/]*\.lu[ab]$/i;
const TABLE_BY_ID = /^data\/(?:id)?num2\w+table\.txt$/i;
const HEADGEAR_IDS = /\/accessoryid\.lu[ab]$/i;

const ROLES: Record<string, string | undefined> = {
  icon: 'icon',
  collection: 'collection picture',
  dropped: 'sprite on the ground',
  worn: 'worn sprite',
  card: 'card picture',
  figure: 'sprite',
};

/** A list is read only if the mod has one of its `tables`, since that takes a while. */
const missingFilesOf =
  (list: GameList, tables: RegExp): CheckRule =>
  async (context) => {
    const own = new Set(context.paths.filter((path) => tables.test(path)));
    if (own.size === 0) return [];
    const problems: Problem[] = [];
    for (const { id, name, table, references } of await list.read(context)) {
      context.signal.throwIfAborted();
      for (const reference of own.has(table) ? references : []) {
        if (await context.resolve({ ...reference, from: '' })) continue;
        const message = `no open archive has this ${ROLES[reference.role]}`;
        problems.push({
          rule: 'missing-file',
          severity: 'error',
          subject: reference.path,
          message,
          path: table,
          field: `${id} ${name}`,
        });
      }
    }
    return problems;
  };

/** Lua keeps only the last of two entries with one key, so the earlier one is seen only while the table is built. */
class RepeatFinder extends Environment {
  readonly repeated = new Set<number>();

  override set(table: LuaValue, key: LuaValue, value: LuaValue): void {
    if (table instanceof Map && typeof key === 'number' && value instanceof Map && table.has(key))
      this.repeated.add(key);
    super.set(table, key, value);
  }
}

const usedTwice = (path: string, id: number, message: string): Problem => ({
  rule: 'repeated-id',
  severity: 'warning',
  subject: `id ${id}`,
  message,
  path,
});

const repeatedItems: CheckRule = async ({ paths, read }) => {
  const problems: Problem[] = [];
  for (const path of paths.filter((path) => ITEM_INFO.test(path))) {
    const [bytes, finder] = [await read(path), new RepeatFinder()];
    // Lua that does not parse has a finding of its own.
    if (bytes) await evaluate(bytes, finder).catch(() => {});
    for (const id of finder.repeated)
      problems.push(usedTwice(path, id, 'two items have it, and the later one hides the other'));
  }
  return problems;
};

const repeatedRows: CheckRule = async (context) => {
  const problems: Problem[] = [];
  for (const path of context.paths.filter((path) => TABLE_BY_ID.test(path) || HEADGEAR_IDS.test(path))) {
    const isOfHeadgears = HEADGEAR_IDS.test(path);
    const names = new Map<number, string>();
    for (const row of (await readTable(context, path))?.rows ?? []) {
      const [id, name] = [idOf(row(isOfHeadgears ? 'value' : 'id')), textOf(row('key'))];
      if (id === undefined) continue;
      const message = isOfHeadgears ? `both ${names.get(id)} and ${name} have it` : 'two rows of one table have it';
      if (names.has(id)) problems.push(usedTwice(path, id, message));
      names.set(id, name);
    }
  }
  return problems;
};

export const CHECK_RULES: readonly CheckRule[] = [
  missingFilesOf(items, /iteminfo[^/]*\.lu[ab]$|idnum2itemresnametable\.txt$/i),
  missingFilesOf(monsters, /\/jobname\.lu[ab]$/i),
  repeatedItems,
  repeatedRows,
];
