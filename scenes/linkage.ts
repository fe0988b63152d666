import { type Body, Quat, type ShapeOptions, Vec3, World } from 'hookean';
import type { Scene } from './scene.ts';

export const PINION_TEETH: number = 12;
/** m. A gear's pitch diameter over its number of teeth. */
const MODULE: number = 0.025;
/** m. The length of the connecting rod. */
export const ROD: number = 0.7;
/** m. The large gear's axle, and the points over which the rope runs. */
const AXLE: Vec3 = new Vec3(0, 0.6, 0);
const PULLEYS: readonly Vec3[] = [new Vec3(0, 1.9, 0.08), new Vec3(0.9, 1.9, 0.08)];
const FACING: Quat = Quat.between(Vec3.Y, Vec3.Z);

export interface LinkageValues {
  speed: number;
  teeth: number;
  crank: number;
  mass: number;
}

const pitchRadius = (teeth: number): number => (MODULE * teeth) / 2;

/** It turns about z, and its first tooth points at `phase` from x. The teeth are for show: the joint does their work. */
function gearShape(teeth: number, phase: number): ShapeOptions {
  const radius = pitchRadius(teeth);
  const tooth: ShapeOptions = { type: 'box', size: [2.2 * MODULE, 1.1 * MODULE, 0.05] };
  const rim = Array.from({ length: teeth }, (_, i) => {
    const rotation = Quat.fromAxisAngle(Vec3.Z, phase + (2 * Math.PI * i) / teeth);
    return { shape: tooth, position: rotation.rotate([radius - 0.2 * MODULE, 0, 0]), rotation };
  });
  const disc: ShapeOptions = { type: 'cylinder', radius: radius - 1.1 * MODULE, height: 0.05 };
  const rib: ShapeOptions = { type: 'box', size: [0.04, 2 * radius - 4 * MODULE, 0.08] };
  return { type: 'compound', parts: [{ shape: disc, rotation: FACING }, { shape: rib }, ...rim] };
}

export const linkage: Scene<LinkageValues> = {
  title: 'Gears and pulley',
  description: 'A motor turns two gears. A crank on the larger drives a slider, whose rope hoists a weight.',
  defaults: { speed: 4, teeth: 30, crank: 0.16, mass: 10 },
  parameters: {
    speed: { label: 'motor', unit: 'rad/s', min: 2, max: 8, step: 0.5 },
    teeth: { label: 'large gear', unit: 'teeth', min: 20, max: 40, step: 1 },
    crank: { label: 'crank', unit: 'm', min: 0.08, max: 0.2, step: 0.01 },
    mass: { label: 'weight', unit: 'kg', min: 2, max: 50, step: 1 },
  },

  build({ speed, teeth, crank, mass }, options): World {
    const world = new World(options);
    world.addBody({ type: 'static', shape: { type: 'plane' } });
    const ratio = PINION_TEETH / teeth;
    const [{ z }] = PULLEYS;
    const pin = AXLE.add([0, crank, z]);
    const wrist = pin.add([0, ROD, 0]);
    const box = (size: Vec3, position: Vec3, mass: number): Body =>
      world.addBody({ shape: { type: 'box', size }, position, mass });

    // A tooth of the pinion starts in a gap of the gear.
    const pinion = world.addBody({
      shape: gearShape(PINION_TEETH, 0),
      position: AXLE.subtract([pitchRadius(PINION_TEETH + teeth), 0, 0]),
      angularVelocity: [0, 0, speed],
    });
    const gear = world.addBody({
      shape: gearShape(teeth, Math.PI + Math.PI / teeth),
      position: AXLE,
      angularVelocity: [0, 0, -ratio * speed],
    });
    const rod = box(new Vec3(0.05, ROD + 0.05, 0.03), pin.lerp(wrist, 0.5), 1);
    const slider = box(new Vec3(0.14, 0.16, 0.08), wrist, 2);
    const side = Math.cbrt(mass / 2400);
    const weight = box(new Vec3(side, side, side), new Vec3(PULLEYS[1].x, 0.6, z), mass);

    // At top dead centre the slider is at rest, and the rod swings about it.
    rod.velocity = [(ratio * speed * crank) / 2, 0, 0];
    rod.angularVelocity = [0, 0, (ratio * speed * crank) / ROD];

    world.addJoint({ type: 'hinge', b: pinion, axis: Vec3.Z, motor: { speed, maxTorque: 200 } });
    world.addJoint({ type: 'hinge', b: gear, axis: Vec3.Z });
    world.addJoint({ type: 'gear', a: pinion, b: gear, axisA: Vec3.Z, ratio });
    world.addJoint({ type: 'hinge', a: gear, b: rod, anchor: pin, axis: Vec3.Z });
    world.addJoint({ type: 'hinge', a: rod, b: slider, anchor: wrist, axis: Vec3.Z });
    world.addJoint({ type: 'slider', b: slider, axis: Vec3.Y });
    const [groundA, groundB] = PULLEYS;
    const anchorB = weight.toWorld([0, side / 2, 0]);
    world.addJoint({ type: 'pulley', a: slider, b: weight, anchorB, groundA, groundB });

    const fix = (shape: ShapeOptions, position: Vec3, rotation?: Quat): Body =>
      world.addBody({ type: 'static', shape, position, rotation });
    fix({ type: 'box', size: [0.08, 1.94, 0.06] }, new Vec3(0, 0.97, -0.1));
    fix({ type: 'box', size: [0.96, 0.08, 0.06] }, new Vec3(0.52, 1.9, -0.1));
    fix({ type: 'box', size: [0.12, 0.66, 0.12] }, new Vec3(pinion.position.x, 0.33, -0.13));
    for (const pulley of PULLEYS)
      fix({ type: 'cylinder', radius: 0.04, height: 0.2 }, pulley.add([0, 0, -0.06]), FACING);
    return world;
  },
};
