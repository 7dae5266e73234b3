import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { expect, test } from 'vitest';
import * as forBrowsers from '../index';
import * as forNode from '../node';

/** Each name that a module exports, with its declaration and whether a doc comment stands before that. */
function exportsOf(module: string): Map<string, { text: string; hasDoc: boolean }> {
  const path = existsSync(`${module}.ts`) ? `${module}.ts` : `${module}/index.ts`;
  const source = readFileSync(path, 'utf8');
  const found: ReturnType<typeof exportsOf> = new Map();
  for (const [, list, target] of source.matchAll(/^export (?:type )?(\*|\{[^}]*\}) from '(.*)'/gm)) {
    const names = list.match(/\w+/g);
    for (const [name, declared] of exportsOf(posix.join(posix.dirname(path), target)))
      if (!names || names.includes(name)) found.set(name, declared);
  }
  const declarations = /(\*\/\n)?^export (?:async )?(?:interface|type|class|function|const) (\w+).*(?:\n(?: .*|$))*/gm;
  for (const [text, doc, name] of source.matchAll(declarations)) found.set(name, { text, hasDoc: Boolean(doc) });
  return found;
}

test('programs can rely on these names', async () => {
  expect(Object.keys(forBrowsers).sort()).toEqual(['RummageError', 'open']);
  expect(Object.keys(forNode).sort()).toEqual(['RummageError', 'open', 'pack']);
  await expect(`${[...exportsOf('src/node').keys()].sort().join('\n')}\n`).toMatchFileSnapshot('public-names.txt');
});

test('every public name has a doc comment, and so has each member of a public interface', () => {
  const bare = [...exportsOf('src/index'), ...exportsOf('src/node')].flatMap(([name, { text, hasDoc }]) => {
    const members = /^export interface/m.test(text)
      ? text.matchAll(/(?<!\*\/)\n {2}(?:readonly )?([\w[][\w.\]]*)/g)
      : [];
    return [...(hasDoc ? [] : [name]), ...Array.from(members, ([, member]) => `${name}.${member}`)];
  });
  expect([...new Set(bare)]).toEqual([]);
});
