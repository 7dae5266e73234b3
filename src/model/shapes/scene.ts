import type { Bitmap } from './picture';

export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];

/** Scales, then rotates, then moves. */
export interface Transform {
  translation: Vector;
  /** Of length 1. */
  rotation: Quaternion;
  /** Negative where it mirrors. */
  scale: Vector;
}

export interface SceneNode extends Transform {
  name: string;
  /** An earlier node, or -1 for the first. */
  parent: number;
}

export interface Skeleton {
  /** Indices into `Scene.nodes`. */
  bones: number[];
  /** From a mesh's space to each bone's: 16 numbers a bone, column by column. */
  inverseBinds: Float32Array<ArrayBuffer>;
}

export const BONES_PER_VERTEX = 4;

export interface Skin {
  skeleton: number;
  /** For each vertex, indices into `Skeleton.bones`; 0 where the weight is 0, and otherwise distinct. */
  bones: Uint16Array<ArrayBuffer>;
  /** Each vertex's add up to 1. */
  weights: Float32Array<ArrayBuffer>;
}

/** The triangles of a mesh that share a material. */
export interface Surface {
  /** Three vertices a triangle, counter-clockwise. Never empty. */
  indices: Uint32Array<ArrayBuffer>;
  material?: number;
}

/** It lies in the space of the first node. */
export interface Mesh {
  name: string;
  positions: Float32Array<ArrayBuffer>;
  /** Of length 1. */
  normals?: Float32Array<ArrayBuffer>;
  /** (0, 0) is the first pixel of a texture's top row. Textures repeat. */
  uvs?: Float32Array<ArrayBuffer>;
  skin?: Skin;
  surfaces: Surface[];
}

export interface Material {
  name: string;
  texture?: number;
  /** Pixels whose alpha, from 0 to 1, is lower are holes. Without it, alpha is ignored. */
  alphaCutoff?: number;
}

export interface Texture {
  name: string;
  bitmap: Bitmap;
}

/** Key frames, with straight lines between them, that replace one part of a node's transform. */
export interface Track {
  node: number;
  property: keyof Transform;
  /** In seconds, rising. */
  times: Float32Array<ArrayBuffer>;
  values: Float32Array<ArrayBuffer>;
}

export interface Motion {
  name: string;
  /** In seconds. */
  duration: number;
  /** Never empty. */
  tracks: Track[];
}

/** Plain data, in which every number is finite and every index is in range. */
export interface Scene {
  /** The first is the root. It turns the file's own axes and units into metres, with +Y up and +Z to the front. */
  nodes: SceneNode[];
  skeletons: Skeleton[];
  meshes: Mesh[];
  materials: Material[];
  textures: Texture[];
  /** The one to play first comes first. */
  motions: Motion[];
}
