// Makes bodies from objects.
import { Box3, type InstancedMesh, Matrix4, Vector3 } from 'three';
import { HookeanError, invalid } from '../../input/error.ts';
import { oneOf } from '../../input/options.ts';
import type { Body, BodyOptions } from '../../rigid/body.ts';
import type { ShapeOptions } from '../../shapes/shape.ts';
import type { World } from '../../world/world.ts';
import { drawnMeshes } from '../drawn.ts';
import { splitOptions } from '../input.ts';
import { type Piece, placeOf, refreshMatrices, requireInvertible, trianglesOf } from '../pieces.ts';
import { CountedTie, type MakeBodies } from './counted-tie.ts';
import { areAlike, type Frame, frameOf } from './frame.ts';
import type { Instance } from './instances-tie.ts';
import { type Part, partOf } from './primitives.ts';

/**
 * - `'auto'`: exact shapes if all the meshes are three.js's boxes, spheres, capsules and cylinders. Otherwise `'hull'`
 *   for a dynamic body, and `'mesh'` for the others.
 * - `'hull'`: the convex hull of all the meshes.
 * - `'mesh'`: their triangles, with every hollow. A dynamic one must be closed.
 * - `'box'`: their bounding box along the object's axes.
 */
export type ShapeChoice = 'auto' | 'hull' | 'mesh' | 'box';

/** The object gives the position and the rotation. */
export interface ObjectBodyOptions extends Omit<BodyOptions, 'shape' | 'position' | 'rotation'> {
  /** A way to fit the meshes, or a shape in m about the object's origin, which is not scaled. Default `'auto'`. */
  shape?: ShapeChoice | ShapeOptions;
}

const choice = /* @__PURE__ */ oneOf<ShapeChoice>(['auto', 'hull', 'mesh', 'box']);
const RULES = {
  shape: (name: string, value: unknown): ShapeChoice | ShapeOptions =>
    typeof value === 'object' ? (value as ShapeOptions) : choice(name, value),
};
/** As a share of a size. An instance's matrix is f32, so two of one scale differ by rounding. */
const ROUNDING = 1e-6;

type Fitter = (how: ShapeChoice, isDynamic: boolean) => ShapeOptions;

function addBody(call: string, world: World, { position, rotation }: Frame, options: unknown, fitter: Fitter): Body {
  const [{ shape = 'auto' }, rest] = splitOptions(call, options, RULES, ['position', 'rotation']);
  const { type = 'dynamic' } = rest as ObjectBodyOptions;
  const fitted = typeof shape === 'string' ? fitter(shape, type === 'dynamic') : shape;
  return world.addBody({ ...rest, shape: fitted, position, rotation });
}

/** `pieces` lists the object's meshes in the world. It is not asked for if the options give a shape. */
export function addObjectBody(
  world: World,
  matrixWorld: Matrix4,
  pieces: () => Piece[],
  options: unknown,
): { body: Body; rest: Matrix4 } {
  const [frame, fitter] = fitterFor('addBody: object', matrixWorld, pieces);
  return { body: addBody('addBody', world, frame, options, fitter), rest: frame.rest };
}

/** Gives a body the shape of its object as that is now, and returns the matrix from the object's frame to the body's. */
export function refitObjectBody(body: Body, matrixWorld: Matrix4, pieces: () => Piece[], given: unknown): Matrix4 {
  const shape = RULES.shape('refit: shape', given);
  const [{ rest }, fitter] = fitterFor('refit: object', matrixWorld, pieces);
  body.shape = typeof shape === 'string' ? fitter(shape, body.type === 'dynamic') : shape;
  return rest;
}

function fitterFor(name: string, matrixWorld: Matrix4, pieces: () => Piece[]): [Frame, Fitter] {
  requireInvertible(name, matrixWorld);
  const frame = frameOf(matrixWorld);
  const toBody = frame.rest.clone().multiply(matrixWorld.clone().invert());
  const own = (): Piece[] => pieces().map((piece) => ({ ...piece, matrix: piece.matrix.premultiply(toBody) }));
  return [frame, (...how) => fitShape(own(), ...how)];
}

/** One body for each instance, now and as the count is raised. A run of one scale shares a shape, which is prepared once. */
export function addInstanceBodies(world: World, mesh: InstancedMesh, options: unknown): CountedTie {
  let last: { how: string; rest: Matrix4; shape: ShapeOptions } | undefined;

  const addInstance = (index: number): Instance => {
    const matrix = placeOf(mesh, index);
    requireInvertible(`addBodies: instance ${index}`, matrix);
    const frame = frameOf(matrix);
    const { rest } = frame;
    let fitted: string | undefined;
    const fitter: Fitter = (...how) => {
      if (last?.how === how.join() && areAlike(last.rest, rest, ROUNDING)) return last.shape;
      fitted = how.join();
      const [drawn] = drawnMeshes('addBodies: mesh', mesh, { has: (object) => object !== mesh });
      if (!drawn) throw new HookeanError('invalid-argument', 'addBodies: mesh has no triangles');
      return fitShape([{ ...drawn, matrix: rest }], ...how);
    };
    const thing = addBody('addBodies', world, frame, typeof options === 'function' ? options(index) : options, fitter);
    if (fitted) last = { how: fitted, rest, shape: thing.shape };
    return { thing, rest };
  };

  const make: MakeBodies = (isWanted) => {
    const room = mesh.instanceMatrix.count;
    if (mesh.count > room)
      throw invalid('addBodies: mesh.count', mesh.count, `the mesh was made with room for ${room}`);
    refreshMatrices(mesh);
    const added = new Map<number, Instance>();
    try {
      for (let index = 0; index < mesh.count; index++) if (isWanted(index)) added.set(index, addInstance(index));
    } catch (error) {
      for (const { thing } of added.values()) thing.remove();
      throw error;
    }
    return added;
  };
  return new CountedTie(mesh, world.context, make);
}

function fitShape(pieces: readonly Piece[], how: ShapeChoice, isDynamic: boolean): ShapeOptions {
  if (how === 'auto') {
    const parts = pieces.map(partOf);
    if (parts.every((part) => part !== undefined)) return joined(parts);
    return fitShape(pieces, isDynamic ? 'hull' : 'mesh', isDynamic);
  }
  const { positions, indices } = trianglesOf(pieces);
  if (how === 'mesh') return { type: 'mesh', positions, indices };
  const points = Array.from(new Set(indices), (vertex) => new Vector3().fromArray(positions, 3 * vertex));
  if (how === 'hull') return { type: 'hull', points };
  const box = new Box3().setFromPoints(points);
  const centered = frameOf(new Matrix4().setPosition(box.getCenter(new Vector3())));
  return joined([{ ...centered, shape: { type: 'box', size: box.getSize(new Vector3()) } }]);
}

/** A lone part that sits at the origin needs no compound around it. */
function joined(parts: readonly Part[]): ShapeOptions {
  const [{ shape, position, rotation }] = parts;
  const size = shape.type === 'box' ? Math.min(...Object.values(shape.size)) : 'radius' in shape ? shape.radius : 0;
  const isUpright = shape.type === 'sphere' || Math.hypot(rotation.x, rotation.y, rotation.z) < ROUNDING;
  if (parts.length === 1 && isUpright && position.length() <= ROUNDING * size) return shape;
  return { type: 'compound', parts: parts.map(({ shape, position, rotation }) => ({ shape, position, rotation })) };
}
