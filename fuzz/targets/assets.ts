import assert from 'node:assert';
import { crc32, deflateSync } from 'node:zlib';
import { sampleRoot } from '../../samples/granny/model';
import { integer, numberArray, writeGr2 } from '../../samples/granny/writer';
import { ASSET_FORMATS } from '../../src/assets';
import { readContainer, SECTION, TABLE_BASE } from '../../src/assets/models/gr2/container';
import { type Bytes, concat, utf8, viewOf } from '../../src/bytes/arrays';
import type { AssetFormat } from '../../src/model/asset';
import type { ShapeKind, Shapes } from '../../src/model/shapes';
import type { StructureNode } from '../../src/model/shapes/structure';
import { ASSET_SAMPLES, sprite } from '../../src/testing/asset-samples';
import { contextOf, formatOf } from '../../src/testing/assets';
import { spriteSurroundings } from '../../src/testing/blizzard-sprites';
import { compileLua } from '../../src/testing/lua';
import { randomLuaProgram } from '../../src/testing/lua-programs';
import { fieldsAt } from '../../src/testing/models';
import { noise } from '../../src/testing/random';
import { CONVERSION_FORMATS, canEncode, encodeShape } from '../../src/workspace/convert/conversions';
import { pick, type Random } from '../mutate';
import { corpusFiles, type Seed, type Target, unlessRefused } from '../target';

export const DBR = utf8(
  'templateName,database/templates/a.tpl,\r\ndamage,1.5;2,\r\nlevel,3,\r\nnew,a;b,\r\nrank,1,\r\n',
);

/** The library that writes .glb tells arrays apart by their constructors, which the cap on memory replaces. */
const OUTPUTS = CONVERSION_FORMATS.filter((format) => format !== 'glb');

/** A tree may be endless, so it is walked down at random. */
function descend(root: StructureNode, random: Random): void {
  for (let steps = 0, node = root; steps < 40; steps++) {
    node = 'child' in node && node.count > 0 ? node.child(random(node.count)) : root;
  }
}

/** What viewers take for granted. */
const CHECKS: { [Kind in ShapeKind]?: (shape: Shapes[Kind], random: Random) => void } = {
  picture({ frames }) {
    assert(frames.length > 0 && frames.every((levels) => levels.length > 0), 'a picture is empty');
    for (const { width, height, rgba } of frames.flat()) assert.equal(rgba.length, width * height * 4);
  },
  table: ({ columns, rowCount }) =>
    assert(
      columns.every(({ cells }) => cells.length <= rowCount),
      'too many cells',
    ),
  structure: ({ root }, random) => descend(root, random),
};

function seedOf(format: AssetFormat, name: string, bytes: Bytes): Seed {
  const path = `a.${format.extensions[0]}`;
  async function run(damaged: Bytes, random: Random): Promise<void> {
    formatOf(damaged, path);
    const [kind, decode] = pick(Object.entries(format.decoders), random);
    const context = contextOf({
      path,
      siblings: { 'a.spr': sprite },
      thumbnailSize: random(8) ? undefined : 2,
      ...spriteSurroundings(format.id),
    });
    const { shape, settings = [] } = await decode(damaged, context);
    CHECKS[kind as ShapeKind]?.(shape as never, random);
    const output = pick(OUTPUTS, random);
    if (random(8) === 0 && canEncode(kind as ShapeKind, output)) await encodeShape(kind as ShapeKind, shape, output);
    if (settings.length === 0 || random(4) > 0) return;
    const { id, choices } = pick(settings, random);
    await unlessRefused(() => decode(damaged, { ...context, settings: { [id]: pick(choices, random)?.value } }));
  }
  return { name, bytes, run, isText: 'text' in format.decoders };
}

function smallModels(): Bytes[] {
  const root = sampleRoot();
  Object.assign(fieldsAt(root, 'Textures.0'), { Width: integer(1), Height: integer(1) });
  fieldsAt(root, 'Textures.0.Images.0.MIPLevels.0').Pixels = numberArray('u8', [1, 2, 3, 4]);
  return [
    writeGr2(root, { littleEndian: true, pointerSize: 4 }),
    writeGr2(root, { littleEndian: false, pointerSize: 8 }),
  ];
}

/** Each packed section of a GR2, to be damaged unpacked and put back as a stored one. */
function sectionSeeds({ name, bytes, run }: Seed): Seed[] {
  const { header, sections, littleEndian } = readContainer(bytes);
  return sections.flatMap((section, index): Seed[] => {
    if (!littleEndian || !section.codec.startsWith('Oodle') || section.entry.size === 0) return [];
    function seal(plain: Bytes): Bytes {
      const sealed = concat([bytes, plain]);
      const place = { compression: 0, offset: bytes.length, storedSize: plain.length, size: plain.length };
      sealed.set(SECTION.write({ ...section.entry, ...place }), TABLE_BASE + header.tableOffset + index * SECTION.size);
      return sealed;
    }
    return [
      { name: `${name}, section ${index}`, bytes: section.bytes, run: (plain, random) => run(seal(plain), random) },
    ];
  });
}

/** What lies behind a PNG's sums, as one run of bytes: the header, a palette, its alphas, and the rows. */
function openPngSeeds(format: AssetFormat): Seed[] {
  function chunk(type: string, data: Uint8Array): Bytes {
    const bytes = concat([new Uint8Array(4), utf8(type), data, new Uint8Array(4)]);
    viewOf(bytes).setUint32(0, data.length);
    viewOf(bytes).setUint32(bytes.length - 4, crc32(bytes.subarray(4, -4)));
    return bytes;
  }
  const seal = (plain: Bytes): Bytes =>
    concat([
      Uint8Array.of(0x89, ...utf8('PNG\r\n\x1a\n')),
      chunk('IHDR', plain.subarray(0, 13)),
      ...(plain[9] === 3 ? [chunk('PLTE', plain.subarray(13, 25)), chunk('tRNS', plain.subarray(25, 27))] : []),
      chunk('IDAT', deflateSync(plain.subarray(27))),
      chunk('IEND', new Uint8Array()),
    ]);
  const kinds = { grey: [1, 0, 0], palette: [2, 3, 0], deep: [16, 4, 0], interlaced: [8, 2, 1] };
  return Object.entries(kinds).map(([name, [depth, colourType, interlace]]) => {
    const header = Uint8Array.of(0, 0, 0, 3, 0, 0, 0, 3, depth, colourType, 0, 0, interlace);
    const { bytes, run } = seedOf(format, name, concat([header, noise(14), new Uint8Array(40)]));
    return { name, bytes, run: (plain, random) => run(seal(plain), random) };
  });
}

const luaPrograms = (): Bytes[] =>
  (['5.1', '5.0'] as const).flatMap((version) =>
    [1, 2, 3].map((seed) => compileLua(randomLuaProgram(seed, version), version)),
  );

function ownSeeds(format: AssetFormat): Seed[] {
  const listed = ASSET_SAMPLES.filter(([id]) => id === format.id).map(([, bytes]) => bytes);
  const files = format.id === 'gr2' ? smallModels() : format.id === 'dbr' ? [DBR] : listed;
  assert(files.length > 0, `the format ${format.id} has no sample`);
  if (format.id === 'lua') files.push(...luaPrograms());
  const seeds = files.map((bytes, index) => seedOf(format, `sample ${index}`, bytes));
  return format.id === 'png' ? [...seeds, ...openPngSeeds(format)] : seeds;
}

const realSeeds = (formats: AssetFormat[]): Seed[] =>
  formats.flatMap((format) => corpusFiles(format.extensions).map(({ name, bytes }) => seedOf(format, name, bytes)));

const MODEL_FORMATS = ASSET_FORMATS.filter(({ decoders }) => decoders.scene);

export const ASSET_TARGETS: Target[] = [
  ...ASSET_FORMATS.map((format) => ({
    name: format.id,
    share: format.decoders.scene || format.decoders.text ? 5 : 12,
    seeds: () => ownSeeds(format),
  })),
  {
    name: 'asset-corpus',
    share: 3,
    seeds: () => realSeeds(ASSET_FORMATS.filter(({ decoders }) => !decoders.scene && !decoders.text)),
  },
  {
    name: 'gr2-corpus',
    share: 1,
    seeds: () =>
      realSeeds(MODEL_FORMATS).flatMap((seed) => [seed, ...(seed.name.endsWith('.gr2') ? sectionSeeds(seed) : [])]),
  },
];
