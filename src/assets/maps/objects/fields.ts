import type { AssetContext } from '../../../model/asset';
import { extensionOf } from '../../../model/paths';
import { splitLines } from '../../common/probing';
import { cellsOf, orWarning } from '../common/other-files';
import FIELD_NAMES from './field-names.json';

/** What is known about a field beside its id. */
export interface FieldFacts {
  name?: string;
  /** Set for a field that holds paths. */
  role?: string;
}

const PATH_FIELDS = {
  model: 'umdl ua1m ua2m ifil bfil bgpm dfil uspa utaa acat atat asat aeat aaea amat ftat fsat feat fmat',
  icon: 'uico ussi ucua iico aart arar auar fart gar1',
  texture: 'btxf upat bptx bptd dptx',
};
const ROLES = new Map(Object.entries(PATH_FIELDS).flatMap(([role, ids]) => ids.split(' ').map((id) => [id, role])));
const NAMES = new Map(Object.entries(FIELD_NAMES));
const RANKS = new Map(Array.from(NAMES.keys(), (field, rank) => [field, rank]));

/** The game's own lists of fields, by the extension of the object data. */
const FIELD_LISTS: Record<string, string | undefined> = {
  w3u: 'Units/UnitMetaData.slk',
  w3t: 'Units/UnitMetaData.slk',
  w3b: 'Units/DestructableMetaData.slk',
  w3h: 'Units/AbilityBuffMetaData.slk',
  w3a: 'Units/AbilityMetaData.slk',
  w3q: 'Units/UpgradeMetaData.slk',
  w3d: 'Doodads/DoodadMetaData.slk',
};
const EDITOR_LABELS = 'UI/WorldEditStrings.txt';
const ROLES_BY_TYPE = new Map(Object.entries({ model: 'model', modelList: 'model', icon: 'icon' }));

export const roleOf = (field: string): string | undefined => ROLES.get(field);

/** Names come first, then the well-known fields in the order of their list. */
export const rankOf = (field: string): number => (NAMES.get(field) === 'name' ? -1 : (RANKS.get(field) ?? RANKS.size));

/** A label as one word, which a query can name without quotes. */
const asKey = (label: string): string =>
  (label.match(/[\p{L}\p{N}]+/gu) ?? [])
    .map((word, index) => (index === 0 ? word[0].toLowerCase() : word[0].toUpperCase()) + word.slice(1))
    .join('');

/**
 * Our own names come first, so that a saved query works whatever is open. The game's list of fields, if the stack has
 * it, names the others.
 */
export async function loadFields(context: AssetContext, warnings: string[]): Promise<(field: string) => FieldFacts> {
  const path = FIELD_LISTS[extensionOf(context.path)];
  const list =
    path === undefined ? undefined : (await orWarning(context.load(path, 'table'), context, warnings))?.shape;
  const text = list && (await orWarning(context.load(EDITOR_LABELS, 'text'), context, warnings))?.shape.text;
  const labels = new Map(splitLines(text ?? '').map((line) => line.split(/=(.*)/, 2) as [string, string]));
  const [ids, keys, shortNames, types] = ['ID', 'displayName', 'field', 'type'].map((name) => cellsOf(list, name));
  const rows = new Map(ids.map((id, row) => [id, row]));
  return (field) => {
    const row = rows.get(field) ?? -1;
    const label = labels.get(keys[row]);
    // A label may be the key of another.
    const listed = asKey((label && (labels.get(label) ?? label)) ?? shortNames[row] ?? '');
    return { name: NAMES.get(field) ?? (listed || undefined), role: roleOf(field) ?? ROLES_BY_TYPE.get(types[row]) };
  };
}
