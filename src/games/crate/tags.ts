import { extensionOf } from '../../model/paths';
import type { RecordRules, ValueOf } from '../../model/record-rules';
import { firstVariant } from './tags-markup';

/** A record is named by the first of these keys that it has. For a monster or a simple item, `description` is the name. */
const OWN_NAME_KEYS = ['itemNameTag', 'skillDisplayName', 'lootRandomizerName', 'setName', 'description'];
/** These stand before an item's own name, as in "Battered Iron Sword". */
const ADJECTIVE_KEYS = ['itemQualityTag', 'itemStyleTag'];
const RARITY_KEY = 'itemClassification';
const RARITY_CODES = new Map(Object.entries({ Magical: '^y', Rare: '^g', Epic: '^b', Legendary: '^p' }));

export const NAME_KEYS = [...OWN_NAME_KEYS, ...ADJECTIVE_KEYS, RARITY_KEY];

export const CARD_KEYS: RecordRules['cardKeys'] = {
  icon: ['bitmap', 'relicBitmap', 'artifactBitmap', 'artifactFormulaBitmapName', 'noteBitmap', 'skillUpBitmapName'],
  text: ['itemText', 'skillBaseDescription', 'setDescription'],
  facts: ['Class', RARITY_KEY, 'monsterClassification', 'levelRequirement', 'skillMaxLevel', 'FileDescription'],
};

const TAG_KEYS = new Set([...OWN_NAME_KEYS, ...ADJECTIVE_KEYS, ...CARD_KEYS.text]);

/** The games' own tags start with `tag` or, in an expansion, `x2tag`. A mod's may be any word. Notes for the editor are neither. */
export const isTag: RecordRules['isTag'] = (key, value) =>
  TAG_KEYS.has(key) ? value.trim() !== '' : key !== 'FileDescription' && /^(?:x\d?)?tag[A-Z_]\w*$/.test(value);

export const nameTagOf = (valueOf: ValueOf): string | undefined => OWN_NAME_KEYS.map(valueOf).find(Boolean);

export const recordNameOf: RecordRules['nameOf'] = (valueOf, markupOf) => {
  const wordOf = (tag?: string): string | undefined => tag && firstVariant(markupOf(tag) ?? '');
  const name = wordOf(nameTagOf(valueOf));
  if (!name) return undefined;
  const adjectives = ADJECTIVE_KEYS.map((key) => wordOf(valueOf(key))).filter(Boolean);
  return (RARITY_CODES.get(valueOf(RARITY_KEY) ?? '') ?? '') + [...adjectives, name].join(' ');
};

/** A text archive is known by its entries, since users rename them. At least half must be texts, so that a readme among textures does not count. */
export const tagEntries: RecordRules['tagEntries'] = (entryCount, pathOf) => {
  const entries = [...Array(entryCount).keys()].filter((entry) => extensionOf(pathOf(entry)) === 'txt');
  return entries.length * 2 >= entryCount ? entries : [];
};

/** Titan Quest names some languages by their country. */
const LANGUAGE_CODES: Record<string, string | undefined> = { br: 'pt-BR', ch: 'zh', cz: 'cs', jp: 'ja', kr: 'ko' };

export function languageOf(archiveName: string): string | undefined {
  const code = /text[_ -]([a-z]{2})(?![a-z])/.exec(archiveName.toLowerCase())?.[1];
  return code && (LANGUAGE_CODES[code] ?? code);
}
