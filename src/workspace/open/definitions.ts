import { loose, looseArchive } from '../../archives/loose';
import { GAMES } from '../../games';
import { baseName, extensionOf, foldPath } from '../../model/paths';
import { type Input, Layer } from '../stack/layer';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';

const FOLDER = 'definitions';
/** A stack whose layer of definitions the user has closed gets it again only with the next drop of some. */
const served = new WeakSet<Stack>();

/** Whether a file describes a game's entries, as a `.dbd` does the columns of a DBC table. */
export const isDefinition = ({ path }: Input): boolean =>
  GAMES.some(({ definitionExtension }) => definitionExtension === extensionOf(path));

export function definitionsLayer(inputs: readonly Input[]): Layer {
  const files = inputs.map(({ path, source }) => ({ path: `${FOLDER}/${baseName(path)}`, source }));
  return new Layer({ path: FOLDER, source: files[0].source }, loose, looseArchive(files));
}

/**
 * Keeps dropped definitions, and gives all that have come so far to each stack that can use them, as one layer.
 * So it does not matter whether they come before the archives or after. Returns the stacks that got some.
 */
export function shareDefinitions(workspace: Workspace, dropped: readonly Input[]): Stack[] {
  for (const input of dropped) workspace.definitions.set(foldPath(baseName(input.path)), input);
  return workspace.stacks.filter((stack) => {
    const own = [...workspace.definitions.values()].filter(
      ({ path }) => extensionOf(path) === stack.game.definitionExtension,
    );
    const earlier = stack.layers.find(({ decoder, path }) => decoder === loose && path === FOLDER);
    const isDue = dropped.length > 0 || !served.has(stack);
    if (own.length === 0 || !isDue) return false;
    served.add(stack);
    if (earlier) workspace.replace(earlier, definitionsLayer(own));
    else stack.add([definitionsLayer(own)]);
    return true;
  });
}
