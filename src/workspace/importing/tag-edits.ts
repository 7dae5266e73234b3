import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { baseName, foldPath, withoutExtension } from '../../model/paths';
import { contextOfFile, readAsset } from '../decode/decode';
import type { Draft } from '../edits/draft';
import { tagsOf } from '../links/tags';
import { targetModOf } from '../stack/mods';
import type { Stack } from '../stack/stack';
import type { Workspace } from '../workspace';
import { rulesFor } from './field-types';

/** A new tag file has a byte-order mark, so that it can hold any text. It is UTF-16 where the game's own files are. */
const emptyLike = (model: Bytes | undefined): Bytes =>
  model && getBOMEncoding(model) === 'utf-16le' ? model.slice(0, 2) : utf8('\uFEFF');

/**
 * Gives a tag a text in the chosen language. A new tag, and with a mod any tag of the game's, goes into the mod's own
 * tag file, so that the mod does not get a copy of a whole file of the game.
 */
export async function setTagText(
  draft: Draft,
  workspace: Workspace,
  stack: Stack,
  tag: string,
  markup: string,
): Promise<void> {
  const { catalog } = draft;
  const { host } = workspace;
  const rules = rulesFor(workspace, catalog);
  const tags = tagsOf(stack, rules);
  await tags.load(workspace.pool);
  if (tags.markupOf(tag) === markup) return;
  const mod = targetModOf(stack);
  const isOwn = (file: number): boolean => !mod || mod.layers.includes(catalog.layerOf(file));
  // Any archive of text files is read for tags, but the game looks only in those that are named for it.
  const named = tags.files().filter((file) => /text/i.test(catalog.layerOf(file).name));
  const candidates = named.length > 0 ? named : tags.files();
  const [model] = candidates;
  const own = candidates.filter(isOwn);
  const archive = baseName(model === undefined ? rules.textArchive : catalog.layerOf(model).name);
  const path = `${foldPath(withoutExtension(archive))}/${rules.files.ownTagFile}`;
  const file =
    tags.files(tag).find(isOwn) ??
    own.find((other) => foldPath(baseName(catalog.path(other))) === rules.files.ownTagFile) ??
    own.at(0) ??
    catalog.find(path);
  const withTag = (bytes: Bytes, like: number): Promise<Bytes> =>
    rules.files.withTag(bytes, contextOfFile(catalog, like, host), tag, markup);
  if (file !== undefined) return draft.replace(file, await withTag(await readAsset(catalog, file, host), file));
  const empty = emptyLike(model === undefined ? undefined : await readAsset(catalog, model, host));
  await draft.put(path, await withTag(empty, model ?? catalog.files[0]));
}

/** A tag for a field that has none. Records in different folders can have one name, so it may need a number. */
export async function unusedTag(workspace: Workspace, stack: Stack, path: string, key: string): Promise<string> {
  const rules = rulesFor(workspace, stack.catalog);
  const tags = tagsOf(stack, rules);
  await tags.load(workspace.pool);
  const stem = rules.files.newTag(path, key);
  let tag = stem;
  for (let number = 2; tags.markupOf(tag) !== undefined; number++) tag = `${stem}${number}`;
  return tag;
}
