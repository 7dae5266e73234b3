import { baseName, extensionOf, foldPath } from '../../../model/paths';
import type { FieldType } from '../../../model/records';
import { foldKey } from '../../../model/records';
import type { KeyedKind } from '../../../workspace/importing/dbr-fields';
import { splitLines } from '../../common/probing';

/** By folded key. */
export type KnownFields = Map<string, KeyedKind>;

const TYPES = new Map<string, FieldType>([
  ['int', 'int'],
  ['real', 'float'],
  ['bool', 'bool'],
  ['string', 'string'],
  ['equation', 'string'],
]);

const SCALAR_CLASSES = new Set(['variable', 'static', 'picklist']);

/** The attributes of each `Variable` block. Groups only organise the editor. */
function variablesIn(text: string): Map<string, string>[] {
  const variables: Map<string, string>[] = [];
  let open: Map<string, string> | undefined;
  for (const line of splitLines(text).map((line) => line.trim())) {
    const [, name, value] = /^(\w+)\s*=\s*"(.*)"$/.exec(line) ?? [];
    if (name) open?.set(name, value);
    else if (line === '}') open = undefined;
    else if (/^Variable\s*\{?$/.test(line)) {
      open = new Map();
      variables.push(open);
    }
  }
  return variables;
}

export const isTemplate = ({ path }: { path: string }): boolean => extensionOf(path) === 'tpl';

/** A template's path below the templates' folder, however it is spelled. Without that folder, just its name. */
export function templateId(path: string): string {
  const folded = foldPath(path).replace('%template_dir%', '');
  return /(?:^|\/)templates\/(.+)$/.exec(folded)?.[1] ?? baseName(folded);
}

/** The fields of a template and of all that it includes, as far as `read` finds those. */
export async function templateFields(
  id: string,
  read: (id: string) => Promise<string | undefined>,
): Promise<KnownFields> {
  const fields: KnownFields = new Map();
  // A set's iterator also visits what is added meanwhile, and an include that comes round again is not added.
  const ids = new Set([id]);
  for (const next of ids) {
    for (const variable of variablesIn((await read(next)) ?? '')) {
      const [key = '', typeName = ''] = [variable.get('name'), variable.get('type')];
      if (typeName === 'include') ids.add(templateId(variable.get('defaultValue') ?? ''));
      const type = typeName.startsWith('file_') ? 'string' : TYPES.get(typeName);
      if (!type || fields.has(foldKey(key))) continue;
      const fieldClass = variable.get('class') ?? '';
      fields.set(foldKey(key), { key, type, isList: fieldClass === 'array', isScalar: SCALAR_CLASSES.has(fieldClass) });
    }
  }
  return fields;
}
