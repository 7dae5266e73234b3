import { LOOSE_GAME } from '../archives/loose';
import type { FoundArchive, Game } from '../model/game';
import { blizzardGames } from './blizzard';
import { grimDawn, titanQuest } from './crate';
import { ragnarok } from './ragnarok';

/** Files that belong to no game, in the order they came. */
const looseFiles: Game = {
  id: LOOSE_GAME,
  label: 'Loose files',
  arrange: (archives) => ({ layers: archives.map((found) => ({ found, enabled: true })), warnings: [] }),
};

export const GAMES: readonly Game[] = [grimDawn, titanQuest, ragnarok, ...blizzardGames, looseFiles];

/** The most specific game that an archive can be told to belong to. */
export function gameOf(found: FoundArchive): Game {
  const { game: id } = found.archive;
  return (
    GAMES.find((game) => game.family === id && game.claims?.(found)) ??
    GAMES.find((game) => game.id === id) ??
    looseFiles
  );
}

/** The game that both may be, if any: a family's name gives way to one of its members. */
export function commonGame(a: Game, b: Game): Game | undefined {
  if (a === b || a.family === b.id) return a;
  return b.family === a.id ? b : undefined;
}
