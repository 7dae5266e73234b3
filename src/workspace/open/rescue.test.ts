import { describe, expect, test } from 'vitest';
import { type Bytes, utf8 } from '../../bytes/arrays';
import { UNWATCHED } from '../../model/job';
import { CORPUS, corpusBytes, readExpectedList, sha256 } from '../../testing/corpus';
import { grfOf, packedRow, thorOf } from '../../testing/grf';
import { noise, prose } from '../../testing/random';
import { archiveOf, drop, newWorkspace, pathsOf, readFile } from '../../testing/workspace';
import { contentOf } from '../decode/content';
import { detailsOf } from '../decode/details';
import { storedBytesOf } from '../decode/stored-bytes';
import { BLOB_HOST } from '../host';
import type { Catalog } from '../stack/catalog';
import { verify } from '../verify/verify';
import { canScan, openScanned, openUnreadable } from './rescue';

const CONTENTS = Array.from({ length: 200 }, (_, index) => prose(300 + index, index + 1));
const ROWS = CONTENTS.map((content, index) => packedRow(`data\\${sha256(content).slice(0, 20)}-${index}.txt`, content));

const sumsOf = async (catalog: Catalog) =>
  (await Promise.all(Array.from(catalog.files, (file) => readFile(catalog, file)))).map(sha256).sort();

describe.each([
  ['a.grf', grfOf(ROWS), 46],
  ['a.thor', thorOf(ROWS), 40],
])('%s', (name, whole, headerSize) => {
  test('with a cut table lists the rows that survive, fails Verify, and a scan finds the rest', async () => {
    const { workspace, stack, catalog } = await drop({ [name]: whole.slice(0, -1500) });
    const listed = pathsOf(catalog);
    expect(listed.length).toBeGreaterThan(50);
    expect(listed.length).toBeLessThan(200);
    expect(listed).toEqual(ROWS.slice(0, listed.length).map((row) => row.name.replace('\\', '/')));
    expect((await verify(stack, workspace.pool, UNWATCHED)).findings).toMatchObject([
      { severity: 'error', layer: stack.layers[0].id, message: expect.stringContaining(`after ${listed.length}`) },
    ]);

    const scanned = await openScanned(workspace, stack.layers[0].id, UNWATCHED);
    expect(await sumsOf(scanned.catalog)).toEqual(CONTENTS.map(sha256).sort());
    expect(pathsOf(scanned.catalog).slice(0, listed.length)).toEqual(listed);
    expect(canScan(scanned.layers[0])).toBe(false);
  });

  test('without its header shows why, and a scan finds every file', async () => {
    const workspace = newWorkspace();
    const input = { path: name, source: new Blob([whole.slice().fill(0, 0, headerSize)]) };
    const [layer] = (await openUnreadable(workspace, input, UNWATCHED)).layers;
    expect([layer.archive.loss, canScan(layer)]).toEqual([expect.stringContaining('not a recognised archive'), true]);
    const scanned = await openScanned(workspace, layer.id, UNWATCHED);
    expect(await sumsOf(scanned.catalog)).toEqual(expect.arrayContaining(CONTENTS.map(sha256)));
    expect(workspace.stacks).toEqual([scanned]);
  });
});

test('an empty archive in a game folder is an error in Verify', async () => {
  const { workspace, stack } = await drop({ 'game/a.grf': grfOf(ROWS), 'game/b.grf': '' });
  expect((await verify(stack, workspace.pool, UNWATCHED)).findings).toMatchObject([
    { severity: 'error', origin: 'game/b.grf', message: expect.stringContaining('empty') },
  ]);
});

test('a scan that finds nothing says so', async () => {
  const workspace = newWorkspace();
  const input = { path: 'a.grf', source: new Blob([noise(100_000)]) };
  const [layer] = (await openUnreadable(workspace, input, UNWATCHED)).layers;
  await expect(openScanned(workspace, layer.id, UNWATCHED)).rejects.toThrow('A scan found no intact file');
});

test.each(['grf-200', 'arc-grim-dawn', 'mpq-v1'])('a damaged entry of %s offers its start', async (writer) => {
  const content = prose(900_000);
  const bytes = await archiveOf(writer, { 'a.txt': content });
  const intact = (await drop({ a: bytes })).catalog;
  const { offset, length } = intact.item(intact.find('a.txt') as number).plan;
  bytes.fill(0xff, offset + length * 0.8, offset + length * 0.8 + 300);

  const { catalog } = await drop({ a: bytes });
  const file = catalog.find('a.txt') as number;
  expect(await detailsOf(catalog, file, BLOB_HOST)).toMatchObject({
    incomplete: expect.any(String),
    stored: { offset, length },
  });
  const { source } = await contentOf(catalog, file, BLOB_HOST);
  expect(sha256(await source.read(0, 500_000))).toBe(sha256(content.subarray(0, 500_000)));
});

test('an entry that cannot be decoded at all still has its stored bytes', async () => {
  const stream: Bytes = utf8('no zlib stream');
  const { catalog } = await drop({ 'a.grf': grfOf([{ ...packedRow('a', prose(99)), stored: stream }]) });
  expect((await detailsOf(catalog, 0, BLOB_HOST)).failure).toBeDefined();
  expect(await storedBytesOf(catalog, 0, BLOB_HOST).source.read(0, 99)).toEqual(stream);
});

test.runIf(CORPUS)(
  'a real GRF that lost its last bytes lists the surviving rows, and a scan adds no wrong file',
  async () => {
    const whole = corpusBytes('grf/v200-sprites.gpf');
    const { workspace, stack, catalog } = await drop({ 'a.gpf': whole.slice(0, -2342) });
    const expected = readExpectedList('grf/v200-sprites.gpf.expected.tsv').map(({ hash }) => hash);
    expect(catalog.files.length).toBe(267);
    const scanned = await openScanned(workspace, stack.layers[0].id, UNWATCHED);
    expect(await sumsOf(scanned.catalog)).toEqual(expected.sort());
  },
);
