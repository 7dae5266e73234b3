import { parseTags } from '../../assets/tables/tags/parse';
import type { Game } from '../../model/game';
import { lowerAscii } from '../../model/paths';
import type { RecordRules } from '../../model/record-rules';
import { findTarget, parseLink, unopenedArchiveOf } from './links';
import { arrangeLayers, modRules } from './load-order';
import { dbrRules } from './record-files';
import { CARD_KEYS, isTag, languageOf, NAME_KEYS, nameTagOf, recordNameOf, tagEntries } from './tags';
import { GRIM_DAWN_COLOURS, type Palette, renderMarkup, TITAN_QUEST_COLOURS } from './tags-markup';

/** The record's own mesh, and then those that armour has on its wearers. */
const MESH_KEYS = ['mesh', 'armorMaleMesh', 'armorFemaleMesh', 'armorNativeMesh'];

const spellWith =
  (slash: string) =>
  (value: string): string =>
    parseLink(value) ? lowerAscii(value).replace(/[/\\]/g, slash) : value;

const rulesOf = (textArchive: string, palette: Palette, slash: string): RecordRules => ({
  files: dbrRules(spellWith(slash)),
  baseDatabase: 'database.arz',
  textArchive,
  baseLanguage: 'en',
  nameKeys: NAME_KEYS,
  cardKeys: CARD_KEYS,
  model: {
    keys: MESH_KEYS,
    decode: async (fields, context) =>
      (await import('../../assets/models/msh/record')).sceneOfRecord(fields, MESH_KEYS, context),
  },
  parseLink,
  findTarget,
  unopenedArchiveOf,
  spell: spellWith(slash),
  loadFieldGroups: async () => (await import('./field-groups')).FIELD_GROUPS,
  loadWeigher: async () => (await import('./loot')).weightsOf,
  tagEntries,
  languageOf,
  parseTags,
  render: (markup) => renderMarkup(markup, palette),
  isTag,
  nameTagOf,
  nameOf: recordNameOf,
});

const loadCheckRules: Game['loadCheckRules'] = async () => [(await import('./loot')).checkLootGaps];

/** Both games run on one engine and lay out their folders alike. */
export const grimDawn: Game = {
  id: 'grim-dawn',
  label: 'Grim Dawn',
  topFolders: ['records/'],
  pictureExtensions: ['tex'],
  arrange: arrangeLayers,
  loadCheckRules,
  modRules,
  recordRules: rulesOf('resources/Text_EN.arc', GRIM_DAWN_COLOURS, '/'),
};

export const titanQuest: Game = {
  id: 'titan-quest',
  label: 'Titan Quest',
  topFolders: ['records/'],
  pictureExtensions: ['tex'],
  arrange: arrangeLayers,
  modRules,
  recordRules: rulesOf('Text/Text_EN.arc', TITAN_QUEST_COLOURS, '\\'),
};
