import { Space, type VectorFor, type VectorLike } from './space.ts';

/** The part of `vector` that lies along `onto`; zero if `onto` is zero. */
export function project<const A extends VectorLike, const B extends VectorLike>(vector: A, onto: B): VectorFor<A | B> {
  const space = new Space<VectorFor<A | B>>('project');
  return space.out(space.vector('vector', vector).project(space.vector('onto', onto)));
}

/** The rest of it: the part at right angles to `normal`. To project a point, see `closestPointOnPlane`. */
export function projectOnPlane<const A extends VectorLike, const N extends VectorLike>(
  vector: A,
  normal: N,
): VectorFor<A | N> {
  const space = new Space<VectorFor<A | N>>('projectOnPlane');
  return space.out(space.vector('vector', vector).projectOnPlane(space.vector('normal', normal)));
}
