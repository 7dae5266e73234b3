import type { Game } from '../../model/game';
import { arrangeLayers } from './load-order';

/** Both games run on one engine and lay out their folders alike. */
export const grimDawn: Game = { id: 'grim-dawn', label: 'Grim Dawn', arrange: arrangeLayers };
export const titanQuest: Game = { id: 'titan-quest', label: 'Titan Quest', arrange: arrangeLayers };
