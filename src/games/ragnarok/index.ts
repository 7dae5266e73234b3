import { GAME } from '../../archives/gravity/common/game';
import type { Game } from '../../model/game';
import { SPELLINGS } from '../../model/paths';
import { linkRules } from './links';
import { arrangeLayers } from './load-order';
import { isDataIni, isPatchList } from './order-files';

export const ragnarok: Game = {
  id: GAME,
  label: 'Ragnarok Online',
  isOrderFile: (path) => isDataIni(path) || isPatchList(path),
  linkRules,
  loadLists: async () => (await import('./lists')).LISTS,
  loadCheckRules: async () => (await import('./check')).CHECK_RULES,
  topFolders: ['data/'],
  pictureExtensions: ['bmp', 'tga'],
  looseRules: {
    folders: ['data/', 'system/'],
    isTypical: (path) => /^data\/(?:sprite\/|luafiles514\/|s?clientinfo\.xml$|.*\.(?:rsw|rsm|spr)$|idnum2)/i.test(path),
    extensions: ['pal'],
    codePage: SPELLINGS.korean,
    loadNameEncoder: async () => (await import('../../archives/gravity/common/new-names')).loadNameEncoder(),
  },
  arrange: arrangeLayers,
};
