import { World } from 'hookean';
import { Binding } from 'hookean/three';
import { BoxGeometry, Group, InstancedMesh, Matrix4, Mesh, MeshBasicMaterial, Vector3 } from 'three';

export const STEP = 1 / 60;

export function setUp(options = {}) {
  const world = new World(options);
  return { world, binding: new Binding(world) };
}

export function meshOf(geometry, position = [0, 0, 0]) {
  const mesh = new Mesh(geometry, new MeshBasicMaterial());
  mesh.position.fromArray(position);
  return mesh;
}

/** Puts an object under two parents that move, turn and scale it. */
export function nest(object, scale = [2, 0.5, 1]) {
  const [inner, outer] = [new Group().add(object), new Group()];
  inner.position.set(0.3, 1, -0.2);
  inner.rotation.set(0.4, 0.2, -0.7);
  outer.position.set(1, 2, 3);
  outer.rotation.set(-0.3, 0.9, 0.1);
  outer.scale.fromArray(scale);
  return outer.add(inner);
}

function refresh(object) {
  let root = object;
  while (root.parent) root = root.parent;
  root.updateMatrixWorld();
}

/** Where a renderer would put each vertex. */
export function drawnVertices(mesh) {
  refresh(mesh);
  return Array.from({ length: mesh.geometry.attributes.position.count }, (_, i) =>
    mesh.getVertexPosition(i, new Vector3()).applyMatrix4(mesh.matrixWorld),
  );
}

export function worstGap(points, others) {
  if (points.length !== others.length) return Infinity;
  return points.reduce((most, point, i) => Math.max(most, point.distanceTo(others[i])), 0);
}

export const verticesOf = (thing) => Array.from({ length: thing.vertexCount }, (_, i) => thing.vertex(i));

export function run(binding, seconds) {
  for (let i = 0; i < Math.round(seconds / STEP); i++) binding.advance(STEP);
}

/** Has the picture catch up with the last step, to a ten-millionth of one. */
export function catchUp(binding) {
  binding.advance((1 - binding.world.alpha - 1e-7) * STEP);
}

/** Boxes in a row, 3 m apart. */
export function crowd(count) {
  const mesh = new InstancedMesh(new BoxGeometry(), new MeshBasicMaterial(), count);
  for (let i = 0; i < count; i++) mesh.setMatrixAt(i, new Matrix4().makeTranslation(3 * i, 0, 0));
  return mesh;
}
