import { DebugView } from 'hookean/three';
import { Box3, Line3, Matrix4, MeshBasicMaterial, ObjectLoader, Raycaster, Scene, Vector3 } from 'three';
import { describe, test } from 'vitest';
import { expect } from '../support/expect.ts';
import { bytesAllocated } from '../support/garbage.ts';
import { lowest, range } from '../support/motion.ts';
import { LONG } from '../support/tags.ts';
import { catchUp, drawnVertices, nest, run, STEP, setUp, verticesOf, worstGap } from './support.ts';

const GRID = { origin: [0, 1, 0], u: [1, 0, 0], v: [0, -1, 0], columns: 5, rows: 5 };

describe('draw', () => {
  test('a rope is a tube of its radius that faces outwards, with a gap where it is cut', () => {
    const { world, binding } = setUp();
    const rope = world.addRope({
      from: [0, 0, 0],
      to: [0, 0, 2],
      length: 2.5,
      segments: 10,
      radius: 0.02,
      pins: [0, 10],
    });
    const tube = binding.draw(rope, new MeshBasicMaterial());
    nest(tube, [2, 2, 2]);
    run(binding, 0.2);
    catchUp(binding);
    const points = drawnVertices(tube);
    const ring = points.length / rope.vertexCount;
    for (const [i, point] of points.entries())
      expect(point.distanceTo(rope.vertex(Math.floor(i / ring)))).toBeNear(1e-5, 0.02);

    const middle = rope.vertex(4).lerp(rope.vertex(5), 0.5);
    const cast = () =>
      new Raycaster(new Vector3(1, middle.y + 1e-3, middle.z), new Vector3(-1, 0, 0)).intersectObject(tube);
    expect(cast()[0].distance).toBeNear(0.002, 0.98);
    rope.cut(4, 5);
    binding.sync();
    expect(cast()).toEqual([]);
  });

  test('a rope that swings leaves no garbage for each segment', LONG, () => {
    const { world, binding } = setUp({ sleep: false });
    const rope = world.addRope({ from: [0, 0, 0], to: [1, 0, 0], segments: 50, pins: [0] });
    binding.draw(rope);
    // V8 boxes numbers until it has optimised the code, so the best window counts. One boxed number takes 16 bytes.
    const windows = range(8).map(() => bytesAllocated({ step: () => binding.advance(STEP) }, 500) / 500);
    expect(lowest(windows)).toBeAtMost(8 * rope.vertexCount);
  });

  test('a cloth, a soft body, a body and particles are drawn where they are, and leave with their things', () => {
    const { world, binding } = setUp();
    const cloth = world.addCloth({ grid: GRID, pins: [0] });
    const jello = world.addSoftBody({ box: { size: 1, cells: 2 }, position: [5, 0, 0] });
    const crate = world.addBody({ shape: { type: 'box', size: [1, 2, 3] }, position: [10, 0, 0] });
    const balls = [0.1, 0.2].map((radius, i) => world.addParticle({ radius, position: [15 + i, 0, 0] }));
    const objects = [cloth, jello, crate, balls].map((thing) => binding.draw(thing));
    const scene = new Scene().add(...objects);
    run(binding, 1);
    catchUp(binding);
    expect(worstGap(drawnVertices(objects[0]), verticesOf(cloth))).toBeAtMost(1e-5);
    expect(new Box3().setFromObject(objects[1]).min).toBeNear(1e-3, [4.5, -5.4, -0.5]);
    expect(new Box3().setFromObject(objects[2]).max).toBeNear(1e-5, [10.5, -3.9, 1.5]);
    const second = new Matrix4().fromArray(objects[3].instanceMatrix.array, 16);
    expect(new Vector3(1, 0, 0).applyMatrix4(second)).toBeNear(1e-5, [16.2, -4.9, 0]);

    binding.remove(objects[2]);
    for (const thing of [cloth, jello, ...balls]) thing.remove();
    binding.sync();
    expect([scene.children, crate.removed]).toEqual([[], false]);
  });

  test('a scene with one of everything can be cloned, and saved and loaded as JSON', () => {
    const { world, binding } = setUp();
    const things = [
      world.addCloth({ grid: GRID }),
      world.addRope({ from: [0, 0, 3], to: [1, 0, 3] }),
      world.addSoftBody({ box: { size: 1, cells: 2 }, position: [5, 0, 0] }),
      world.addBody({ shape: { type: 'capsule', radius: 1, height: 1 }, position: [10, 0, 0] }),
      [world.addParticle({ position: [15, 0, 0] })],
      world.addEmitter({ rate: 100 }),
    ];
    const scene = new Scene().add(...things.map((thing) => binding.draw(thing)), new DebugView(world));
    run(binding, 0.1);
    scene.updateMatrixWorld();
    const copies = [scene.clone(), new ObjectLoader().parse(JSON.parse(JSON.stringify(scene)))];
    const cornersOf = (root) => root.children.map((child) => new Box3().setFromObject(child, true).max);
    for (const copy of copies) {
      copy.updateMatrixWorld();
      expect(worstGap(cornersOf(copy), cornersOf(scene))).toBeAtMost(1e-6);
    }
  });

  test('a static body stays put when its picture is given a parent', () => {
    const { world, binding } = setUp();
    const wall = world.addBody({ type: 'static', shape: { type: 'box', size: [1, 1, 1] }, position: [1, 2, 3] });
    const picture = binding.draw(wall);
    nest(picture);
    run(binding, 0.1);
    expect(wall.position).toBeNear(0, [1, 2, 3]);
    expect(new Box3().setFromObject(picture, true).max).toBeNear(1e-6, [1.5, 2.5, 3.5]);
  });

  test('an emitter’s points glide between steps, and its buffers grow with it', () => {
    const { world, binding } = setUp({ gravity: [0, 0, 0] });
    const emitter = world.addEmitter({ rate: 0, lifetime: 1, velocity: [6, 0, 0] });
    const points = binding.draw(emitter);
    const { geometry } = points;
    expect(geometry.drawRange.count).toBe(0);
    emitter.burst(5000);
    binding.advance(10.25 * STEP);
    expect(geometry.drawRange.count).toBe(5000);
    expect(geometry.attributes.position.getX(4999)).toBeNear(1e-5, 6 * 9.25 * STEP);
    expect(geometry.attributes.age.getX(4999)).toBeNear(1e-5, 9.25 * STEP);
    expect(geometry.boundingSphere.center).toBeNear(1e-5, [6 * 9.25 * STEP, 0, 0]);
    run(binding, 1);
    expect(geometry.drawRange.count).toBe(0);
  });
});

describe('the debug view', () => {
  const NONE = { shapes: false, springs: false, joints: false, contacts: false };

  function linesOf(view) {
    new Scene().add(view).updateMatrixWorld();
    const { attributes, drawRange } = view.geometry;
    const at = (i) => new Vector3().fromBufferAttribute(attributes.position, i);
    return Array.from({ length: drawRange.count / 2 }, (_, i) => new Line3(at(2 * i), at(2 * i + 1)));
  }
  const lengthOf = (lines) => lines.reduce((sum, line) => sum + line.distance(), 0);

  test('a box is its twelve edges, and a ball lies on its surface', () => {
    const { world } = setUp();
    const box = world.addBody({ shape: { type: 'box', size: [1, 2, 3] }, rotation: [0.6, 0, 0, 0.8] });
    const view = new DebugView(world);
    expect(lengthOf(linesOf(view))).toBeWithin(1e-6, 24);
    box.remove();
    const center = new Vector3(4, 5, 6);
    for (let i = 0; i < 20; i++) world.addBody({ shape: { type: 'sphere', radius: 2 }, position: center });
    expect(linesOf(view).length).toBeAtLeast(1000);
    for (const { start } of linesOf(view)) expect(start.distanceTo(center)).toBeNear(1e-5, 2);
  });

  test('a clone keeps itself current, with options of its own, and outlives the original', () => {
    const { world } = setUp();
    const view = new DebugView(world, { markSize: 3 });
    const clone = view.clone();
    view.options.shapes = false;
    view.dispose();
    world.addParticle();
    expect(lengthOf(linesOf(clone))).toBeWithin(1e-6, 9);
    expect([linesOf(view), clone.material === view.material]).toEqual([[], false]);
  });

  test('ropes, springs, rods and joints run between their ends', () => {
    const { world } = setUp();
    const [a, b, c] = [0, 3, 7].map((x) => world.addParticle({ position: [x, 0, 0] }));
    world.addSpring(a, b);
    world.addRod(b, c);
    const body = world.addBody({ shape: { type: 'sphere', radius: 1 }, position: [0, 5, 0] });
    world.addJoint({ type: 'ball', a: body, anchor: [0, 7, 0] });
    expect(lengthOf(linesOf(new DebugView(world, { ...NONE, springs: true })))).toBeWithin(1e-6, 7);
    expect(lengthOf(linesOf(new DebugView(world, { ...NONE, joints: true })))).toBeWithin(1e-6, 2 + 6 * 0.1);
    const alone = setUp().world;
    alone.addRope({ from: [0, 0, 0], to: [3, 4, 0] });
    expect(lengthOf(linesOf(new DebugView(alone)))).toBeWithin(1e-6, 5);
  });

  test('a contact is shown under a rolling ball for as long as it lasts', () => {
    const { world, binding } = setUp();
    world.addBody({ type: 'static', shape: { type: 'plane' }, friction: 0 });
    const ball = world.addBody({ shape: { type: 'sphere', radius: 0.5 }, position: [0, 0.5, 0], velocity: [1, 0, 0] });
    const view = new DebugView(world, { ...NONE, contacts: true, markSize: 0.3 });
    run(binding, 1);
    const [normal] = linesOf(view);
    expect(normal.start).toBeNear(0.02, [1, 0, 0]);
    expect(normal.delta(new Vector3())).toBeNear(1e-5, [0, 0.3, 0]);
    ball.position = [0, 5, 0];
    run(binding, 0.1);
    expect(linesOf(view)).toEqual([]);
  });
});
