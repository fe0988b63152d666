// One of everything that can be dragged. The check steps it, and reads it through `window.page`.
import { World } from 'hookean';
import { Binding, DebugView, Dragging } from 'hookean/three';
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setSize(innerWidth, innerHeight);
document.body.append(renderer.domElement);
const aspect = innerWidth / innerHeight;
const camera = location.hash.includes('flat')
  ? new THREE.OrthographicCamera(-2 * aspect, 2 * aspect, 2, -2)
  : new THREE.PerspectiveCamera(40, aspect);
camera.position.set(0, 1.5, 5.5);
camera.lookAt(0, 1, 0);
if (location.hash.includes('orbit')) new OrbitControls(camera, renderer.domElement).target.set(0, 1, 0);
const sun = new THREE.DirectionalLight('white', 2);
sun.position.set(1, 3, 2);
const scene = new THREE.Scene().add(sun, new THREE.HemisphereLight('white', 'black', 1));

const world = new World();
const binding = new Binding(world);
world.addBody({ type: 'static', shape: { type: 'plane' } });
const solid = (geometry, x, y) => {
  const mesh = new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: 'orange' }));
  scene.add(mesh.translateX(x).translateY(y));
  return mesh;
};
const things = {
  body: binding.addBody(solid(new THREE.BoxGeometry(0.4, 0.4, 0.4), -2, 0.2)),
  particle: world.addParticle({ position: [-1.3, 0, 0] }),
  rope: world.addRope({ from: [-0.7, 2, 0], to: [-0.7, 0.4, 0], pins: [0], radius: 0.02 }),
  cloth: binding.addCloth(solid(new THREE.PlaneGeometry(0.8, 1.4, 8, 14), 0.3, 1), { pins: 'top' }),
  softBody: binding.addSoftBody(solid(new THREE.SphereGeometry(0.25, 16, 12), 1.4, 0.25), { resolution: 3 }),
};
const sparks = world.addEmitter({ position: [2.1, 0.1, -1], velocity: [0, 5, 0], spread: 0.2, lifetime: 1, rate: 500 });
const debug = new DebugView(world);
scene.add(binding.draw(things.rope), binding.draw(things.particle), binding.draw(sparks), debug);
const dragging = new Dragging(binding, camera, renderer.domElement);

function run(seconds) {
  for (let step = 0; step < 60 * seconds; step++) binding.advance(1 / 60);
  renderer.render(scene, camera);
}

function pixelOf(point) {
  const { x, y } = new THREE.Vector3().copy(point).project(camera);
  return { x: ((x + 1) * innerWidth) / 2, y: ((1 - y) * innerHeight) / 2 };
}

run(1);
window.page = { run, pixelOf, things, camera, dragging, binding, debug, renderer };
