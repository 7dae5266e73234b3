import { GAMES } from '../games';
import type { Game, LooseRules } from '../model/game';
import type { Job } from '../model/job';
import { extensionOf, foldPath } from '../model/paths';
import type { RecordRules } from '../model/record-rules';
import { plural } from '../model/wording';
import { folderLayer } from '../workspace/open/loose-layers';
import { cameInFolder, mustBeArchive } from '../workspace/open/roles';
import type { Input, Layer } from '../workspace/stack/layer';
import type { Workspace } from '../workspace/workspace';

/** A folder of the files that a mod is built from, such as a Git checkout with `records/` or `data/` in it. */
export interface SourceFolder {
  name: string;
  game: Game;
  inputs: Input[];
  /** Those that the game's archive is made of, by their paths in it, and any templates. */
  files: Input[];
}

const IN_GIT = /(?:^|\/)\.git(?:\/|ignore$|attributes$)/;

function recordSources(inputs: readonly Input[], { files: rules }: RecordRules): Input[] {
  const ofKind = (extension: string): Input[] => inputs.filter(({ path }) => extensionOf(path) === extension);
  const records = ofKind(rules.extensions.record).flatMap(({ path, source }) => {
    const place = rules.recordPath(path);
    return place ? { path: place, source } : [];
  });
  return records.length > 0 ? [...records, ...ofKind(rules.extensions.template)] : [];
}

/** The folder is the game's top folder itself, or holds it. */
function fileSources(inputs: readonly Input[], rules: LooseRules, isOpen: boolean): Input[] {
  const files = inputs.flatMap(({ path, source }) => {
    const place = [path, path.slice(path.indexOf('/') + 1)].find((part) => foldPath(part).startsWith(rules.folders[0]));
    return place ? { path: place, source } : [];
  });
  return isOpen || files.some(({ path }) => rules.isTypical?.(path)) ? files : [];
}

/** The folders among `inputs` that hold a game's sources and no archive. The games that are `open` are tried first. */
export function findSourceFolders(inputs: readonly Input[], open: readonly Game[]): SourceFolder[] {
  const byName = new Map<string, Input[]>();
  for (const input of inputs.filter(cameInFolder)) {
    const [name] = input.path.split('/');
    if (!byName.get(name)?.push(input)) byName.set(name, [input]);
  }
  // Beside a game's archives, its loose folder is a part of the game.
  const hasArchives = inputs.some((input) => !cameInFolder(input) && mustBeArchive(input.path));
  return [...byName].flatMap(([name, all]) => {
    if (all.some(({ path }) => mustBeArchive(path))) return [];
    const own = all.filter(({ path }) => !IN_GIT.test(path));
    for (const game of [...open, ...GAMES]) {
      const { recordRules, looseRules } = game;
      let files = recordRules ? recordSources(own, recordRules) : [];
      if (looseRules?.isTypical && !hasArchives) files = fileSources(own, looseRules, open.includes(game));
      if (files.length > 0) return { name, game, inputs: all, files };
    }
    return [];
  });
}

/** Records are compiled into a database in memory. They take their types from the layers `below`, from their templates, or from their values. */
export async function openSourceFolder(
  workspace: Workspace,
  folder: SourceFolder,
  below: readonly Layer[],
  job: Job,
): Promise<{ layer: Layer; notes: string[] }> {
  const { name, game, inputs, files } = folder;
  const top = files[0].path.split('/')[0];
  const isTop = foldPath(name) === foldPath(top);
  const { layer, notes } = game.looseRules?.isTypical
    ? { layer: await folderLayer(isTop ? name : `${name}/${top}`, files, game.looseRules), notes: [] }
    : await (await import('./compile-sources')).compile(workspace, game, files, isTop ? 'MyMod' : name, below, job);
  layer.isSource = true;
  const leftOut = inputs.filter(({ path }) => !IN_GIT.test(path)).length - files.length;
  return {
    layer,
    notes:
      leftOut > 0 ? [...notes, `${name}: left out ${plural(leftOut, 'file')} beside the sources in ${top}/`] : notes,
  };
}
