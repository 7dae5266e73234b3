import { BufferAttribute, BufferGeometry, LineBasicMaterial, LineSegments, Points, PointsMaterial } from 'three';
import type { Pose } from '../../model/scene/pose';
import type { Scene } from '../../model/shapes/scene';

const LOOK = { color: '#1f9bff', depthTest: false, transparent: true };

/** Lines and joints that show through the meshes. */
export class BoneOverlay extends LineSegments {
  /** The nodes at the two ends of each line. */
  private readonly ends: number[];

  constructor({ nodes, skeletons }: Scene) {
    super(new BufferGeometry(), new LineBasicMaterial(LOOK));
    const bones = new Set(skeletons.flatMap((skeleton) => skeleton.bones));
    this.ends = [...bones].flatMap((bone) => [bone, bones.has(nodes[bone].parent) ? nodes[bone].parent : bone]);
    this.geometry.setAttribute('position', new BufferAttribute(new Float32Array(this.ends.length * 3), 3));
    this.add(new Points(this.geometry, new PointsMaterial({ ...LOOK, size: 5, sizeAttenuation: false })));
  }

  follow({ matrices }: Pose): void {
    const points = this.geometry.getAttribute('position');
    this.ends.forEach((node, at) => points.setXYZ(at, matrices[node][12], matrices[node][13], matrices[node][14]));
    points.needsUpdate = true;
  }
}
