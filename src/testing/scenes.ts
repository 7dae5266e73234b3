import { SceneBuilder } from '../assets/models/common/builder';
import { computeNormals } from '../assets/models/common/normals';
import type { Pose } from '../model/scene/pose';
import type { Bitmap } from '../model/shapes/picture';
import type { Material, Mesh, Scene, Track } from '../model/shapes/scene';

/** One row of pixels, each as `0xrrggbbaa`. */
export const rowBitmap = (...pixels: number[]): Bitmap => ({
  width: pixels.length,
  height: 1,
  rgba: Uint8Array.from(pixels.flatMap((pixel) => [24, 16, 8, 0].map((shift) => (pixel >>> shift) & 0xff))),
});

export const trackOf = (node: number, property: Track['property'], times: number[], values: number[]): Track => ({
  node,
  property,
  times: Float32Array.from(times),
  values: Float32Array.from(values),
});

/** A square from (0, 0) to (1, 1) that faces +Z. */
export function square(material?: number, more?: Partial<Mesh>): Mesh {
  const positions = Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0);
  const surfaces = [{ indices: Uint32Array.of(0, 1, 2, 3, 2, 1), material }];
  const uvs = Float32Array.of(0, 1, 1, 1, 0, 0, 1, 0);
  return { name: 'Square', positions, normals: computeNormals({ positions, surfaces }), uvs, surfaces, ...more };
}

/** A red and white sign that rises by 1 in a second. */
export function sign(): Scene {
  const builder = new SceneBuilder({ name: 'Sign' });
  const texture = builder.addTexture({ name: 'paint', bitmap: rowBitmap(0xff0000ff, 0xffffffff), wrap: 'mirror' });
  const mesh = builder.addMesh(square(builder.addMaterial({ name: 'Paint', texture })));
  const tracks = [trackOf(builder.addNode({ name: 'Board', mesh }), 'translation', [0, 1], [0, 0, 0, 0, 1, 0])];
  builder.scene.motions.push({ name: 'Rise', duration: 1, tracks });
  return builder.scene;
}

/** A map of 20 by 20 with all that a scene can hold but skins. Every second sign is mirrored, and the last is slow. */
export function madeMap(signCount: number): Scene {
  const builder = new SceneBuilder({ name: 'Town' });
  const addFloor = (material: Material, height: number, size: number, parent: number, more?: Partial<Mesh>) =>
    builder.addNode({
      name: material.name,
      parent,
      mesh: builder.addMesh(square(builder.addMaterial(material), more)),
      translation: [0, height, 0],
      rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2],
      scale: [size, size, size],
    });
  const lightmap = builder.addTexture({
    name: 'light',
    bitmap: rowBitmap(0x00000060, 0x000000ff, 0x602000ff),
    wrap: 'clamp',
  });
  const colours = rowBitmap(0xffffffff, 0xffffffff, 0xffff00ff, 0x808080ff).rgba;
  addFloor({ name: 'Ground', colour: [0.4, 0.7, 0.3], lightmap }, 0, 20, 0, { lightmapUvs: square().uvs, colours });
  const water = builder.addNode({ name: 'Water', isGroup: true });
  addFloor({ name: 'Pond', colour: [0, 0.4, 1], opacity: 0.5, blend: 'alpha', isUnlit: true }, 0.1, 8, water);
  const texture = builder.addTexture({ name: 'glow', bitmap: rowBitmap(0x000000ff, 0xff8000ff), wrap: 'clamp' });
  addFloor({ name: 'Glow', texture, blend: 'add', isUnlit: true }, 0.2, 5, water);
  addFloor({ name: 'Shade', colour: [0.5, 0.5, 0.5], blend: 'multiply', isUnlit: true }, 0.3, 2, water);
  addFloor({ name: 'Cells' }, 0.4, 20, builder.addNode({ name: 'Walkable cells', isGroup: true, isHidden: true }));
  const parent = builder.addNode({ name: 'Models', isGroup: true });
  const model = sign();
  for (let index = 0; index < signCount; index++) {
    builder.addInstance(
      model,
      {
        name: `Sign ${index}`,
        parent,
        source: 'models/sign.bin',
        translation: [2 + (index % 6) * 3, 0, -10 - (Math.floor(index / 6) % 10)],
        scale: [index % 2 ? -1 : 1, 1, 1],
      },
      index === signCount - 1 ? 0.4 : 1,
    );
  }
  builder.addGap({ name: 'Well', parent, source: 'models/well.bin', translation: [15, 1, -4] });
  return {
    ...builder.scene,
    isMap: true,
    sun: { direction: [-1, 1, 1], colour: [0.6, 0.6, 0.6], ambient: [0.5, 0.5, 0.5] },
  };
}

/** The least and then the greatest x, y and z of the vertices that are shown at and below a node. */
export function boxOf(pose: Pose, top = 0, unit = 1): number[] {
  const box = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity];
  const below = new Set([top]);
  pose.scene.nodes.forEach(({ parent }, node) => below.has(parent) && below.add(node));
  for (const node of below) {
    if (!pose.isShown[node]) continue;
    pose.visitVertices(node, (point) =>
      point.forEach((value, axis) => {
        box[axis] = Math.min(box[axis], value / unit);
        box[axis + 3] = Math.max(box[axis + 3], value / unit);
      }),
    );
  }
  return box;
}
