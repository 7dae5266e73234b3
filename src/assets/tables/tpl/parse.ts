import { baseName, foldPath } from '../../../model/paths';
import { splitLines } from '../../common/probing';

/** Real groups nest four deep. */
const MAX_DEPTH = 16;

export const joinGroups = (names: readonly (string | undefined)[]): string => names.filter(Boolean).join(' › ');

/** The attributes of each `Variable` block. `group` is added, with the names of the groups around it but the outermost. */
export function variablesIn(text: string): Map<string, string>[] {
  const variables: Map<string, string>[] = [];
  const groups: Map<string, string>[] = [];
  let variable: Map<string, string> | undefined;
  for (const line of splitLines(text).map((line) => line.trim())) {
    const [, name, value] = /^(\w+)\s*=\s*"(.*)"$/.exec(line) ?? [];
    if (name) (variable ?? groups.at(-1))?.set(name, value);
    else if (line === '}') {
      if (!variable) groups.pop();
      variable = undefined;
    } else if (/^Group\s*\{?$/.test(line)) groups.push(new Map());
    else if (/^Variable\s*\{?$/.test(line)) {
      const names = groups.slice(1, MAX_DEPTH).map((group) => group.get('name')?.trim());
      variable = new Map([['group', joinGroups(names)]]);
      variables.push(variable);
    }
  }
  return variables;
}

/** A template's path below the templates' folder, however it is spelled. Without that folder, just its name. */
export function templateId(path: string): string {
  const folded = foldPath(path).replace('%template_dir%', '');
  return /(?:^|\/)templates\/(.+)$/.exec(folded)?.[1] ?? baseName(folded);
}

export const templatePath = (id: string): string => `database/templates/${id}`;

/** The `templateId` of the template that a variable includes, if it is an include. */
export const includedBy = (variable: Map<string, string>): string | undefined =>
  variable.get('type') === 'include' ? templateId(variable.get('defaultValue') ?? '') : undefined;
