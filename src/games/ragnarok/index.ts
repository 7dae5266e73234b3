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
  topFolders: ['data/'],
  pictureExtensions: ['bmp', 'tga'],
  looseRules: {
    folders: ['data/', 'system/'],
    extensions: ['pal'],
    codePage: SPELLINGS.korean,
    loadNameEncoder: async () => (await import('../../archives/gravity/common/new-names')).loadNameEncoder(),
  },
  arrange: arrangeLayers,
};
