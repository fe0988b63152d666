// The TypeScript layer works out hulls and meshes, and hands them over through these. It also provides the memory, and
// nothing here allocates, so a restore can build a shape again where it once lay.

import { clearRecord, copyRecord, Records, Span, strideOf } from '../../core/collections';
import { layout } from '../../core/layout';
import { Frame } from '../../core/math/frame';
import { midpoint } from '../../core/math/nearest';
import { dot, length, minus, plus, scaled, splat, Vec3, xOf, yOf, zOf } from '../../core/math/simd';
import { MESH_SKIN } from '../../core/tolerances';
import { HORIZON } from '../bounds';
import { HeightGrid } from '../height-grid';
import { Node, Tree } from '../tree';
import { centerOf } from '../tree-layout';
import { FacetCache } from './facets';
import { ConvexKind, Hull, Mesh, Part, Shape } from './shape';

/** The room that `createShape` needs: for all but the hulls and the arrays. */
export function shapeBytes(partCount: i32, triangleCount: i32): usize {
  const pieces = triangleCount > 0 ? strideOf<Mesh>() : <usize>partCount * strideOf<Part>();
  const tree = needsTree(partCount, triangleCount) ? Tree.bytesFor(leafCount(partCount, triangleCount)) : 0;
  return strideOf<Shape>() + pieces + tree;
}

function leafCount(partCount: i32, triangleCount: i32): i32 {
  return partCount + ((triangleCount + 1) >> 1);
}

function needsTree(partCount: i32, triangleCount: i32): bool {
  return partCount > 1 || triangleCount > 0;
}

/** One of the two counts is 0. */
export function createShape(address: usize, partCount: i32, triangleCount: i32, facetCache: FacetCache): Shape {
  memory.fill(address, 0, shapeBytes(partCount, triangleCount));
  layout.next = address;
  const shape = layout.take<Shape>(1, strideOf<Shape>());
  shape.count = partCount + triangleCount;
  shape.facetCache = facetCache;
  shape.parts = layout.take<Records<Part>>(partCount, strideOf<Part>());
  if (triangleCount > 0) shape.mesh = layout.take<Mesh>(1, strideOf<Mesh>());
  if (needsTree(partCount, triangleCount))
    shape.tree = Tree.at(<usize>layout.next, leafCount(partCount, triangleCount));
  return shape;
}

export function partAt(shape: Shape, index: i32): Part {
  return shape.parts[index];
}

/** The room that `createHull` needs. */
export function hullBytes(): usize {
  return strideOf<Hull>();
}

export function createHull(
  address: usize,
  vertexCount: i32,
  vertices: Span<Vec3>,
  faceCount: i32,
  planes: Span<v128>,
  faceStarts: Span<i32>,
  faceCorners: Span<i32>,
): Hull {
  const hull = clearRecord(changetype<Hull>(address));
  hull.vertexCount = vertexCount;
  hull.vertices = vertices;
  hull.faceCount = faceCount;
  hull.planes = planes;
  hull.faceStarts = faceStarts;
  hull.faceCorners = faceCorners;
  return hull;
}

export function setHull(part: Part, hull: Hull): void {
  part.hull = hull;
}

export function setFlats(part: Part, flats: Hull, depths: Span<f32>): void {
  flats.depths = depths;
  changetype<Hull>(part.hull).flats = flats;
}

export function setMesh(
  shape: Shape,
  vertices: Span<Vec3>,
  corners: Span<i32>,
  opposites: Span<i32>,
  neighborStarts: Span<i32>,
  neighbors: Span<i32>,
): void {
  const mesh = changetype<Mesh>(shape.mesh);
  mesh.vertices = vertices;
  mesh.corners = corners;
  mesh.opposites = opposites;
  mesh.neighborStarts = neighborStarts;
  mesh.neighbors = neighbors;
  changetype<Tree>(shape.tree).triangles = mesh;
}

/** The room that `createHeightfield` needs: for all but the arrays. */
export function heightfieldBytes(columns: i32, rows: i32): usize {
  return shapeBytes(0, 1) + HeightGrid.bytesFor(columns, rows);
}

/** It needs no finishing. Its tree is only a root, with the grid below that. */
export function createHeightfield(
  address: usize,
  columns: i32,
  rows: i32,
  xs: Span<f32>,
  zs: Span<f32>,
  heights: Span<f32>,
  facetCache: FacetCache,
): void {
  const shape = createShape(address, 0, 1, facetCache);
  const grid = HeightGrid.at(address + shapeBytes(0, 1), columns, rows, xs, zs, heights);
  const mesh = changetype<Mesh>(shape.mesh);
  const tree = changetype<Tree>(shape.tree);
  mesh.grid = tree.grid = grid;
  shape.count = 2 * (columns - 1) * (rows - 1);
  const box = scratch<Node>();
  for (let row = 0; row < rows - 1; row++) {
    for (let column = 0; column < columns - 1; column++) {
      const nextRow = grid.sampleAt(column, row + 1);
      const nextColumn = grid.sampleAt(column + 1, row);
      measureTriangle(shape, mesh, grid.sampleAt(column, row), nextRow, nextColumn, box);
      measureTriangle(shape, mesh, nextRow, grid.sampleAt(column + 1, row + 1), nextColumn, box);
    }
  }
  tree.append(grid.lowOf(grid.top, 0, 0), grid.highOf(grid.top, 0, 0), 0);
  setBounds(shape, tree.nodes[0]);
}

/** A mesh as a dynamic body has it. It shares the triangles and the tree, and needs `shapeBytes(0, 0)`. */
export function wrapMesh(address: usize, mesh: Shape, wrapping: Shape, isConcave: bool): void {
  const shape = changetype<Shape>(address);
  copyRecord(shape, mesh);
  shape.wrapping = wrapping;
  shape.isConcave = isConcave;
  shape.thickness = wrapping.thickness;
}

export function outlineShape(shape: Shape, outline: Shape): void {
  shape.outline = outline;
}

/** Puts a finished sensor part at the head of a finished shape's list. */
export function addSensorPart(shape: Shape, sensor: Shape, piece: i32, isAllSensors: bool): void {
  sensor.sensor = shape.sensor;
  sensor.firstPiece = piece;
  shape.sensor = sensor;
  shape.sensorReach = max(shape.sensorReach, sensor.reach);
  shape.isAllSensors = isAllSensors;
}

/** Measures a shape whose pieces are all in place. */
export function finishShape(shape: Shape): void {
  const tree = shape.tree;
  const root = tree ? changetype<Node>(tree.nodes.data) : scratch<Node>();
  shape.thickness = HORIZON;
  if (tree) buildTree(shape, tree);
  else measurePart(shape, shape.parts[0], root);
  setBounds(shape, root);

  if (tree) return;
  const part = shape.parts[0];
  shape.isCentered = length(part.center) <= f32.EPSILON * shape.reach;
  shape.isPlane = part.kind === ConvexKind.Plane;
  shape.isBall = shape.isCentered && part.kind === ConvexKind.Sphere;
  shape.isRound =
    shape.isCentered && part.isUpright && (part.kind === ConvexKind.Capsule || part.kind === ConvexKind.Cylinder);
  if (shape.isPlane) shape.thickness = shape.reach = HORIZON;
}

/** There is no room to keep the pieces' boxes while the tree is laid out, so each is found twice. */
function buildTree(shape: Shape, tree: Tree): void {
  const mesh = shape.mesh;
  const centers = tree.centers(shape.count);
  const box = scratch<Node>();
  for (let i = 0; i < shape.count; i++) {
    if (mesh)
      measureTriangle(shape, mesh, mesh.cornerAt(3 * i), mesh.cornerAt(3 * i + 1), mesh.cornerAt(3 * i + 2), box);
    else measurePart(shape, shape.parts[i], box);
    centers[i] = centerOf(box, i);
  }
  tree.arrange(centers, shape.count);
  for (let i = tree.nodes.count - 1; i >= 0; i--) {
    const node = tree.nodes[i];
    const piece = <i32>node.item - 1;
    if (piece < 0) tree.enclose(i);
    else if (!mesh) measurePart(shape, shape.parts[piece], node);
    else {
      const partner = node.partner ? <i32>node.partner - 1 : piece;
      node.low = f32x4.min(mesh.lowOf(piece), mesh.lowOf(partner));
      node.high = f32x4.max(mesh.highOf(piece), mesh.highOf(partner));
    }
  }
}

function setBounds(shape: Shape, root: Node): void {
  const mesh = shape.mesh;
  shape.middle = midpoint(root.low, root.high);
  // A ray in the plane of a box with no depth would miss it.
  shape.half = f32x4.max(scaled(minus(root.high, root.low), 0.5), splat(mesh ? mesh.skin : 0));
  const x = xOf(shape.half);
  const y = yOf(shape.half);
  shape.breadth = max(min(x, y), min(max(x, y), zOf(shape.half))) * 2;
  shape.isLong = !shape.isPlane && shape.reach > 1.5 * shape.breadth;
  if (mesh) shape.thickness = shape.reach;
}

function measureTriangle(shape: Shape, mesh: Mesh, a: Vec3, b: Vec3, c: Vec3, leaf: Node): void {
  leaf.low = f32x4.min(a, f32x4.min(b, c));
  leaf.high = f32x4.max(a, f32x4.max(b, c));
  shape.reach = max(shape.reach, sqrt(max(dot(a, a), max(dot(b, b), dot(c, c)))));
  mesh.skin = max(mesh.skin, MESH_SKIN * length(minus(leaf.high, leaf.low)));
}

function measurePart(shape: Shape, part: Part, leaf: Node): void {
  const frame = scratch<Frame>();
  frame.setRotation(part.rotation);
  part.x = frame.x;
  part.y = frame.y;
  part.z = frame.z;
  part.isUpright = part.rotation.w === 1;
  part.center = part.position.narrow();
  let core = part.halfExtents.narrow();
  let reach = part.kind === ConvexKind.Cylinder ? length(f32x4(xOf(core), yOf(core), 0, 0)) : length(core);
  const hull = part.hull;
  for (let i = 0; hull !== null && i < hull.vertexCount; i++) {
    core = f32x4.max(core, f32x4.abs(hull.vertices[i]));
    reach = max(reach, length(hull.vertices[i]));
  }
  // To whatever asks for its extents, a polygon is as deep as it is long.
  if (part.kind === ConvexKind.Polygon) core = f32x4.replace_lane(core, 2, max(xOf(core), yOf(core)));
  part.core = core;
  if (!hull) part.thickness = 2 * (part.radius + min(xOf(core), min(yOf(core), zOf(core))));
  const half = plus(frame.outwardExtents(core), splat(<f32>part.radius));
  leaf.low = minus(part.center, half);
  leaf.high = plus(part.center, half);
  shape.reach = max(shape.reach, length(part.center) + reach + <f32>part.radius);
  shape.thickness = min(shape.thickness, <f32>part.thickness);
  if (part.surface !== 0) shape.hasSurfaces = true;
  if (part.radius > 0 || part.kind === ConvexKind.Cylinder) shape.isCurved = true;
}
