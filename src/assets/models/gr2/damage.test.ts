import { expect, test } from 'vitest';
import { sampleRoot } from '../../../../samples/granny/model';
import { integer, numberArray, writeGr2 } from '../../../../samples/granny/writer';
import { type Bytes, viewOf } from '../../../bytes/arrays';
import { RummageError } from '../../../bytes/errors';
import { CORPUS, corpusBytes } from '../../../testing/corpus';
import { gltfErrors } from '../../../testing/gltf';
import { fieldsAt, PLAIN, sceneOf, structureOf } from '../../../testing/models';
import { seededRandom, withDamage } from '../../../testing/random';
import { encodeGlb } from '../../../workspace/convert/glb';
import { structureToJson } from '../../../workspace/convert/structure-json';
import { readContainer } from './container';

const ROUNDS = Number(process.env.RUMMAGE_DAMAGE_ROUNDS ?? 40);
const ODD_WORDS = [0, 1, 2, 7, 255, 65_536, 0x7fffffff, 0xffffffff, 0x7fc00000, 0x7f7fffff];
const TABLES_SIZE = 368;

/** Changes what steers a reader: the tables, where pointers lead, and the counts and kinds beside them. */
function withSteeringDamage(file: Bytes, seed: number) {
  const random = seededRandom(seed);
  const copy = file.slice();
  const view = viewOf(copy);
  const sections = readContainer(file).sections.filter(({ entry }) => entry.relocationCount > 0);
  for (let count = 1 + random(3); count > 0; count--) {
    const { entry } = sections[random(sections.length)];
    const anyRelocation = () => entry.relocationsOffset + 12 * random(entry.relocationCount);
    const odd = ODD_WORDS[random(ODD_WORDS.length)];
    const nearSlot = entry.offset + viewOf(file).getUint32(anyRelocation(), true) + 4 * (random(24) - 2);
    const way = random(8);
    if (way === 0) view.setUint32(4 * random(TABLES_SIZE / 4), odd, true);
    else if (way < 3) view.setUint32(anyRelocation() + 8, view.getUint32(anyRelocation() + 8, true), true);
    else view.setUint32(Math.min(nearSlot, copy.length - 4), odd, true);
  }
  return copy;
}

const orNothing = (error: unknown) => {
  if (!(error instanceof RummageError) || error.kind === 'internal') throw error;
};

function smallSample() {
  const root = sampleRoot();
  Object.assign(fieldsAt(root, 'Textures.0'), { Width: integer(1), Height: integer(1) });
  fieldsAt(root, 'Textures.0.Images.0.MIPLevels.0').Pixels = numberArray('u8', [1, 2, 3, 4]);
  return writeGr2(root, PLAIN);
}

const realNames = CORPUS ? ['empelium90_0', 'metin2_weapon_46002', 'nwn2_chandelier_idle'] : [];
const files = [['the sample', smallSample()], ...realNames.map((name) => [name, corpusBytes(`gr2/${name}.gr2`)])];

test.each(files as [string, Bytes][])(
  'damage to %s gives a valid scene and tree, or a named error',
  async (name, file) => {
    let scenes = 0;
    for (let seed = 0; seed < (realNames.includes(name) ? ROUNDS / 2 : ROUNDS * 2); seed++) {
      const damaged = seed % 3 ? withSteeringDamage(file, seed) : withDamage(file, seed);
      const scene = await sceneOf(damaged).catch(orNothing);
      if (scene) {
        scenes++;
        expect(await gltfErrors(await encodeGlb(scene.shape)), `seed ${seed}`).toEqual([]);
      }
      if (seed % 4 > 0) continue;
      const tree = await structureOf(damaged)
        .then(({ shape }) => structureToJson(shape))
        .catch(orNothing);
      if (tree) expect(JSON.parse(Buffer.from(tree.json).toString())).toHaveProperty('data');
    }
    expect(scenes).toBeGreaterThan(0);
  },
  ROUNDS * 1000,
);
