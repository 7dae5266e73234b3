/** The triangles of quads whose four vertices follow each other: two along one edge, then the two across from them. */
export function quadIndices(quads: readonly number[]): Uint32Array<ArrayBuffer> {
  return new Uint32Array(quads.length * 6).map((_, at) => quads[Math.floor(at / 6)] * 4 + CORNERS[at % 6]);
}

const CORNERS = [0, 1, 2, 3, 2, 1];
