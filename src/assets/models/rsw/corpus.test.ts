import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { linksFrom } from '../../../library/links';
import { UNWATCHED } from '../../../model/job';
import { foldPath } from '../../../model/paths';
import { firstPose, Pose } from '../../../model/scene/pose';
import type { Scene } from '../../../model/shapes/scene';
import { contextOf, decodeAs } from '../../../testing/assets';
import { CORPUS, corpusBytes, corpusPath } from '../../../testing/corpus';
import { gltfErrors, largestGap, loadGlb } from '../../../testing/gltf';
import { boxOf } from '../../../testing/scenes';
import { drop, readFile } from '../../../testing/workspace';
import { encodeGlb } from '../../../workspace/convert/glb';
import { contextOfFile, decodeFile } from '../../../workspace/decode/decode';
import { METRES_PER_UNIT } from '../common/ragnarok-scene';
import { quadsOf } from '../gnd/mesh';
import { readGnd } from '../gnd/read';
import { floodedCells } from '../gnd/water';
import { readRsm } from '../rsm/read';
import { waterOf, worldPartsOf } from './parts';
import { readRsw } from './read';

const TOLERANCE = 0.02;

const tables = new Map<string, Record<string, string>[]>();
const expected = (name: string) => tables.getOrInsertComputed(name, readExpected);

function readExpected(name: string): Record<string, string>[] {
  if (!CORPUS) return [];
  const lines = readFileSync(corpusPath(`grf/world/expected/${name}.tsv`), 'utf8').split('\n');
  const [names, ...rows] = lines.filter(Boolean).map((line) => line.split('\t'));
  return rows.map((row) => Object.fromEntries(names.map((column, at) => [column, row[at]])));
}

const stacks = new Map<string, ReturnType<typeof drop>>();

async function fileOf(archive: string, path: string) {
  const dropped = await stacks.getOrInsertComputed(archive, () =>
    drop({ [archive.replace('../', '')]: corpusBytes(`grf/world/${archive}`) }),
  );
  const { catalog, workspace } = dropped;
  const lookup = contextOfFile(catalog, 0, workspace.host);
  const file = catalog.find(path) ?? catalog.find((await lookup.resolve({ path, role: 'map' }))!)!;
  const context = contextOfFile(catalog, file, workspace.host);
  const decode = () => decodeFile(catalog, file, workspace.host, 'scene');
  return { ...dropped, file, context, decode, bytes: await readFile(catalog, file) };
}

function expectBox(found: number[], stated: string): void {
  if (stated !== '-') expect(largestGap(found, stated.split(' ').map(Number)), `${found}`).toBeLessThan(TOLERANCE);
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
const versionOf = ({ version }: { version: number }) => `${version >> 8}.${version & 0xff}`;
const nodeNamed = ({ nodes }: Scene, name: string) => nodes.findIndex((node) => node.name === name);

/** Each needed path, and whether the archive has it. */
async function expectNeeds(archive: string, start: string): Promise<void> {
  const { workspace, stack, file, catalog } = await fileOf(archive, start);
  const { links } = await linksFrom(workspace, stack, file, true, UNWATCHED);
  const found = new Set(links.map(({ to, missing }) => `${foldPath(to)} ${missing ? 'no' : 'yes'}`));
  const rows = expected('dependencies').filter((row) => row.archive === archive && row.start === start);
  // An absent minimap is no fault, so it is not listed.
  const needed = rows.filter(
    ({ kind, path, present }) => path !== catalog.foldedPath(file) && (kind !== 'minimap' || present === 'yes'),
  );
  expect([...found].sort()).toEqual(needed.map(({ path, present }) => `${path} ${present}`).sort());
}

describe.skipIf(!CORPUS)('real files', () => {
  test.each(expected('models'))('$path', async (row) => {
    const { bytes, context, decode } = await fileOf(row.archive, row.path);
    const model = readRsm(bytes, context);
    const faces = model.nodes.flatMap((node) => node.faces);
    expect(
      [
        versionOf(model),
        model.nodes.length,
        sum(model.nodes.map(({ vertices }) => vertices.length)),
        faces.length,
        faces.filter(({ isTwoSided }) => isTwoSided).length,
        model.length,
        model.nodes.flatMap(({ keys }) => Object.values(keys).flat()).length,
        model.nodes.flatMap(({ textureKeys }) => textureKeys.flatMap(({ keys }) => keys)).length,
      ].map(String),
    ).toEqual([
      row.version,
      row.nodes,
      row.vertices,
      row.faces,
      row.two_sided_faces,
      row.length,
      row.node_keys,
      row.texture_keys,
    ]);

    const { shape } = await decode();
    expectBox(boxOf(firstPose(shape), 0, METRES_PER_UNIT), row.box);
    const glb = await encodeGlb(shape);
    expect(await gltfErrors(glb)).toEqual([]);
    if (row.time !== '-') {
      const time = Number(row.time) / model.ticksPerSecond;
      expectBox(boxOf(new Pose(shape).set(shape.motions[0], time), 0, METRES_PER_UNIT), row.box_at_time);
      const loaded = await loadGlb(glb);
      const { min, max } = loaded.pose(loaded.animations.length > 0 ? 0 : undefined, time);
      expectBox(
        [...min, ...max].map((value) => value / METRES_PER_UNIT),
        row.box_at_time,
      );
    }
    if (expected('dependencies').some(({ start }) => start === row.path)) await expectNeeds(row.archive, row.path);
  });

  test.each(expected('maps'))('$map', async (row) => {
    const { bytes, context, decode } = await fileOf(row.archive, row.map);
    const map = readRsw(bytes, context);
    const ground = readGnd((await context.read(worldPartsOf(map, context).ground))!, context);
    const quads = quadsOf(ground);
    expect(
      [
        ...[map, ground].map(versionOf),
        ground.width,
        ground.height,
        ...[0, 1, 2].map((side) => quads.filter((place) => place % 3 === side).length),
        [...floodedCells(ground, waterOf(map, ground)).values()].flat().length,
        ...['model', 'light', 'sound', 'effect'].map((kind) => map.objects.filter((one) => one.kind === kind).length),
      ].map(String),
    ).toEqual(
      'rsw gnd width height top_quads north_walls east_walls water_cells instances lights sounds effects'
        .split(' ')
        .map((column) => row[column]),
    );

    const { shape, warnings } = await decode();
    const pose = firstPose(shape);
    const models = nodeNamed(shape, 'Models');
    expectBox(boxOf(pose, nodeNamed(shape, 'Ground'), METRES_PER_UNIT), row.ground_box);
    expectBox(boxOf(pose, models, METRES_PER_UNIT), row.instances_box);
    const instances = [...shape.nodes.keys()].filter((node) => shape.nodes[node].parent === models);
    for (const { index, box } of expected('instances').filter((instance) => instance.map === row.map))
      expectBox(boxOf(pose, instances[Number(index)], METRES_PER_UNIT), box);
    if (row.instance_triangles !== '-') {
      const placed = shape.nodes
        .slice(models)
        .filter(({ mesh }, at) => mesh !== undefined && pose.isShown[models + at]);
      const surfaces = placed.flatMap(({ mesh }) => shape.meshes[mesh!].surfaces);
      expect(sum(surfaces.map(({ indices }) => indices.length / 3))).toBe(Number(row.instance_triangles));
    }
    // The one texture that hellfire lacks is on no surface, so only its needs list it.
    expect(warnings).toEqual(row.instances_box !== '-' ? [] : [expect.stringContaining('missing')]);
    await expectNeeds(row.archive, row.map);
  });

  test.each(['pay_arche.rsw', 'hellfire.rsw', 'tictactoe.rsw'])('%s is a valid .glb', async (name) => {
    const { archive } = expected('maps').find(({ map }) => map === name)!;
    const { shape } = await (await fileOf(archive, name)).decode();
    // The validator reads every picture, and their pixels are not in question.
    const textures = shape.textures.map((texture) => ({
      ...texture,
      bitmap: { width: 1, height: 1, rgba: new Uint8Array(4) },
    }));
    expect(await gltfErrors(await encodeGlb({ ...shape, textures }))).toEqual([]);
  });

  const versions = (name: string) => corpusBytes(`grf/world/versions/${name}`);
  const kindsIn = (name: string) =>
    Object.values(Object.groupBy(readRsw(versions(name), contextOf()).objects, ({ kind }) => kind)).map(
      ({ length }) => length,
    );

  test("another program's files of later versions are read", async () => {
    for (const name of ['v0109', 'v0201', 'v0202', 'v0205', 'v0206-no-rsm2-flag', 'v0206-with-rsm2-flag'])
      expect(kindsIn(`${name}.rsw`), name).toEqual([2, 2, 2, 2]);
    expect(kindsIn('c_tw3_a.rsw')).toEqual(expect.arrayContaining([500, 442, 75]));
    const waters = ['no-water-plane', 'single-water-plane', 'multiple-water-planes'].map(
      (name) => readGnd(versions(`${name}.gnd`), contextOf()).water?.zones,
    );
    expect(waters).toMatchObject([undefined, [{ level: 42 }], Array(2).fill({ level: 20, type: 10 })]);
    for (const name of ['v0104.rsm', 'v0105.rsm', 'v0202.rsm2', 'v0203.rsm2'])
      expect(await gltfErrors(await encodeGlb((await decodeAs('scene', versions(name))).shape)), name).toEqual([]);
  });
});
