import { expect, test } from 'vitest';
import { utf8 } from '../../bytes/arrays';
import { packByteStrings } from '../../bytes/byte-strings';
import { PathList } from './path-list';

const pack = (names: string[]) => packByteStrings(names.length, (entry) => utf8(names[entry]));

test('a list that takes over from another answers as a new one does, and the other stays right', () => {
  const own = Array.from({ length: 9000 }, (_, entry) => `Dir\\F${entry}`);
  const versions = [
    own,
    [...own, 'new', 'dir/f7'],
    [...own, 'NEX', 'dir/f7'],
    [...own.with(8999, 'new'), 'new'],
    own.with(0, 'Dir\\G0'),
    own.slice(0, 8192),
  ];
  const answersOf = (list: PathList, { length }: string[]) => {
    const marks = new Uint8Array(length);
    list.markContaining('ne', marks);
    return {
      found: ['new', 'nex', 'dir/f0', 'dir/g0', 'dir/f7', 'dir/f8999'].map((path) => [...list.entriesAt(path)]),
      ends: [0, length - 2, length - 1].map((entry) => [list.foldedAt(entry), list.nameKeyAt(entry)]),
      marks: marks.join(''),
    };
  };
  const expected = versions.map((names) => answersOf(new PathList(pack(names), 'utf-8'), names));
  const lists: PathList[] = [];
  for (const [number, names] of versions.entries()) {
    lists.push(lists.at(-1)?.changedTo(pack(names)) ?? new PathList(pack(names), 'utf-8'));
    expect(answersOf(lists[number], names)).toEqual(expected[number]);
  }
  expect(expected[1].found).toEqual([[9000], [], [0], [], [7, 9001], [8999]]);
  expect(lists.map((list, number) => answersOf(list, versions[number]))).toEqual(expected);
});
