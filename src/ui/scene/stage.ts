import {
  Box3,
  Color,
  DirectionalLight,
  GridHelper,
  Group,
  HemisphereLight,
  MathUtils,
  PerspectiveCamera,
  Points,
  PointsMaterial,
  SkeletonHelper,
  Vector3,
  WebGLRenderer,
  Scene as World,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Motion, Scene } from '../../model/shapes/scene';
import { type Look, Puppet } from './puppet';
import { REHEARSAL } from './rehearsal';

const FIELD_OF_VIEW = 30;
/** From the model to the camera: in front, a little to the left and above. */
const FIRST_DIRECTION = new Vector3(-0.4, 0.28, 1).normalize();
const MARGIN = 1.08;
const POSES_MEASURED = 6;
const BONE_COLOUR = '#1f9bff';
const GRID_COLOUR = '#888888';

/** Nothing without WebGL. */
export function createStage(): Stage | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true });
  return context ? new Stage(new WebGLRenderer({ canvas, context, alpha: true })) : undefined;
}

/** A camera, lights and a floor around one model. It draws only when something has changed. */
export class Stage {
  private readonly world = new World();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls = new OrbitControls(this.camera);
  private readonly floor = new GridHelper(1, 20, GRID_COLOUR, GRID_COLOUR);
  private shown?: { puppet: Puppet; bones: SkeletonHelper };
  private duration = 0;
  private time = 0;
  /** Until the user moves the camera, it follows the motion and the size of the view. */
  private isFramed = true;
  private needsFraming = false;
  private request = 0;

  constructor(private readonly renderer: WebGLRenderer) {
    const lamp = new DirectionalLight('white', 1.7);
    lamp.position.set(0.6, 0.7, 1);
    this.camera.add(lamp, lamp.target);
    this.floor.material.setValues({ transparent: true, opacity: 0.22, depthWrite: false });
    this.world.add(this.camera, this.floor, new HemisphereLight('white', '#a8a29a', 2));
    this.controls.addEventListener('change', () => this.invalidate());
    this.controls.addEventListener('start', () => (this.isFramed = false));
    renderer.domElement.addEventListener('webglcontextrestored', () => this.invalidate());
    this.rehearse();
  }

  /** Shows a scene in `holder`, until the function that it returns is called. */
  show(scene: Scene, holder: HTMLElement): () => void {
    const { renderer, controls, world } = this;
    const puppet = new Puppet(scene);
    const bones = boneOverlay(puppet);
    const group = new Group().add(puppet.root, bones);
    world.add(group);
    this.shown = { puppet, bones };
    holder.append(renderer.domElement);
    controls.connect(holder);
    const observer = new ResizeObserver(() => this.resize(holder));
    observer.observe(holder);
    this.frame();
    return () => {
      observer.disconnect();
      controls.disconnect();
      renderer.domElement.remove();
      world.remove(group);
      puppet.dispose();
      bones.geometry.dispose();
      this.shown = undefined;
    };
  }

  setLook(look: Look): void {
    if (!this.shown) return;
    this.shown.puppet.setLook(look);
    this.shown.bones.visible = look.bones;
    this.invalidate();
  }

  setMotion(motion: Motion | undefined): void {
    this.shown?.puppet.setMotion(motion);
    this.duration = motion?.duration ?? 0;
    this.needsFraming = this.isFramed;
    this.invalidate();
  }

  setTime(time: number): void {
    this.time = time;
    this.invalidate();
  }

  /** Fits the whole of the motion in view. */
  frame(): void {
    this.isFramed = true;
    this.needsFraming = true;
    this.invalidate();
  }

  /** The angles are in radians; `nearer` above 1 zooms in. */
  orbit(left: number, up: number, nearer: number): void {
    this.isFramed = false;
    this.controls.rotateLeft(left);
    this.controls.rotateUp(up);
    this.controls.dollyOut(nearer);
  }

  /** Drivers finish compiling a shader only when it first draws something. */
  private rehearse(): void {
    const puppet = new Puppet(REHEARSAL);
    puppet.setLook({ textures: true, wireframe: false, bones: false });
    this.world.add(puppet.root);
    this.aimAt(this.measure(puppet, false));
    this.renderer.render(this.world, this.camera);
    this.renderer.getContext().flush();
    this.world.remove(puppet.root);
    puppet.dispose();
  }

  private resize({ clientWidth, clientHeight }: HTMLElement): void {
    if (clientWidth === 0 || clientHeight === 0) return;
    this.renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(2, devicePixelRatio));
    this.camera.aspect = clientWidth / clientHeight;
    this.needsFraming = this.isFramed;
    // Resizing clears the canvas, and waiting for the next frame would flicker.
    this.draw();
  }

  private invalidate(): void {
    this.request ||= requestAnimationFrame(() => this.draw());
  }

  private draw(): void {
    const { camera, controls, shown } = this;
    if (shown && this.needsFraming) this.aimAt(this.measure(shown.puppet, shown.bones.visible));
    cancelAnimationFrame(this.request);
    this.request = 0;
    if (!shown) return;
    shown.puppet.pose(this.time);
    const distance = controls.getDistance();
    [camera.near, camera.far] = [distance / 100, distance * 100];
    camera.updateProjectionMatrix();
    this.renderer.render(this.world, camera);
  }

  private measure(puppet: Puppet, withBones: boolean): Box3 {
    const box = new Box3();
    const poses = this.duration > 0 ? POSES_MEASURED : 0;
    for (let pose = 0; pose <= poses; pose++) {
      puppet.pose((this.duration * pose) / POSES_MEASURED);
      puppet.measure(box, withBones);
    }
    return box;
  }

  private aimAt(box: Box3): void {
    const { camera, controls, floor } = this;
    const size = box.getSize(new Vector3());
    const span = size.length() || 1;
    box.getCenter(controls.target);
    camera.position.copy(controls.target).add(FIRST_DIRECTION);
    camera.lookAt(controls.target);
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) / MARGIN;
    const toView = camera.quaternion.clone().invert();
    // The camera backs away until it sees all eight corners.
    const distances = Array.from({ length: 8 }, (_, corner) => {
      const signs = new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)));
      const { x, y, z } = signs.multiply(size).applyQuaternion(toView);
      return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    });
    camera.position.copy(controls.target).addScaledVector(FIRST_DIRECTION, Math.max(span / 2, ...distances));
    [controls.minDistance, controls.maxDistance] = [span / 50, span * 50];
    controls.update();
    floor.scale.setScalar(2 * span);
    floor.position.set(controls.target.x, 0, controls.target.z);
    this.needsFraming = false;
  }
}

/** Lines and joints that show through the meshes. */
function boneOverlay({ root }: Puppet): SkeletonHelper {
  const colour = new Color(BONE_COLOUR);
  const lines = new SkeletonHelper(root).setColors(colour, colour);
  const look = { color: colour, size: 5, sizeAttenuation: false, depthTest: false, transparent: true };
  lines.add(new Points(lines.geometry, new PointsMaterial(look)));
  lines.traverse((part) => (part.frustumCulled = false));
  return lines;
}
