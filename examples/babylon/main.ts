// npm run example:babylon
import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { type Body, World } from 'hookean';

const COUNT = 60;
/** m. */
const SIZE = 0.5;

const engine = new Engine(document.querySelector('canvas'), true);
const scene = new Scene(engine);
new ArcRotateCamera('camera', -1, 1.1, 10, new Vector3(0, 1, 0), scene).attachControl();
new HemisphericLight('sky', new Vector3(0.3, 1, -0.5), scene);
const red = new StandardMaterial('red', scene);
red.diffuseColor.set(1, 0.3, 0.2);

const world = new World();
world.addBody({ type: 'static', shape: { type: 'plane' } });
CreateGround('ground', { width: 40, height: 40 }, scene);

const bodies: Body[] = [];
const meshes: Mesh[] = [];
for (let i = 0; i < COUNT; i++) {
  const mesh = CreateBox('crate', { size: SIZE }, scene);
  mesh.material = red;
  mesh.position.set((i % 3) - 1, 1 + Math.floor(i / 9), (Math.floor(i / 3) % 3) - 1);
  mesh.rotationQuaternion = Quaternion.FromEulerAngles(i, 2 * i, 0);
  meshes.push(mesh);
  // Babylon's vectors and quaternions pass as they are, whether the scene is left-handed or right-handed.
  const { position, rotationQuaternion: rotation } = mesh;
  bodies.push(world.addBody({ shape: { type: 'box', size: [SIZE, SIZE, SIZE] }, position, rotation }));
}

// x, y, z and a quaternion for each body, between its last two steps.
const poses = new Float32Array(7 * COUNT);
const blended = { interpolate: true };
engine.runRenderLoop(() => {
  world.advance(engine.getDeltaTime() / 1000);
  world.readPoses(bodies, poses, blended);
  for (let i = 0; i < COUNT; i++) {
    meshes[i].position.fromArray(poses, 7 * i);
    meshes[i].rotationQuaternion?.fromArray(poses, 7 * i + 3);
  }
  scene.render();
});
addEventListener('resize', () => engine.resize());
