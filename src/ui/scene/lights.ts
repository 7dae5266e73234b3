import { Color, DirectionalLight, Group, HemisphereLight, type Object3D, SRGBColorSpace } from 'three';
import type { Rgb, Sun } from '../../model/shapes/scene';

const toColour = (rgb: readonly number[]): Color =>
  new Color().setRGB(...(rgb.map((value) => Math.min(1, value)) as Rgb), SRGBColorSpace);

/** A scene's sun, or else a lamp beside the camera. They are the same two lights, so that both use the same shaders. */
export class Lights extends Group {
  private readonly direct = new DirectionalLight();
  private readonly sky = new HemisphereLight();

  constructor(private readonly camera: Object3D) {
    super();
    this.add(this.sky);
  }

  setSun(sun: Sun | undefined): void {
    const { direct, sky } = this;
    (sun ? this : this.camera).add(direct, direct.target);
    direct.position.fromArray(sun?.direction ?? [0.6, 0.7, 1]);
    if (sun) {
      // Games add light in sRGB. This matches them in full shade and in full sun. Three.js divides all light by pi.
      const shade = toColour(sun.ambient);
      direct.color = toColour(sun.ambient.map((value, channel) => value + sun.colour[channel])).sub(shade);
      [sky.color, sky.groundColor, direct.intensity, sky.intensity] = [shade, shade, Math.PI, Math.PI];
    } else {
      Object.assign(direct, { color: new Color('white'), intensity: 1.7 });
      Object.assign(sky, { color: new Color('white'), groundColor: new Color('#a8a29a'), intensity: 2 });
    }
  }
}
