import type { MapFiles } from '../../model/game';

const OBJECTS = {
  w3u: 'Units',
  w3t: 'Items',
  w3a: 'Abilities',
  w3h: 'Buffs',
  w3q: 'Upgrades',
  w3b: 'Destructibles',
  w3d: 'Doodads',
};

export const WARCRAFT_MAP: MapFiles = {
  pictures: ['war3mapMap.blp', 'war3mapMap.tga', 'war3mapMap.dds', 'war3map.w3e'],
  parts: [
    ...Object.entries(OBJECTS).map(([extension, label]) => ({ label, path: `war3map.${extension}` })),
    { label: 'Strings', path: 'war3map.wts' },
    { label: 'Imports', path: 'war3map.imp' },
    { label: 'Terrain', path: 'war3map.w3e' },
    ...['war3map.j', 'scripts/war3map.j', 'war3map.lua'].map((path) => ({ label: 'Script', path })),
  ],
};

const SCENARIO = 'staredit/scenario.chk';

export const STARCRAFT_MAP: MapFiles = {
  pictures: [],
  parts: [
    { label: 'Units', path: SCENARIO, settings: { part: 'units' } },
    { label: 'Strings', path: SCENARIO, settings: { part: 'strings' } },
  ],
};
