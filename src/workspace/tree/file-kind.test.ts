import { expect, test } from 'vitest';
import { fileKindOf } from './file-kind';

test.each([
  ['a/b.BLP', 'picture'],
  ['b.act', 'animation'],
  ['b.gr2', 'scene'],
  ['b.dbr', 'record'],
  ['b.slk', 'table'],
  ['b.txt', 'text'],
  ['b.w3x', 'archive'],
  ['b', 'unknown'],
])('the name %s suggests the kind %s', (path, kind) => expect(fileKindOf(path)).toBe(kind));
