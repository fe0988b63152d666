export { type ErrorCode, HookeanError } from '../input/error.ts';
export { Quat, type QuatLike } from '../math/quat.ts';
export { Vec2, type Vec2Like } from '../math/vec2.ts';
export { Vec3, type Vec3Like } from '../math/vec3.ts';
export type { Box } from './box.ts';
export * from './closest.ts';
export * from './impact.ts';
export {
  intersectLinePlane,
  intersectLines,
  intersectPlanes,
  type LineIntersection,
  type LinePlaneIntersection,
  type PlaneIntersection,
} from './lines.ts';
export * from './mechanics.ts';
export * from './optics.ts';
export * from './polygon.ts';
export * from './projectiles.ts';
export * from './projection.ts';
export * from './rays/box.ts';
export * from './rays/plane.ts';
export * from './rays/polygon.ts';
export type { Raycast, RayPoint } from './rays/result.ts';
export { raycastCapsule, raycastCircle, raycastSphere } from './rays/round.ts';
export * from './segments.ts';
export type { Capsule, Circle, Line, Plane, Polygon, Ray, Segment, Sphere, Triangle } from './shapes.ts';
export type { PolygonLocation, Weights } from './sheet.ts';
export type { Vector, VectorFor, VectorLike } from './space.ts';
export * from './spheres.ts';
