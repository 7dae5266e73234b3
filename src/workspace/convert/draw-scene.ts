// Draws a scene without WebGL, which workers and Node may lack. It is meant for small pictures: there is no
// perspective, each triangle has one shade, and a texture gives its nearest pixel.

import { mat4, vec3 } from 'gl-matrix';
import { newBitmap } from '../../assets/common/bitmaps';
import { checkLimit } from '../../bytes/limits';
import { drawnColour, NO_MATERIAL } from '../../model/scene/colours';
import { firstDirection, firstPose } from '../../model/scene/pose';
import { faceNormal } from '../../model/scene/triangles';
import type { Bitmap } from '../../model/shapes/picture';
import type { Blend, Material, Mesh, Scene, Texture } from '../../model/shapes/scene';

const MAX_VERTICES = 8_000_000;
/** The most triangles and pixels that are tried, which keeps a picture to a few seconds. */
const MAX_STEPS = 50_000_000;
/** Towards the lamp, as the camera sees it. */
const LAMP = vec3.normalize(vec3.create(), [0.6, 0.7, 1]);
const AMBIENT = 0.65;

/** A mesh as the camera sees it. */
interface Placed {
  mesh: Mesh;
  /** Rightwards, upwards and towards the camera. Once they are fitted, in pixels. */
  points: Float32Array;
  isMirrored: boolean;
}

/** The scene as it opens in the viewer, `side` pixels long at its longer side. Nothing if it shows no mesh. */
export function drawScene(scene: Scene, side: number): Bitmap | undefined {
  const placed = placeMeshes(scene);
  const [min, max] = [
    [Infinity, Infinity],
    [-Infinity, -Infinity],
  ];
  for (const { points } of placed) {
    for (let at = 0; at < points.length; at++) {
      if (at % 3 === 2) continue;
      min[at % 3] = Math.min(min[at % 3], points[at]);
      max[at % 3] = Math.max(max[at % 3], points[at]);
    }
  }
  const scale = side / Math.max(max[0] - min[0], max[1] - min[1]);
  if (!(scale > 0 && scale < Infinity)) return undefined;
  for (const { points } of placed)
    for (let at = 0; at < points.length; at++) points[at] = (points[at] - (min[at % 3] ?? 0)) * scale;
  const [width, height] = [0, 1].map((axis) => Math.round((max[axis] - min[axis]) * scale) || 1);
  const canvas = new Rasteriser(scene, width, height);
  for (const isBlended of [false, true]) {
    for (const one of placed) {
      for (const surface of one.mesh.surfaces) {
        const material = scene.materials[surface.material ?? -1] ?? NO_MATERIAL;
        if (Boolean(material.blend) === isBlended) canvas.drawSurface(one, surface.indices, material);
      }
    }
  }
  return canvas.finish();
}

function placeMeshes(scene: Scene): Placed[] {
  const pose = firstPose(scene);
  const view = mat4.lookAt(mat4.create(), firstDirection(scene), [0, 0, 0], [0, 1, 0]);
  const seen = vec3.create();
  let vertexCount = 0;
  return scene.nodes.flatMap(({ mesh: number }, node) => {
    if (number === undefined || !pose.isShown[node]) return [];
    const mesh = scene.meshes[number];
    vertexCount += mesh.positions.length / 3;
    checkLimit('the number of vertices in a thumbnail', vertexCount, MAX_VERTICES);
    const points = new Float32Array(mesh.positions.length);
    pose.visitVertices(node, (point, vertex) => points.set(vec3.transformMat4(seen, point, view), vertex * 3));
    return { mesh, points, isMirrored: mat4.determinant(pose.matrices[node]) < 0 };
  });
}

class Rasteriser {
  /** From 0 to 1 and multiplied by alpha, bottom row first. */
  private readonly pixels: Float32Array;
  private readonly depths: Float32Array;
  private steps = 0;

  constructor(
    private readonly scene: Scene,
    private readonly width: number,
    private readonly height: number,
  ) {
    this.pixels = new Float32Array(width * height * 4);
    this.depths = new Float32Array(width * height).fill(-Infinity);
  }

  drawSurface({ mesh, points, isMirrored }: Placed, indices: Uint32Array, material: Material): void {
    const { blend, alphaCutoff = 0, opacity = 1 } = material;
    const [texture, lightmap] = [material.texture, material.lightmap].map(
      (number) => this.scene.textures[number ?? -1],
    );
    const base = [...drawnColour(material, texture !== undefined), opacity];
    const normal = vec3.create();
    const colour = new Float32Array(4);
    for (let start = 0; start < indices.length; start += 3) {
      const facing = Math.sign(faceNormal(normal, points, indices, start)[2]);
      if (!material.isTwoSided && facing < 0 !== isMirrored) continue;
      const light = material.isUnlit ? 1 : AMBIENT + (1 - AMBIENT) * Math.max(0, facing * vec3.dot(normal, LAMP));
      this.fill(points, indices[start], indices[start + 1], indices[start + 2], (pixel, mix) => {
        const depth = mix(points, 3, 2);
        if (depth < this.depths[pixel]) return;
        const texel = texture && texelAt(texture, mesh.uvs, mix);
        const baked = lightmap && texelAt(lightmap, mesh.lightmapUvs, mix);
        for (let channel = 0; channel < 4; channel++) {
          let value = base[channel] * (channel < 3 ? light : 1);
          if (texture) value *= texture.bitmap.rgba[texel + channel] / 255;
          if (mesh.colours) value *= mix(mesh.colours, 4, channel) / 255;
          if (lightmap && channel < 3)
            value = (value * lightmap.bitmap.rgba[baked + 3] + lightmap.bitmap.rgba[baked + channel]) / 255;
          colour[channel] = Math.min(1, value);
        }
        if (colour[3] < alphaCutoff) return;
        if (!blend) this.depths[pixel] = depth;
        blendInto(this.pixels, pixel * 4, colour, blend);
      });
    }
  }

  finish(): Bitmap {
    const { width, height, pixels } = this;
    const bitmap = newBitmap(width, height);
    for (let at = 0; at < pixels.length; at++) {
      const row = Math.floor(at / (width * 4));
      const value = at % 4 === 3 ? pixels[at] : pixels[at] / pixels[at | 3];
      bitmap.rgba[at + (height - 1 - 2 * row) * width * 4] = Math.round(Math.min(1, value) * 255);
    }
    return bitmap;
  }

  /** Visits the pixels whose centres lie in the triangle of the vertices `a`, `b` and `c`. */
  private fill(points: Float32Array, a: number, b: number, c: number, visit: (pixel: number, mix: Mix) => void): void {
    const [ax, ay, bx, by] = [points[a * 3], points[a * 3 + 1], points[b * 3], points[b * 3 + 1]];
    const [cx, cy] = [points[c * 3], points[c * 3 + 1]];
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    const [left, right] = [Math.round(Math.min(ax, bx, cx)), Math.min(this.width, Math.round(Math.max(ax, bx, cx)))];
    const [bottom, top] = [Math.round(Math.min(ay, by, cy)), Math.min(this.height, Math.round(Math.max(ay, by, cy)))];
    this.steps += 1 + (right - left) * (top - bottom);
    checkLimit('the work of drawing a thumbnail', this.steps, MAX_STEPS);
    let [ofB, ofC] = [0, 0];
    const mix: Mix = (values, width, part) =>
      values[a * width + part] * (1 - ofB - ofC) + values[b * width + part] * ofB + values[c * width + part] * ofC;
    for (let y = bottom; y < top; y++) {
      for (let x = left; x < right; x++) {
        ofB = ((x + 0.5 - ax) * (cy - ay) - (y + 0.5 - ay) * (cx - ax)) / area;
        ofC = ((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax)) / area;
        if (ofB >= 0 && ofC >= 0 && ofB + ofC <= 1) visit(y * this.width + x, mix);
      }
    }
  }
}

/** One part of an attribute that has `width` numbers a vertex, at the pixel being visited. */
type Mix = (values: ArrayLike<number>, width: number, part: number) => number;

/** Where a pixel's bytes start in a texture. */
function texelAt({ bitmap: { width, height }, wrap }: Texture, uvs: Float32Array | undefined, mix: Mix): number {
  const along = (part: number, size: number): number => {
    const value = uvs ? mix(uvs, 2, part) : 0;
    const wrapped = !wrap
      ? value - Math.floor(value)
      : wrap === 'clamp'
        ? value
        : 1 - Math.abs((Math.abs(value) % 2) - 1);
    return Math.max(0, Math.min(size - 1, Math.floor(wrapped * size)));
  };
  return (along(1, height) * width + along(0, width)) * 4;
}

function blendInto(pixels: Float32Array, at: number, colour: Float32Array, blend: Blend | undefined): void {
  const alpha = blend ? colour[3] : 1;
  // Added light covers what is behind the picture as far as it is bright.
  const cover = blend === 'add' ? Math.max(colour[0], colour[1], colour[2]) : 1;
  for (let channel = 0; channel < 4; channel++) {
    const behind = pixels[at + channel];
    const value = channel < 3 ? colour[channel] : cover;
    if (blend === 'multiply') pixels[at + channel] = behind * value;
    else pixels[at + channel] = Math.min(1, value * alpha + behind * (blend === 'add' ? 1 : 1 - alpha));
  }
}
