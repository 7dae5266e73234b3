import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { formatNamedBy } from '../../archives';
import { baseName, extensionOf, folderOf, foldPath } from '../../model/paths';
import { openWith } from '../../testing/archives';
import { decodeAs, formatOf, rowsOfTable } from '../../testing/assets';
import { CORPUS, corpusBytes, corpusPath, sha256 } from '../../testing/corpus';
import { objectsFile } from '../../testing/map-files';
import { objectIdOf, readObjects, valuesOf, writeObjects } from './objects/file';
import { readInfo } from './w3i/read';

const EXPECTED = (CORPUS ? readFileSync(corpusPath('mpq/loose/maps.expected.tsv'), 'utf8').trim().split('\n') : [])
  .slice(1)
  .map((line) => line.split('\t'));

const archives = new Map();

/** A loose file or an archive's entry, with the files beside it. */
async function open(name: string) {
  const [archive, path] = name.split('!');
  if (!path) {
    const folder = `mpq/loose/${folderOf(name)}`;
    const files = readdirSync(corpusPath(folder)).map((file) => [file, async () => corpusBytes(folder + file)]);
    return { bytes: corpusBytes(`mpq/loose/${name}`), path: baseName(name), siblings: Object.fromEntries(files) };
  }
  const { paths, read } = await archives.getOrInsertComputed(archive, () =>
    openWith(formatNamedBy(archive), corpusBytes(`mpq/${archive}`), archive),
  );
  const siblings = Object.fromEntries(paths().map((file, entry) => [foldPath(file), () => read(entry)]));
  return { bytes: await siblings[foldPath(path)](), path, siblings };
}

// oxlint-disable-next-line no-control-regex
const plain = (text: string) => text.replace(/\|c\w{8}|\|r|[\0-\x1f]/g, '').trim() || undefined;
const asShown = (value: unknown) => (typeof value === 'string' ? value.replaceAll('\r\n', '\n') : value);
const TILESETS = ['Badlands', 'Space Platform', 'Installation', 'Ashworld', 'Jungle', 'Desert', 'Ice', 'Twilight'];

const CHECKS = {
  async imp({ rows }, { files, first }) {
    const all = await rows();
    expect([all.length, all[0]]).toEqual([files, [first[1]]]);
  },
  async wts({ rows }, { strings, lowest }) {
    const all = (await rows()).sort(([a], [b]) => a - b);
    expect([all.length, all[0].slice(0, 2)]).toEqual([strings, lowest.map(asShown)]);
  },
  async w3i({ rows, bytes }, { version, name, author, playable, tileset, players, forces }) {
    const map = Object.fromEntries(await rows('map'));
    expect([map.Name, map.Author, map['Playable size']]).toEqual([plain(name), plain(author), playable.join(' × ')]);
    expect([(await rows('players')).length, (await rows('forces')).length]).toEqual([players, forces]);
    expect(readInfo(bytes)).toMatchObject({ version, tileset });
  },
  async w3e({ bytes }, { points, grounds, heights, ground_sha256 }) {
    const { frames, readouts } = (await decodeAs('picture', bytes)).shape;
    const sorted = Float32Array.from(readouts[1].values).sort();
    expect([frames[0][0].width, frames[0][0].height, sorted[0], sorted.at(-1)]).toEqual([...points, ...heights]);
    expect([readouts[0].names.length, sha256(Uint8Array.from(readouts[0].values))]).toEqual([grounds, ground_sha256]);
  },
  async chk({ rows }, { name, size, tileset, humans, computers, units, triggers, first_unit: first }) {
    const map = Object.fromEntries(await rows('map'));
    expect([map.Name, map.Size, map.Tileset, map.Triggers]).toEqual([
      plain(name),
      size.join(' × '),
      TILESETS[tileset],
      triggers,
    ]);
    const controllers = Object.groupBy(await rows('players'), ([, controller]) => controller);
    expect([controllers.human?.length ?? 0, controllers.computer?.length ?? 0]).toEqual([humans, computers]);
    const placed = await rows('units');
    expect(placed.length).toBe(units);
    if (first) expect(placed[0].slice(0, 5).toSpliced(1, 1)).toEqual([first.type, first.owner + 1, first.x, first.y]);
    await rows('strings');
  },
  async objects({ bytes, path, siblings }, { version, changed, custom, values, sample }) {
    const file = readObjects(bytes, path);
    const newCount = file.objects.filter(({ isNew }) => isNew).length;
    expect([file.version, file.objects.length - newCount, newCount]).toEqual([version, changed, custom]);
    expect(file.objects.flatMap(valuesOf).length).toBe(values);
    expect(sha256(writeObjects(readObjects(bytes, 'nameless')))).toBe(sha256(bytes));
    const { columns } = (await decodeAs('table', bytes, { path, siblings })).shape;
    const row = file.objects.findIndex((object) => objectIdOf(object) === sample.id);
    const name = [sample.field.endsWith('nam') ? 'name' : sample.field, sample.level].filter(Boolean).join('_');
    const column = columns.find((column) => `_${column.name}`.endsWith(`_${name}`));
    expect([columns[1].cells[row], column.cells[row]]).toEqual([sample.base, asShown(sample.value)]);
  },
};

test.skipIf(!CORPUS).each(EXPECTED)('%s has its expected values', async (name, expected) => {
  const file = await open(name);
  const rows = async (part?: string) =>
    rowsOfTable((await decodeAs('table', file.bytes, { ...file, settings: { part } })).shape).slice(1);
  expect(formatOf(file.bytes, file.path)?.extensions).toContain(extensionOf(name));
  await (CHECKS[extensionOf(name)] ?? CHECKS.objects)({ ...file, rows }, JSON.parse(expected));
});

test.skipIf(!CORPUS)("the game's own list names the fields that ours does not", async () => {
  const files = ['units/unitmetadata.slk', 'ui/worldeditstrings.txt'];
  const siblings = Object.fromEntries(files.map((path) => [path, corpusBytes(`mpq/loose/warcraft3/${path}`)]));
  const units = objectsFile({
    hfoo: [
      ['uhpm', 1],
      ['uhom', 1],
    ],
  });
  const { columns } = (await decodeAs('table', units, { path: 'war3map.w3u', siblings })).shape;
  expect(columns.map(({ name }) => name)).toEqual(['id', 'base', 'life_uhpm', 'hideMinimapDisplay_uhom']);
});

test.skipIf(!CORPUS).each([
  ['sc-protected-desert-strike.scx', 'map', /천사 폭풍/],
  ['sc-protected-unreachable-slot.scx', 'strings', /Bündnis/],
])('the texts of %s are read in their own encoding', async (name, part, expected) => {
  const file = await open(`${name}!staredit/scenario.chk`);
  const { shape } = await decodeAs('table', file.bytes, { ...file, settings: { part } });
  expect(rowsOfTable(shape).join()).toMatch(expected);
});
