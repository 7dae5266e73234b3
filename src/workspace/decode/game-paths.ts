import { GAMES } from '../../games';
import type { AssetContext } from '../../model/asset';
import type { LinkRules, PathRule } from '../../model/game';
import type { Lookups } from './lookups';

export const linkRulesOf = (game: string | undefined): LinkRules | undefined =>
  GAMES.find(({ id }) => id === game)?.linkRules;

/** The rule of the stack's game or, where that has none, of the game that a reference names. */
export function gamePathRule(lookups: Lookups, load: AssetContext['load']): PathRule {
  const made = new Map<LinkRules, PathRule>();
  let game: Promise<string | undefined> | undefined;

  async function readTable(path: string): Promise<string[][]> {
    const table = (await load(path, 'table'))?.shape;
    if (!table) return [];
    return Array.from({ length: table.rowCount }, (_, row) => table.columns.map(({ cells }) => `${cells[row] ?? ''}`));
  }

  return async (reference, from) => {
    const rules = linkRulesOf(await (game ??= lookups.game())) ?? linkRulesOf(reference.game);
    if (!rules) return [];
    const rule = made.get(rules) ?? rules.pathRule(readTable);
    made.set(rules, rule);
    return rule(reference, from);
  };
}
