import { type Bytes, hasSignature } from '../../../../bytes/arrays';
import { toFailure } from '../../../../bytes/errors';
import type { AssetContext } from '../../../../model/asset';
import { folderOf } from '../../../../model/paths';
import { readChunk } from '../chunk';
import { evaluateChunk } from './evaluate-chunk';
import { Environment } from './values';

/** The files in which Ragnarok's client defines the ids that other files use, below its `lua files` folder. */
const ID_FILES = new Map([
  ['ACCESSORY_IDs', 'datainfo/accessoryid'],
  ['ACTOR_STATE', 'skilleffectinfo/actorstate'],
  ['EFID', 'skilleffectinfo/effectid'],
  ['EFST_IDs', 'stateicon/efstids'],
  ['EnumVAR', 'datainfo/enumvar'],
  ['JOBID', 'skillinfoz/jobinheritlist'],
  ['jobtbl', 'datainfo/npcidentity'],
  ['JTtbl', 'datainfo/jobidentity'],
  ['pcJobTbl', 'admin/pcidentity'],
  ['SKID', 'skillinfoz/skillid'],
  ['SPRITE_ROBE_IDs', 'datainfo/spriterobeid'],
]);

/** Adds the globals of a compiled or a source file to `environment`, without running any of its functions. */
export async function evaluate(bytes: Bytes, environment = new Environment()): Promise<Environment> {
  environment.startFile();
  if (hasSignature(bytes, '\x1bLua')) evaluateChunk(readChunk(bytes), environment);
  else {
    const [{ parseEitherVersion }, { evaluateSource }] = await Promise.all([
      import('../parse'),
      import('./evaluate-source'),
    ]);
    evaluateSource(parseEitherVersion(bytes), environment);
  }
  return environment;
}

export interface LuaData {
  environment: Environment;
  warnings: string[];
}

/** The globals of the file at `path`, with the ids that it takes from other files of the stack. */
export async function loadData(bytes: Bytes, path: string, { read }: Pick<AssetContext, 'read'>): Promise<LuaData> {
  let environment = await evaluate(bytes);
  const warnings: string[] = [];
  const ids = new Environment();
  for (const global of environment.missing) {
    const file = ID_FILES.get(global);
    if (!file || environment.assigned.has(global)) continue;
    const name = file.slice(file.indexOf('/') + 1);
    const root = /^.*lua files\//i.exec(path)?.[0];
    let found: Bytes | undefined;
    for (const stem of [folderOf(path) + name, ...(root ? [root + file] : [])])
      found ??= (await read(`${stem}.lub`)) ?? (await read(`${stem}.lua`));
    try {
      if (found) await evaluate(found, ids);
      else warnings.push(`${name}.lub was not found, so the ids of ${global} are shown as names`);
    } catch (error) {
      warnings.push(`the ids of ${global} are shown as names, because of ${name}.lub: ${toFailure(error).message}`);
    }
  }
  if (ids.globals.size > 0) environment = await evaluate(bytes, ids);
  if (environment.hasSkippedCode)
    warnings.push('it has loops, conditions or calls, which are not run, so the game may see other values');
  return { environment, warnings };
}
