// Short runs, 4 m across. Each yields true where a picture is to be kept, and false for any other frame.
import { DebugView } from 'hookean/three';
import * as THREE from 'three';
import { PointsNodeMaterial, TSL } from 'three/webgpu';

const paint = (color) => new THREE.MeshBasicMaterial({ color });

function* play(binding, frames, steps = 6) {
  for (let frame = 1; frame <= frames; frame++) {
    for (let step = 0; step < steps; step++) binding.advance(1 / 60);
    yield frame === frames;
  }
}

/** Keeps the boxes of a crowd from colliding. They overlap, since renderers differ over gaps of less than a pixel. */
const SPECK = { shape: { type: 'sphere', radius: 0.01 } };

function crowd(room) {
  const mesh = new THREE.InstancedMesh(new THREE.BoxGeometry(0.1, 0.1, 0.1), paint('red'), room);
  for (let i = 0; i < room; i++) {
    mesh.setMatrixAt(i, new THREE.Matrix4().makeTranslation((i % 40) / 12 - 1.6, 1.8 - Math.floor(i / 40) / 12, 0));
  }
  return mesh;
}

function* fall({ scene, binding }, mesh) {
  scene.add(mesh);
  yield true;
  binding.addBodies(mesh, SPECK);
  yield* play(binding, 3);
}

function* spray({ scene, binding, world }, material) {
  const emitter = world.addEmitter({ rate: 0, radius: 0.15, velocity: [0, 4, 0], spread: 1, lifetime: 0.7 });
  const points = binding.draw(emitter, material);
  scene.add(new THREE.Group().add(points).rotateY(1).translateX(1));
  yield false;
  emitter.burst(20);
  yield* play(binding, 3);
  emitter.burst(3000);
  points.material.color.set('lime');
  yield* play(binding, 2);
  yield* play(binding, 2, 30);
}

export const FILMS = {
  '1,200 instances': (set) => fall(set, crowd(1200)),

  *'1,200 instances, bound before they are drawn'({ scene, binding }) {
    const mesh = crowd(1200);
    binding.addBodies(mesh, SPECK);
    scene.add(mesh);
    yield true;
    yield* play(binding, 3);
  },

  '1,200 instances marked as dynamic'(set) {
    const mesh = crowd(1200);
    mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
    return fall(set, mesh);
  },

  *'a count that rises and falls'(set) {
    const mesh = crowd(1000);
    mesh.count = 80;
    yield* fall(set, mesh);
    for (const count of [400, 1000, 200]) {
      mesh.count = count;
      yield* play(set.binding, 2, 2);
    }
  },

  'an emitter': (set) => spray(set),

  'an emitter with a texture, and a size in pixels'(set) {
    const map = new THREE.DataTexture(new Uint8Array([...Array(12).fill(255), 0, 0, 0, 0]), 2, 2);
    map.needsUpdate = true;
    return spray(set, new THREE.PointsMaterial({ map, alphaTest: 0.5, size: 12, sizeAttenuation: false }));
  },

  'an emitter that a node material colours by age'(set) {
    if (!set.renderer.isWebGPURenderer) return spray(set, new THREE.PointsMaterial({ size: 0.3, color: 'lime' }));
    const colorNode = TSL.vec3(0, TSL.step(0.01, TSL.attribute('age', 'float')), 0);
    return spray(set, new PointsNodeMaterial({ size: 0.3, colorNode }));
  },

  *'a quantised, morphed cloth that is cut and then given back'({ scene, binding }) {
    const geometry = new THREE.PlaneGeometry(2, 2, 8, 8);
    const { position } = geometry.attributes;
    const values = Int16Array.from(
      { length: 4 * position.count },
      (_, i) => 32767 * position.getComponent(i >> 2, i % 4),
    );
    geometry.setAttribute(
      'position',
      new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(values, 4), 3, 0, true),
    );
    geometry.morphAttributes.position = [position.clone().applyMatrix4(new THREE.Matrix4().makeScale(0.5, 1, 1))];
    const mesh = new THREE.Mesh(geometry, paint('red'));
    mesh.morphTargetInfluences[0] = 0.5;
    scene.add(mesh);
    yield true;
    const cloth = binding.addCloth(mesh, { pins: [0], doubleSided: false });
    yield* play(binding, 3);
    for (const vertex of [30, 40, 50]) cloth.cut(vertex);
    yield* play(binding, 1, 1);
    binding.remove(mesh);
    yield true;
  },

  *'a skinned cloth that changes its material'({ scene, binding }) {
    const geometry = new THREE.PlaneGeometry(2, 2, 4, 4);
    geometry.setAttribute('skinIndex', new THREE.BufferAttribute(new Uint16Array(100), 4));
    geometry.setAttribute('skinWeight', new THREE.BufferAttribute(new Float32Array(100).fill(0.25), 4));
    const [mesh, bone] = [new THREE.SkinnedMesh(geometry, paint('red')), new THREE.Bone()];
    mesh.add(bone).bind(new THREE.Skeleton([bone]));
    scene.add(mesh);
    binding.addCloth(mesh, { pins: [0] });
    yield* play(binding, 2);
    mesh.material = paint('lime');
    yield true;
  },

  *'a rope that is cut, and a soft body'({ scene, binding, world }) {
    const rope = world.addRope({ from: [-1.5, 1.5, 0], to: [1.5, 1.5, 0], segments: 10, radius: 0.1, pins: [0, 10] });
    const jello = world.addSoftBody({ box: { size: 1, cells: 2 } });
    scene.add(binding.draw(rope, paint('red')), binding.draw(jello, paint('lime')));
    yield* play(binding, 1);
    rope.cut(4, 5);
    yield* play(binding, 3);
  },

  *'a liquid that outgrows its buffers, and shrinks'({ scene, binding, world }) {
    const water = world.addLiquid({ bounds: { min: [-2, -2, -0.3], max: [2, 2, 0.3] }, cellSize: 0.1, open: 'bottom' });
    scene.add(binding.draw(water, paint('red')));
    yield false;
    water.fill({ shape: { type: 'sphere', radius: 0.3 }, position: [-1, 1.5, 0] });
    yield* play(binding, 1, 2);
    water.fill({ shape: { type: 'box', size: [3, 2, 0.2] }, position: [0, -1, 0] });
    yield* play(binding, 1, 2);
    yield* play(binding, 2, 14);
  },
  *'a debug view that outgrows its buffers'({ scene, binding, world }) {
    scene.add(new DebugView(world));
    world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position: [0, 1, 0], angularVelocity: [1, 2, 3] });
    yield* play(binding, 1);
    for (let i = 0; i < 12; i++) {
      world.addBody({ shape: { type: 'sphere', radius: 0.3 }, position: [(i % 4) - 1.5, -0.7 * (i >> 2), 0] });
    }
    yield* play(binding, 1);
    yield* play(binding, 1);
  },
};
