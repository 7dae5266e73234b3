import type { Bytes } from '../../bytes/arrays';
import { concerning, invalid } from '../../bytes/errors';
import type { Archive } from '../../model/archive';
import { valuesText } from '../../model/field-text';
import { inNaturalOrder } from '../../model/natural-order';
import { extensionOf, foldPath, withoutExtension } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import { type Field, foldKey } from '../../model/records';
import { type Template, valueFault } from '../../model/templates';
import { readAsset } from '../decode/decode';
import { Recent } from '../recent';
import type { Catalog } from '../stack/catalog';
import type { Stack } from '../stack/stack';
import { filterFiles, globFiles } from '../tree/filter';
import type { Workspace } from '../workspace';
import type { FieldChanges } from './field-changes';
import { rulesFor } from './field-types';

const KEPT_TEMPLATES = 100;
const MAX_COMPLETIONS = 12;

/** Templates outlast the catalog, which every edit replaces, for as long as the archives of files stay the same. */
const kept = new WeakMap<Stack, { archives: Archive[]; templates: Recent<Template> }>();

/** The template that a record names, with its includes. It is empty if it is not open. */
export function templateNamed(workspace: Workspace, stack: Stack, name: string): Promise<Template> {
  const { catalog } = stack;
  const rules = rulesFor(workspace, catalog);
  const archives = catalog.layers.flatMap(({ archive }) => (archive.records ? [] : archive));
  let cache = kept.get(stack);
  if (cache?.archives.length !== archives.length || cache.archives.some((archive, at) => archive !== archives[at])) {
    cache = { archives, templates: new Recent(KEPT_TEMPLATES) };
    kept.set(stack, cache);
  }
  const read = async (id: string): Promise<Bytes | undefined> => {
    const link = rules.parseLink(rules.files.templatePath(id));
    const file = link && rules.findTarget(catalog, link);
    // A damaged template gives no guidance, as an absent one does. Verify reports it.
    return file === undefined ? undefined : readAsset(catalog, file, workspace.host).catch(() => undefined);
  };
  const id = rules.files.templateId(name);
  return cache.templates.get(id, () => rules.files.templateFields(id, read));
}

/** The ids of the open templates. */
export async function templateIds(catalog: Catalog, { files }: RecordRules): Promise<string[]> {
  const found = await globFiles(catalog, `**/*.${files.extensions.template}`);
  // An archive that was opened by itself has its templates at the top.
  const ids = catalog
    .paths(found)
    .map((path) => files.templateId(/(?:^|\/)templates\//i.test(path) ? path : files.templatePath(path)));
  return inNaturalOrder(
    [...new Set(ids)].filter((id) => !files.isLeftover(id)),
    (id) => id,
  );
}

/** The fields of a new record: the name of its template, and the template's fixed values and defaults. */
export async function fieldsFromTemplate(workspace: Workspace, stack: Stack, id: string): Promise<Field[]> {
  const { files, spell } = rulesFor(workspace, stack.catalog);
  const template = await templateNamed(workspace, stack, files.templatePath(foldPath(id)));
  if (template.size === 0) throw invalid(`no open archive has the template "${id}"`);
  const defaults = [...template.values()].flatMap((field) => {
    if (field.defaultText === undefined || field.key === files.templateKey) return [];
    try {
      return files.readField(field.key, field, field.defaultText);
    } catch {
      // A few real defaults are not of their field's type. Those fields stay unset.
      return [];
    }
  });
  const name: Field = { key: files.templateKey, type: 'string', values: [spell(files.templatePath(foldPath(id)))] };
  return files.withAdded([name], defaults);
}

/** Refuses a value that a picklist does not offer. What the field held before may stay. */
export function checkChoice(template: Template, after: Field, before?: Field): void {
  const field = template.get(foldKey(after.key));
  if (!field?.choices || (before && valuesText(before) === valuesText(after))) return;
  const fault = after.values.map((value) => valueFault(field, value)).find(Boolean);
  if (fault) throw invalid(`${after.key}: ${fault}`);
}

/** `checkChoice` for all the changes to the records of a stack. */
export async function checkChoices(workspace: Workspace, stack: Stack, changes: FieldChanges): Promise<void> {
  const read = changes.editor.reader([rulesFor(workspace, stack.catalog).files.templateKey]);
  const templates = new Map<string, Template>();
  for (const [row, updates] of changes.byRow) {
    const name = `${read(row)[0]?.values[0] ?? ''}`;
    const template = templates.get(name) ?? (await templateNamed(workspace, stack, name));
    templates.set(name, template);
    try {
      for (const { before, after } of updates) if (after) checkChoice(template, after, before);
    } catch (error) {
      throw concerning(changes.nameOf(row), error);
    }
  }
}

/** A record names a resource by its archive too, which the tree leaves out for an archive that was opened by itself. */
function linkTo(catalog: Catalog, rules: RecordRules, file: number): string {
  const [path, { name, mount }] = [catalog.path(file), catalog.layerOf(file)];
  const whole = `${withoutExtension(name)}/${path}`;
  return !mount && rules.parseLink(whole)?.resource?.archive === foldPath(name) ? whole : path;
}

/** Some paths that contain what was typed and have one of the extensions, as a record would spell them. */
export async function completePath(
  catalog: Catalog,
  rules: RecordRules,
  typed: string,
  extensions: readonly string[],
): Promise<string[]> {
  const paths: string[] = [];
  for (const file of await filterFiles(catalog, foldPath(typed))) {
    const path = catalog.path(file);
    if (
      extensions.includes(extensionOf(path)) &&
      paths.push(rules.spell(linkTo(catalog, rules, file))) === MAX_COMPLETIONS
    )
      break;
  }
  return paths;
}
