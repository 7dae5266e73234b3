// An MDX as it is stored. In every index, -1 means none. Its arrays may be views of the file.

import type { KeyTrack } from './key-track';

export interface Sequence {
  name: string;
  /** In milliseconds, on the timeline that all sequences share. */
  start: number;
  end: number;
}

export interface KeyTracks {
  translation?: KeyTrack;
  rotation?: KeyTrack;
  scale?: KeyTrack;
  alpha?: KeyTrack;
  /** Its keys are blue, green, red. */
  colour?: KeyTrack;
  texture?: KeyTrack;
  glow?: KeyTrack;
  rimColour?: KeyTrack;
  rimAlpha?: KeyTrack;
  rimTeamColour?: KeyTrack;
}

export interface MdxTexture {
  /** Not 0 for a texture that the game chooses, such as the team's colour. */
  replaceable: number;
  path: string;
  flags: number;
}

export interface MdxLayer {
  filterMode: number;
  flags: number;
  texture: number;
  uvSet: number;
  alpha: number;
  tracks: KeyTracks;
}

export interface MdxMaterial {
  priority: number;
  shader?: string;
  layers: MdxLayer[];
}

export interface Geoset {
  name?: string;
  material: number;
  levelOfDetail: number;
  positions: Float32Array<ArrayBuffer>;
  normals: Float32Array<ArrayBuffer>;
  indices: Uint16Array;
  vertexGroups: Uint8Array;
  groupSizes: number[];
  /** The node ids of one group after another. */
  groupNodes: number[];
  /** In place of the groups: four node ids and four weights for each vertex. */
  skin?: Uint8Array;
  uvSets: Float32Array<ArrayBuffer>[];
}

export interface GeosetAnimation {
  geoset: number;
  alpha: number;
  colour?: number[];
  tracks: KeyTracks;
}

export interface MdxNode {
  name: string;
  kind: string;
  id: number;
  parent: number;
  flags: number;
  tracks: KeyTracks;
  /** The file that an attachment or an emitter shows. */
  path?: string;
  particles?: Record<string, number>;
}

export interface MdxModel {
  name: string;
  version: number;
  sequences: Sequence[];
  /** Their lengths, in milliseconds. */
  globalSequences: number[];
  textures: MdxTexture[];
  materials: MdxMaterial[];
  geosets: Geoset[];
  geosetAnimations: GeosetAnimation[];
  nodes: MdxNode[];
  /** Three numbers for each node id, in the model's space. */
  pivots: Float32Array;
}
