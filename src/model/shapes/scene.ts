import type { Bitmap } from './picture';

export type Vector = [x: number, y: number, z: number];
export type Quaternion = [x: number, y: number, z: number, w: number];
/** From 0 to 1, in sRGB, as games state their colours. */
export type Rgb = [red: number, green: number, blue: number];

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
  /** An index into `Scene.meshes`. Any number of nodes may show the same mesh. */
  mesh?: number;
  /** Hides the node and all below it, until a `visibility` track or the group's switch says otherwise. */
  isHidden?: boolean;
  /** The viewer offers a switch with this node's name, such as "Water", which shows or hides all below it. */
  isGroup?: boolean;
  /** The path in the stack of the file that this node and all below it come from. A click names it and leads there. */
  source?: string;
  /** Set where `source` is absent or unreadable, so that the node only marks the gap. */
  isMissing?: boolean;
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

/** It lies in the space of each node that shows it. With a skin, only the bones place it. */
export interface Mesh {
  name: string;
  positions: Float32Array<ArrayBuffer>;
  /** Of length 1. */
  normals?: Float32Array<ArrayBuffer>;
  /** (0, 0) is the first pixel of a texture's top row. */
  uvs?: Float32Array<ArrayBuffer>;
  /** The second set of coordinates, for `Material.lightmap`. */
  lightmapUvs?: Float32Array<ArrayBuffer>;
  /** R, G, B and A bytes for each vertex, in sRGB. They multiply the material's colour. */
  colours?: Uint8Array<ArrayBuffer>;
  skin?: Skin;
  surfaces: Surface[];
}

/** How a surface joins what is behind it: mixed by its alpha, added in proportion to its alpha, or multiplied. */
export type Blend = 'alpha' | 'add' | 'multiply';

/** A value at each of some times. The first and the last hold before and after them. */
export interface Keys {
  /** In seconds, rising, from 0 or later. Never empty. */
  times: Float32Array<ArrayBuffer>;
  values: Float32Array<ArrayBuffer>;
}

/** How a texture changes while any motion plays. It is turned and scaled about its middle, and then moved. */
export interface TextureMotion extends Partial<Record<'offsetU' | 'offsetV' | 'scaleU' | 'scaleV' | 'angle', Keys>> {
  /** It repeats after this many seconds, above 0. */
  period: number;
  /** Textures that take the place of the material's own, in equal turns. */
  frames?: number[];
}

export interface Material {
  name: string;
  texture?: number;
  textureMotion?: TextureMotion;
  /** The name of the texture that it should have, if that file is absent. */
  missingTexture?: string;
  /** Multiplies the texture, or stands in for it. */
  colour?: Rgb;
  /** From 0 to 1. It multiplies the alpha of the texture. */
  opacity?: number;
  /** Pixels whose alpha, from 0 to 1, is lower are holes. Without this or `blend`, alpha is ignored. */
  alphaCutoff?: number;
  blend?: Blend;
  /** Otherwise a triangle is seen only from its front. */
  isTwoSided?: boolean;
  /** Its colours are shown as they are, whatever the light. */
  isUnlit?: boolean;
  /** A texture of baked light. Its alpha multiplies the lit colour, and then its R, G and B are added. */
  lightmap?: number;
}

export interface Texture {
  name: string;
  bitmap: Bitmap;
  /** What lies beyond its edges. By default it repeats. */
  wrap?: 'clamp' | 'mirror';
}

/** Key frames that replace one property of a node. */
export interface Track extends Keys {
  node: number;
  /** `visibility` has one number a key, 0 or 1, and always steps. */
  property: keyof Transform | 'visibility';
  /** Each key holds until the next. Otherwise straight lines join them. */
  isStepped?: boolean;
  /** Set where the track repeats after this many seconds, above 0, however long its motion lasts. */
  period?: number;
}

export interface Motion {
  name: string;
  /** In seconds. */
  duration: number;
  /** Empty where only textures move. */
  tracks: Track[];
}

/** A surface gets `ambient`, and as much of `colour` as it faces the sun. */
export interface Sun {
  /** Towards the sun, with +Y up: the root's transform does not apply. */
  direction: Vector;
  colour: Rgb;
  ambient: Rgb;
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
  /** Without it, a lamp follows the camera. */
  sun?: Sun;
  /** A map is first seen from high up, and has its own ground in place of the viewer's grid. */
  isMap?: boolean;
}
