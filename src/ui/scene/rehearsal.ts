import type { Scene } from '../../model/shapes/scene';

/** One triangle that needs the same shader as most models: skinned, textured and cut out. */
export const REHEARSAL: Scene = {
  nodes: [{ name: '', parent: -1, translation: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] }],
  skeletons: [{ bones: [0], inverseBinds: Float32Array.of(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1) }],
  meshes: [
    {
      name: '',
      positions: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0),
      uvs: Float32Array.of(0, 0, 1, 0, 0, 1),
      skin: { skeleton: 0, bones: new Uint16Array(12), weights: Float32Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0) },
      surfaces: [{ indices: Uint32Array.of(0, 1, 2), material: 0 }],
    },
  ],
  materials: [{ name: '', texture: 0, alphaCutoff: 0.5 }],
  textures: [{ name: '', bitmap: { width: 2, height: 2, rgba: new Uint8Array(16).fill(255) } }],
  motions: [],
};
