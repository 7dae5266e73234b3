import { prepareGrf } from '../src/archives/gravity/grf/saver';
import { type Bytes, utf8 } from '../src/bytes/arrays';
import { loadEncoder } from '../src/codecs/text';
import { filesOf, windowsLines } from './asset-files';
import { chimeFile } from './drawing';
import { sampleModel } from './granny/model';
import { dyeFile, ICONS, iconFile, jellyAnimation, jellySprite, valleyMap } from './ragnarok-art';
import { type Sample, writeArchive } from './write';

/** The name, the name in resource paths, and the hue. */
const COLOURS: [string, string, number][] = [
  ['Red', '빨간', 0],
  ['Amber', '주황', 32],
  ['Yellow', '노란', 55],
  ['Green', '초록', 125],
  ['Teal', '청록', 175],
  ['Blue', '파란', 215],
  ['Violet', '보라', 275],
  ['Pink', '분홍', 325],
];
const KOREAN_KINDS: Record<string, string> = { Potion: '물약', Gem: '보석', Ring: '반지' };

const ITEMS = Object.keys(ICONS).flatMap((kind, group) =>
  COLOURS.map(([colour, koreanColour, hue], index) => ({
    id: 501 + group * 100 + index,
    kind,
    hue,
    name: `${colour} ${kind}`,
    resource: koreanColour + KOREAN_KINDS[kind],
    price: (index + 1) * 50 * 4 ** group,
  })),
);
type Item = (typeof ITEMS)[number];

const itemScript = (markup: number): Bytes =>
  utf8(
    windowsLines(
      '-- What the shops of the valley sell',
      'prices = {',
      ...ITEMS.map(({ id, name, price }) => `  [${id}] = { name = "${name}", zeny = ${price * markup} },`),
      '}',
      '',
      'function priceOf(id, discount)',
      '  local item = prices[id]',
      '  return item and math.floor(item.zeny * (1 - discount)) or nil',
      'end',
    ),
  );

const CLIENT_INFO = windowsLines(
  '<?xml version="1.0" encoding="utf-8"?>',
  '<clientinfo>',
  '  <!-- An invented server -->',
  '  <connection>',
  '    <display>Jelly Valley</display>',
  '    <address>server.example</address>',
  '    <port>6900</port>',
  '  </connection>',
  '</clientinfo>',
);

const TABLE_LEVEL = 6;

const grfOf = (files: Record<string, Bytes>): Promise<Bytes> =>
  writeArchive('grf-200', filesOf(files), (request, job) => prepareGrf(request, job, TABLE_LEVEL));

/** A client's archive, and a patch that changes two of its files and adds two. */
export async function ragnarokSample(): Promise<Sample> {
  const korean = await loadEncoder('euc-kr');
  const table = (rowOf: (item: Item) => string): Bytes =>
    korean(windowsLines('// 아이템 목록입니다', ...ITEMS.map(rowOf))) as Bytes;
  const animation = jellyAnimation();
  const base = {
    'data/sprite/몬스터/jelly.spr': jellySprite(125),
    'data/sprite/몬스터/jelly.act': animation,
    ...Object.fromEntries(
      COLOURS.map(([, , hue], index) => [`data/palette/몬스터/jelly_${index + 1}.pal`, dyeFile(hue)]),
    ),
    ...Object.fromEntries(
      ITEMS.map(({ resource, kind, hue }) => [`data/texture/유저인터페이스/item/${resource}.bmp`, iconFile(kind, hue)]),
    ),
    'data/model/3dmob/sample.gr2': sampleModel(),
    'data/wav/effect/level_up.wav': chimeFile(523, 659, 784, 1047),
    'data/valley.gat': valleyMap(),
    'data/idnum2itemdisplaynametable.txt': table(({ id, name }) => `${id}#${name.replace(' ', '_')}#`),
    'data/idnum2itemresnametable.txt': table(({ id, resource }) => `${id}#${resource}#`),
    'data/idnum2itemdesctable.txt': table(
      ({ id, name, price }) => `${id}#\r\nA ${name} from the valley.\r\nPrice: ^777777${price}^000000\r\n#`,
    ),
    'data/luafiles514/lua files/prices.lub': itemScript(1),
    'data/clientinfo.xml': utf8(CLIENT_INFO),
    'data/backup/old_icons.grf': await grfOf({ 'data/old_potion.bmp': iconFile('Potion', 90) }),
  };
  const patch = {
    'data/luafiles514/lua files/prices.lub': itemScript(2),
    'data/texture/유저인터페이스/item/빨간물약.bmp': iconFile('Potion', 345),
    'data/sprite/몬스터/fire_jelly.spr': jellySprite(15),
    'data/sprite/몬스터/fire_jelly.act': animation,
  };
  return {
    'data.grf': await grfOf(base),
    'patch.gpf': await grfOf(patch),
  };
}
