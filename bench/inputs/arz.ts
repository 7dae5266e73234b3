import type { NewRecord } from '../../samples/write';
import { saveItems } from '../../samples/write';
import type { Field } from '../../src/model/records';
import { seededRandom } from '../../src/testing/random';
import { cachedInput } from './cache';

export const RECORD_COUNT = 35_000;

const CLASSES = [
  'WeaponMelee_Sword',
  'WeaponMelee_Axe',
  'ArmorProtective_Head',
  'ItemRelic',
  'Monster',
  'Skill_Attack',
  'LootTable',
];
const FOLDERS = ['items', 'creatures', 'skills', 'loot', 'fx'];
const STATS = ['offensive', 'defensive', 'retaliation', 'character', 'skill'].flatMap((side) =>
  ['Physical', 'Fire', 'Cold', 'Lightning', 'Poison', 'Aether', 'Chaos', 'Life', 'Pierce', 'Bleeding'].flatMap(
    (element) =>
      ['Min', 'Max', 'Chance', 'Modifier', 'Duration', 'Global', 'DurationMax', 'XOR'].map(
        (aspect) => side + element + aspect,
      ),
  ),
);

export const recordPath = (index: number): string =>
  `records/${FOLDERS[index % FOLDERS.length]}/set${index % 97}/record${index}.dbr`;

/** About 257 fields, nearly half of them zero, as in real databases. */
function record(index: number, count: number, edition: number): NewRecord {
  const random = seededRandom(index + 1);
  const kind = index % CLASSES.length;
  const fields: Field[] = [
    { key: 'templateName', type: 'string', values: [`database/templates/${CLASSES[kind].toLowerCase()}.tpl`] },
    { key: 'Class', type: 'string', values: [CLASSES[kind]] },
    { key: 'itemClassification', type: 'string', values: [['Common', 'Rare', 'Epic', 'Legendary'][random(4)]] },
    { key: 'itemNameTag', type: 'string', values: [`tagItem${index}`] },
    { key: 'levelRequirement', type: 'int', values: [1 + random(94) + edition] },
    { key: 'lootName', type: 'string', values: Array.from({ length: 1 + random(4) }, () => recordPath(random(count))) },
  ];
  for (const key of STATS.slice(kind * 20, kind * 20 + 221 + random(60))) {
    const length = random(60) === 0 ? 12 : 1;
    const isZero = random(100) < 43;
    const values = Array.from({ length }, () => (isZero ? 0 : random(400) / 2));
    fields.push(
      /XOR|Global/.test(key) ? { key, type: 'bool', values: [isZero ? 0 : 1] } : { key, type: 'float', values },
    );
  }
  return { path: recordPath(index), fields };
}

/** The `.tpl` files that give the types of those records, by path. */
export function templateFiles(): Record<string, string> {
  const variable = (name: string, type: string, kind = 'array'): string =>
    `Variable\n{\nname = "${name}"\nclass = "${kind}"\ntype = "${type}"\n}\n`;
  const variables = [
    ...['Class', 'itemClassification', 'itemNameTag'].map((key) => variable(key, 'string', 'variable')),
    variable('levelRequirement', 'int'),
    variable('lootName', 'file_dbr'),
    ...STATS.map((key) => variable(key, /XOR|Global/.test(key) ? 'bool' : 'real')),
  ];
  return Object.fromEntries(CLASSES.map((name) => [`templates/${name.toLowerCase()}.tpl`, variables.join('')]));
}

/** A database of about 9 million fields per 35,000 records. `edited` changes one field in every hundredth record. */
export function bigArz({ count = RECORD_COUNT, edited = false } = {}): Promise<string> {
  function* records(): Generator<NewRecord> {
    for (let index = 0; index < count; index++) yield record(index, count, edited && index % 100 === 0 ? 1 : 0);
  }
  return cachedInput(`records-${count}${edited ? '-edited' : ''}.arz`, async (target) => {
    await saveItems(target, 'arz-grim-dawn', records());
  });
}
