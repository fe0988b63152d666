// An ordinary three.js page: a floor, lights, a camera, and one model that the user can replace.
import {
  Box3,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { liesFlat } from '../../scenes/mesh.ts';
import { MESH_EXTENSIONS, readMeshFile } from '../mesh-file/read.ts';

/** m. Models come in any units, so each is scaled to this size. */
const SIZE = 1.5;

export const renderer: WebGLRenderer = new WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

export const camera: PerspectiveCamera = new PerspectiveCamera(40);
camera.position.set(-1.6, 1.7, 3.6);
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(0, 1.1, 0);
controls.update();

function resize(): void {
  renderer.setPixelRatio(devicePixelRatio);
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

export const floor: Mesh = new Mesh(new PlaneGeometry(40, 40), new MeshStandardMaterial({ color: 0x5d6b7a }));
floor.rotation.x = -Math.PI / 2;
floor.receiveShadow = true;

const sun = new DirectionalLight('white', 2.2);
sun.position.set(-3, 5, 3);
sun.castShadow = true;

export const scene: Scene = new Scene().add(floor, sun, new HemisphereLight('white', 0x666677, 1.2));
scene.background = new Color(0x8fb0d0);

/** In a group of its own, so that the model keeps whatever transform it came with. */
function hangUp(model: Object3D): Group {
  const holder = new Group().add(model);
  const box = new Box3().setFromObject(holder);
  // A sheet that lies flat has no top to hang by, so it is stood on its edge.
  if (liesFlat(box.getSize(new Vector3()))) box.setFromObject(holder.rotateX(Math.PI / 2));
  const scale = SIZE / Math.max(...box.getSize(new Vector3()));
  holder.scale.setScalar(scale);
  box.getCenter(holder.position).multiplyScalar(-scale).y += 1.2;
  holder.traverse((object) => {
    object.castShadow = true;
  });
  return holder;
}

/** Calls `use` with a banner, and then with each model that the user chooses. What it returns goes with the model. */
export function onModel(use: (model: Object3D) => { remove(): void }): void {
  let takeDown = (): void => {};
  const show = (model: Object3D): void => {
    const holder = hangUp(model);
    const made = use(holder);
    takeDown();
    scene.add(holder);
    takeDown = () => {
      made.remove();
      scene.remove(holder);
    };
  };
  show(new Mesh(new PlaneGeometry(1, 1.2, 24, 28), new MeshStandardMaterial({ color: 0xc0392b })));

  const input = document.querySelector('input') as HTMLInputElement;
  const output = document.querySelector('output') as HTMLOutputElement;
  input.accept = MESH_EXTENSIONS.join();
  input.addEventListener('change', async () => {
    const [file] = input.files ?? [];
    try {
      if (file) show((await readMeshFile(file.name, await file.arrayBuffer(), true)).object);
      output.value = '';
    } catch (error) {
      output.value = (error as Error).message;
    }
  });
}
