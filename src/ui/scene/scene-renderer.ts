import {
  Box3,
  Box3Helper,
  GridHelper,
  type LineBasicMaterial,
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Vector2,
  Vector3,
  WebGLRenderer,
  Scene as World,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { firstDirection } from '../../model/scene/pose';
import type { Motion, Scene } from '../../model/shapes/scene';
import { FrameOutput } from './frame-output';
import { Lights } from './lights';
import type { Look } from './materials';
import { SceneObjects } from './scene-objects';

const FIELD_OF_VIEW = 30;
/** A hair towards the front, which keeps the back at the top of the view. */
const ABOVE = new Vector3(0, 1, 1e-4);
const MARGIN = 1.08;
const POSES_MEASURED = 6;
const GRID_COLOUR = '#888888';
const PICKED_COLOUR = '#ffb000';

const pixelRatio = (): number => Math.min(2, devicePixelRatio);

/** Nothing without WebGL. */
export function createRenderer(): SceneRenderer | undefined {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true, preserveDrawingBuffer: true });
  return context ? new SceneRenderer(new WebGLRenderer({ canvas, context, alpha: true })) : undefined;
}

/** A camera, lights and a floor around one scene. It draws only when something has changed. */
export class SceneRenderer {
  private readonly world = new World();
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly controls = new OrbitControls(this.camera);
  private readonly lights = new Lights(this.camera);
  private readonly floor = new GridHelper(1, 20, GRID_COLOUR, GRID_COLOUR);
  private readonly outline = new Box3Helper(new Box3(), PICKED_COLOUR);
  private shown?: SceneObjects;
  private motion?: Motion;
  private time = 0;
  private groups: ReadonlyMap<string, boolean> = new Map();
  private picked?: number;
  /** Until the user moves the camera, it follows the motion and the size of the view. */
  private isFramed = true;
  private isFromAbove = false;
  private needsFraming = false;
  private needsPosing = false;
  private needsDrawing = false;
  private isScheduled = false;
  private readonly output: FrameOutput;
  private holder?: HTMLElement;
  /** The holder that the latest frame was drawn for. */
  private drawnIn?: HTMLElement;

  constructor(private readonly renderer: WebGLRenderer) {
    this.output = new FrameOutput(renderer.getContext() as WebGL2RenderingContext);
    this.floor.material.setValues({ transparent: true, opacity: 0.22, depthWrite: false });
    (this.outline.material as LineBasicMaterial).setValues({ transparent: true, depthTest: false });
    this.world.add(this.camera, this.floor, this.lights, this.outline);
    this.controls.addEventListener('change', () => this.invalidate());
    this.controls.addEventListener('start', () => (this.isFramed = false));
    renderer.domElement.addEventListener('webglcontextrestored', () => this.invalidate());
  }

  /** Shows a scene in `holder`, until the function that it returns is called. The camera stays where it is. */
  show(scene: Scene, holder: HTMLElement): () => void {
    const { controls, world } = this;
    const objects = new SceneObjects(scene);
    world.add(objects.root);
    this.shown = objects;
    this.lights.setSun(scene.sun);
    this.floor.visible = !scene.isMap;
    controls.zoomToCursor = Boolean(scene.isMap);
    controls.screenSpacePanning = !scene.isMap;
    this.holder = holder;
    controls.connect(holder);
    const observer = new ResizeObserver(() => this.hasSizeOf(holder) || this.invalidate());
    observer.observe(holder);
    this.invalidatePose();
    return () => {
      observer.disconnect();
      controls.disconnect();
      world.remove(objects.root);
      objects.dispose();
      this.shown = this.holder = this.motion = this.picked = undefined;
    };
  }

  setLook(look: Look): void {
    this.shown?.setLook(look);
    this.invalidatePose();
  }

  setMotion(motion: Motion | undefined): void {
    this.motion = motion;
    this.needsFraming = this.isFramed;
    this.invalidatePose();
  }

  setTime(time: number): void {
    this.time = time;
    this.invalidatePose();
  }

  /** Which groups the user has switched on or off, by their names. */
  setGroups(groups: ReadonlyMap<string, boolean>): void {
    this.groups = groups;
    this.invalidatePose();
  }

  /** Outlines a node and those below it. */
  setPicked(node: number | undefined): void {
    this.picked = node;
    this.invalidatePose();
  }

  /** The node that names the file of what is seen at a point. The view reaches from -1 to 1, rightwards and upwards. */
  sourceNodeAt(x: number, y: number): number | undefined {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2(x, y), this.camera);
    return this.shown?.sourceNodeOn(ray);
  }

  /** Fits the whole of the motion in view. */
  frame(isFromAbove = false): void {
    this.isFromAbove = isFromAbove;
    this.isFramed = true;
    this.needsFraming = true;
    this.invalidatePose();
  }

  /** The angles are in radians; `nearer` above 1 zooms in. */
  orbit(left: number, up: number, nearer: number): void {
    this.isFramed = false;
    this.controls.rotateLeft(left);
    this.controls.rotateUp(up);
    this.controls.dollyOut(nearer);
  }

  /** Moves the scene by pixels, as dragging does. */
  pan(right: number, down: number): void {
    this.isFramed = false;
    this.controls.pan(right, down);
  }

  private invalidate(): void {
    this.needsDrawing = true;
    this.holder?.setAttribute('aria-busy', 'true');
    if (!this.isScheduled) requestAnimationFrame(() => this.advance());
    this.isScheduled = true;
  }

  /** Shows the frame that is finished, and starts the next. A slow card thus skips frames and builds up no queue. */
  private advance(): void {
    const { output, holder, shown } = this;
    const isCollected = output.collect();
    if (isCollected && holder && this.drawnIn === holder && output.canvas.parentNode !== holder)
      holder.append(output.canvas);
    if (!output.isWaiting && this.needsDrawing && holder && shown) this.draw(shown, holder);
    this.isScheduled = output.isWaiting;
    if (output.isWaiting) requestAnimationFrame(() => this.advance());
    else holder?.removeAttribute('aria-busy');
  }

  private hasSizeOf({ clientWidth, clientHeight }: HTMLElement): boolean {
    const { renderer } = this;
    const { x, y } = renderer.getSize(new Vector2());
    return x === clientWidth && y === clientHeight && renderer.getPixelRatio() === pixelRatio();
  }

  private invalidatePose(): void {
    this.needsPosing = true;
    this.invalidate();
  }

  private draw(shown: SceneObjects, holder: HTMLElement): void {
    const { camera, controls, outline, picked } = this;
    if (holder.clientWidth === 0 || holder.clientHeight === 0) return;
    if (!this.hasSizeOf(holder)) {
      this.renderer.setDrawingBufferSize(holder.clientWidth, holder.clientHeight, pixelRatio());
      this.needsFraming ||= this.isFramed;
    }
    camera.aspect = holder.clientWidth / holder.clientHeight;
    if (this.needsFraming) this.frameNow(shown);
    if (this.needsPosing) {
      shown.setPose(this.motion, this.time, this.groups);
      outline.visible = picked !== undefined && !shown.measure(outline.box.makeEmpty(), picked).isEmpty();
      this.needsPosing = false;
    }
    const distance = controls.getDistance();
    // The farthest that the camera may go is also beyond the far end of the scene.
    [camera.near, camera.far] = [distance / 100, distance + controls.maxDistance];
    camera.updateProjectionMatrix();
    this.renderer.render(this.world, camera);
    this.output.submit();
    this.drawnIn = holder;
    this.needsDrawing = false;
  }

  private frameNow(shown: SceneObjects): void {
    const { scene } = shown;
    const box = new Box3();
    // What moves on a map stays within it.
    const duration = scene.isMap ? 0 : (this.motion?.duration ?? 0);
    for (let pose = 0; pose <= (duration > 0 ? POSES_MEASURED : 0); pose++) {
      shown.setPose(this.motion, (duration * pose) / POSES_MEASURED, this.groups);
      shown.measure(box);
    }
    const span = this.aimAt(box, this.isFromAbove ? ABOVE : new Vector3(...firstDirection(scene)).normalize());
    this.controls.minDistance = span / (scene.isMap ? 500 : 50);
    this.controls.maxDistance = span * 50;
    this.controls.update();
    this.needsFraming = false;
    this.needsPosing = true;
  }

  /** Gives the length of the box's diagonal. */
  private aimAt(box: Box3, direction: Vector3): number {
    const { camera, controls, floor } = this;
    const size = box.getSize(new Vector3());
    const span = size.length() || 1;
    box.getCenter(controls.target);
    camera.position.copy(controls.target).add(direction);
    camera.lookAt(controls.target);
    const slope = Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2)) / MARGIN;
    const toView = camera.quaternion.clone().invert();
    // The camera backs away until it sees all eight corners.
    const distances = Array.from({ length: 8 }, (_, corner) => {
      const signs = new Vector3(...[1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)));
      const { x, y, z } = signs.multiply(size).applyQuaternion(toView);
      return z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope;
    });
    camera.position.copy(controls.target).addScaledVector(direction, Math.max(span / 2, ...distances));
    floor.scale.setScalar(2 * span);
    floor.position.set(controls.target.x, 0, controls.target.z);
    return span;
  }
}
