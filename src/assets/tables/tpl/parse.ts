import { baseName, foldPath } from '../../../model/paths';
import { splitLines } from '../../common/probing';

/** The attributes of each `Variable` block. Groups only organise the editor. */
export function variablesIn(text: string): Map<string, string>[] {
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

/** A template's path below the templates' folder, however it is spelled. Without that folder, just its name. */
export function templateId(path: string): string {
  const folded = foldPath(path).replace('%template_dir%', '');
  return /(?:^|\/)templates\/(.+)$/.exec(folded)?.[1] ?? baseName(folded);
}

export const templatePath = (id: string): string => `database/templates/${id}`;

/** The `templateId` of the template that a variable includes, if it is an include. */
export const includedBy = (variable: Map<string, string>): string | undefined =>
  variable.get('type') === 'include' ? templateId(variable.get('defaultValue') ?? '') : undefined;
