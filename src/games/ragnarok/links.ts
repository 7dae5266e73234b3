import { decodeText, loadEncoder } from '../../codecs/text';
import type { Reference } from '../../model/asset';
import type { LinkRules, ReadTable } from '../../model/game';
import { foldPath, SPELLINGS } from '../../model/paths';

/** The folder that the client puts in front of a name, by the name's role. */
const FOLDERS: Readonly<Record<string, string | undefined>> = {
  map: 'data/',
  script: 'data/luafiles514/lua files/',
  model: 'data/model/',
  texture: 'data/texture/',
  minimap: 'data/texture/',
  sound: 'data/wav/',
};

/** Pairs of a name and the name that is loaded in its place. The client consults it for the files of a map only. */
const ALIAS_TABLE = 'data/resnametable.txt';
const ALIASED_ROLES = ['map', 'minimap'];

const NUMBERED_MODEL = /^(.*3dmob)\/[^/]*_(\d+)\.gr2$/i;
const MODEL_ACTIONS = ['attack', 'damage', 'dead', 'move'];

export const linkRules: LinkRules = {
  pathRule(readTable) {
    let aliases: Promise<Map<string, string>> | undefined;
    return async (reference, from) => {
      const { role, namesake } = reference;
      const name = reference.path.replaceAll('\\', '/');
      if (role === 'sprite') return [name, ...garmentSpriteOf(from)];
      if (role === 'aliases') return [ALIAS_TABLE];
      if (role === 'alias') {
        const table = await (aliases ??= readAliases(readTable));
        const alias = foldPath(name).replace(/^data\//, '');
        // Players know a map by its name alone.
        const real = table.get(alias) ?? table.get(`${alias}.rsw`);
        return real ? [`data/${real}`] : [];
      }
      const folder = FOLDERS[role];
      if (namesake) return [];
      if (!folder) {
        const whole = [name, ...(reference.fallbacks ?? [])].filter((path) => path.startsWith('data/'));
        return (await Promise.all(whole.map(inBothSpellings))).flat();
      }
      const alias = ALIASED_ROLES.includes(role) && (await (aliases ??= readAliases(readTable))).get(foldPath(name));
      const paths = (alias ? [alias, name] : [name]).map((named) => folder + named);
      const spelled = (await Promise.all(paths.map(inBothSpellings))).flat();
      // An extracted data folder may lie anywhere on a disk.
      const [, top] = /^(.*\/)data\//i.exec(from) ?? [];
      return top ? [...spelled, ...spelled.map((path) => top + path)] : spelled;
    };
  },

  /** `3dmob/kguardian90_7.gr2` is moved by `3dmob_bone/7_attack.gr2`. Few models have all four actions. */
  impliedBy(path): Reference[] {
    const [, folder, number] = NUMBERED_MODEL.exec(path) ?? [];
    if (!number) return [];
    return MODEL_ACTIONS.map((action) => ({
      path: `${folder}_bone/${number}_${action}.gr2`,
      role: 'animation',
      optional: true,
    }));
  },
};

/** A garment has an ACT for each job, in NAME/SEX/, and one sprite for them all: NAME/NAME.spr. */
const garmentSpriteOf = (act: string): string[] =>
  act.split('/').length > 2 ? [act.replace(/([^/]+)\/[^/]+\/[^/]+$/, '$1/$1.spr')] : [];

async function readAliases(readTable: ReadTable): Promise<Map<string, string>> {
  const rows = await readTable(ALIAS_TABLE);
  return new Map(rows.map(([name, real = '']) => [foldPath(name), real.replaceAll('\\', '/')]));
}

/** Files name each other in Korean, while an archive's names may be shown in the Western spelling. */
async function inBothSpellings(path: string): Promise<string[]> {
  const bytes = /\P{ASCII}/u.test(path) && (await loadEncoder(SPELLINGS.korean))(path);
  return bytes ? [path, decodeText(bytes, SPELLINGS.western)] : [path];
}
