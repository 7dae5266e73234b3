import { expect, test } from 'vitest';
import { sampleModel } from '../../../../samples/granny/model';
import {
  array,
  floats,
  integer,
  numberArray,
  reference,
  references,
  writeGr2,
} from '../../../../samples/granny/writer';
import { viewOf } from '../../../bytes/arrays';
import { jsonOf, PLAIN, sceneOf, structureOf } from '../../../testing/models';

const SECTION_TABLE = 104;

function withWord(file: Uint8Array<ArrayBuffer>, offset: number, value: number) {
  viewOf(file).setUint32(offset, value, true);
  return file;
}

test('JSON holds the whole tree, and what is shared only once', async () => {
  const shared = { Name: 'shared', Odd: floats(0.1, Number.NaN) };
  const root = {
    'a/b': references([shared]),
    Again: reference(shared),
    None: array([]),
    Bytes: numberArray('u8', [1, 2]),
  };
  const { header, sections, data } = await jsonOf(root);
  expect([header.Version, sections[0].Codec]).toEqual([7, 'stored']);
  expect(data).toEqual({
    'a/b': [{ Name: 'shared', Odd: [0.1, 'NaN'] }],
    Again: { $ref: '#/data/a~1b/0' },
    None: [],
    Bytes: [1, 2],
  });
});

test('a bad pointer spoils only its own node', async () => {
  const file = writeGr2({ Broken: reference({ Name: 'lost' }), Sound: integer(5) }, PLAIN);
  const secondRelocation = viewOf(file).getUint32(SECTION_TABLE + 28, true) + 12;
  expect((await jsonOf(withWord(file, secondRelocation + 4, 9))).data).toEqual({
    Broken: { $error: 'a pointer leads to section 9, but there are 1' },
    Sound: 5,
  });
});

test('BitKnit is named, and the sections are still listed', async () => {
  const file = withWord(sampleModel(), SECTION_TABLE, 4);
  const message = 'section 0: it is packed with BitKnit 2, which is not supported; Oodle0 and Oodle1 are';
  const { shape } = await structureOf(file);
  expect([shape.parts[0].details.Codec, shape.root]).toMatchObject(['BitKnit 2', { kind: 'failure', message }]);
  await expect(sceneOf(file)).rejects.toMatchObject({ kind: 'unsupported', message });
});

test('a wrong CRC is a warning', async () => {
  expect((await sceneOf(withWord(sampleModel(), 40, 1))).warnings).toEqual([
    expect.stringContaining('records 0x00000001'),
  ]);
});

test.each([
  ['version', 32, 5, 'unsupported'],
  ['section count', 48, 1e9, 'damaged'],
  ['section size', SECTION_TABLE + 12, 1e8, 'too-large'],
])('a wrong %s is refused', async (_, offset, value, kind) => {
  await expect(structureOf(withWord(sampleModel(), offset, value))).rejects.toMatchObject({ kind });
});
