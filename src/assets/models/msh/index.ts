// MSH is the mesh of Grim Dawn and Titan Quest, with its bones and materials. ANM is one animation of such bones.
// Neither has a public specification; docs/formats/models.md says what is read.

import type { AssetFormat } from '../../../model/asset';
import { startsWith } from '../../common/probing';

export const msh: AssetFormat = {
  id: 'msh',
  label: 'Mesh',
  extensions: ['msh'],
  probe: startsWith('MSH\x02', 'MSH\x03', 'MSH\x0a', 'MSH\x0b'),
  decoders: {
    scene: async (bytes, context) => (await import('./decode')).sceneOfMesh(bytes, context),
    structure: async (bytes) => (await import('./decode')).structureOfMesh(bytes),
  },
  references: async (bytes, { path }) => (await import('./references')).referencesOfMesh(bytes, path),
};

export const anm: AssetFormat = {
  id: 'anm',
  label: 'Mesh animation',
  extensions: ['anm'],
  probe: startsWith('ANM\x02'),
  decoders: {
    scene: async (bytes, context) => (await import('./decode')).sceneOfAnimation(bytes, context),
    structure: async (bytes) => (await import('./decode')).structureOfAnimation(bytes),
  },
  references: async (bytes, { path }) => (await import('./references')).referencesOfAnimation(bytes, path),
};
