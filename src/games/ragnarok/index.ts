import { GAME } from '../../archives/grf/layout';
import type { Game } from '../../model/game';
import { arrangeLayers } from './load-order';
import { isDataIni, isPatchList } from './order-files';

export const ragnarok: Game = {
  id: GAME,
  label: 'Ragnarok Online',
  isOrderFile: (path) => isDataIni(path) || isPatchList(path),
  arrange: arrangeLayers,
};
