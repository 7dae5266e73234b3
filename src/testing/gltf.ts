import { validateBytes } from 'gltf-validator';
import { AnimationMixer, Box3, LoopOnce, type Object3D, SkinnedMesh, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { type Bytes, standalone } from '../bytes/arrays';

/** What Khronos's validator calls errors. */
export async function gltfErrors(glb: Bytes): Promise<string[]> {
  const { issues } = await validateBytes(glb, { maxIssues: 0 });
  return issues.messages.filter(({ severity }) => severity === 0).map(({ code, pointer }) => `${code} at ${pointer}`);
}

/** Poses a .glb with three.js, which shares no code with our writer. Positions are in glTF's axes and metres. */
export async function loadGlb(glb: Bytes) {
  // Node cannot decode images the way three.js does.
  const loader = new GLTFLoader().register(() => ({ name: 'no-images', loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(standalone(glb).buffer, '');
  const bones: Object3D[] = [];
  scene.traverse((node) => {
    if (node instanceof SkinnedMesh && bones.length === 0) bones.push(...node.skeleton.bones);
  });
  const mixer = new AnimationMixer(scene);
  function pose(animation?: number, time = 0) {
    mixer.stopAllAction();
    if (animation !== undefined) {
      const action = mixer.clipAction(animations[animation]).setLoop(LoopOnce, 1).play();
      action.clampWhenFinished = true;
      mixer.setTime(time);
    }
    scene.updateMatrixWorld(true);
    const { min, max } = new Box3().setFromObject(scene, true);
    const bonePositions = bones.map((bone) => bone.getWorldPosition(new Vector3()).toArray());
    return { min: min.toArray(), max: max.toArray(), bonePositions };
  }
  return { animations, pose };
}

/** The largest difference between two equally nested arrays of numbers. */
export function largestGap(found: (number | number[])[], expected: (number | number[])[]) {
  const [a, b] = [found.flat(), expected.flat()];
  return a.length === b.length ? Math.max(...a.map((value, index) => Math.abs(value - b[index]))) : Number.NaN;
}
