import { type Body, type BodyOptions, Quat, Vec3, type World } from 'hookean';

type Surface = Pick<BodyOptions, 'friction' | 'restitution'>;

export function addFloor(world: World, options: Partial<BodyOptions> = {}): Body {
  return world.addBody({ type: 'static', shape: { type: 'plane' }, ...options });
}

/** A plane through the origin that falls towards +x, with unit vectors down it and out of it. */
export function addSlope(world: World, angle: number, surface: Surface): { downhill: Vec3; normal: Vec3 } {
  addFloor(world, { rotation: [0, 0, -Math.sin(angle / 2), Math.cos(angle / 2)], ...surface });
  return {
    downhill: new Vec3(Math.cos(angle), -Math.sin(angle), 0),
    normal: new Vec3(Math.sin(angle), Math.cos(angle), 0),
  };
}

/** A quarter turn that lays a capsule along z. */
export const ALONG_Z: Quat = new Quat(Math.SQRT1_2, 0, 0, Math.SQRT1_2);

/** Each shape with its top at the origin, and so large that it is all but level there. */
export const LEVEL_TOPS: (Pick<BodyOptions, 'shape' | 'position' | 'rotation'> & { name: string })[] = [
  { name: 'plane', shape: { type: 'plane' } },
  { name: 'box', shape: { type: 'box', size: [4, 1, 4] }, position: [0, -0.5, 0] },
  { name: 'sphere', shape: { type: 'sphere', radius: 10 }, position: [0, -10, 0] },
  { name: 'capsule', shape: { type: 'capsule', radius: 10, height: 4 }, position: [0, -10, 0], rotation: ALONG_Z },
];
