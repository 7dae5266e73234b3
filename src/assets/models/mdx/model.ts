// An MDX as it is stored. In every index, -1 means none.

export interface Sequence {
  name: string;
  /** In milliseconds, on the timeline that all sequences share. */
  start: number;
  end: number;
}

export const Interpolation = { step: 0, linear: 1, hermite: 2, bezier: 3 } as const;

export interface KeyTrack {
  interpolation: number;
  /** Where it is set, the track loops by itself, whichever sequence plays. */
  globalSequence: number;
  times: number[];
  /** Each key's value. With Hermite and Bézier curves, an in-tangent and an out-tangent follow it. */
  values: number[];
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
  groupSizes: Uint32Array;
  /** The node ids of one group after another. */
  groupNodes: Int32Array;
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
