import { Quat, type ShapeOptions, Vec3, World } from 'hookean';
import { BoxGeometry, type BufferGeometry, CylinderGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import type { Game } from './game.ts';
import { BOTTOM, collectCoins } from './level.ts';
import { addCoin, addRamp, drawCoins } from './props.ts';
import { randomSource } from './random.ts';
import type { Scene } from './scene.ts';

/** m. The track is two straights along z, joined by half circles. */
export const TRACK: { radius: number; straight: number; width: number } = { radius: 30, straight: 80, width: 13 };
export const FIELD: [x: number, z: number] = [130, 210];
export const START: Vec3 = new Vec3(TRACK.radius, 0, -36);
const CELL = 2;
const [WHEEL_RADIUS, WHEELBASE] = [0.42, 2.7];
/** kg. */
const MASS = 1200;

const smooth = (share: number): number => (share <= 0 ? 0 : share >= 1 ? 1 : share * share * (3 - 2 * share));
const pastStraight = (z: number): number => Math.max(0, Math.abs(z) - TRACK.straight / 2);
const offTrack = (x: number, z: number): number => Math.abs(Math.hypot(x, pastStraight(z)) - TRACK.radius);

/** The nearest point of the track's middle, at a height of 0, and the way that a lap goes there. */
export function onTrack({ x, z }: Vec3): { point: Vec3; tangent: Vec3 } {
  const beyond = Math.sign(z) * pastStraight(z);
  const outwards = x === 0 && beyond === 0 ? Vec3.X : new Vec3(x, 0, beyond).normalize();
  return { point: outwards.multiply(TRACK.radius).add([0, 0, z - beyond]), tangent: outwards.cross(Vec3.Y) };
}

/** The straights are level, the bends roll, and hills of up to `hills` m stand on both sides. */
function groundHeight(x: number, z: number, hills: number): number {
  const relief = 0.6 + 0.28 * Math.sin(0.13 * x + 1) * Math.cos(0.11 * z) + 0.12 * Math.sin(0.23 * z + 0.19 * x);
  const rolls = 0.05 * (1 + Math.cos(0.3 * x)) * smooth(pastStraight(z) / 25);
  return hills * (relief * smooth((offTrack(x, z) - TRACK.width / 2) / 22) + rolls);
}

function addLand(world: World, hills: number): void {
  const [columns, rows] = FIELD.map((side) => side / CELL + 1);
  const heights = Array.from({ length: columns * rows }, (_, i) =>
    groundHeight(CELL * (i % columns) - FIELD[0] / 2, CELL * Math.floor(i / columns) - FIELD[1] / 2, hills),
  );
  world.addBody({
    type: 'static',
    shape: { type: 'heightfield', heights, columns, rows, size: FIELD },
    userData: { role: 'land' },
  });

  const skirt = Array.from({ length: 7 }, (_, i) => new Vec3(1.6, 1.8, 0).rotate(Vec3.Y, (2 * Math.PI * i) / 7));
  // A body's own `shape` is already prepared, so its copies share it.
  let crown: ShapeOptions = { type: 'hull', points: [...skirt, new Vec3(0, 6.5, 0)] };
  const trunk = { type: 'cylinder', radius: 0.3, height: 4 } as const;
  const random = randomSource(2024);

  for (let i = 0; i < 170; i++) {
    const [x, z] = FIELD.map((side) => (side - 6) * (random() - 0.5));
    if (offTrack(x, z) < TRACK.width / 2 + 3 || Math.abs(x) < 6) continue;
    const position = [x, groundHeight(x, z, hills), z];
    world.addBody({ type: 'static', shape: trunk, position, userData: { role: 'trunk' } });
    crown = world.addBody({ type: 'static', shape: crown, position, userData: { role: 'crown' } }).shape;
  }
}

function addObstacles(world: World): void {
  const x = TRACK.radius;
  addRamp(world, [x, 0, 0], [5, 1.3, -8], 'steep');
  for (let row = 0; row < 4; row++) {
    for (let i = row; i < 6; i++) {
      const position = [x + 1.05 * (i - row / 2 - 2.5), row + 0.5, 26];
      world.addBody({ shape: { type: 'box', size: [1, 1, 1] }, position, mass: 12, userData: { role: 'crate' } });
    }
  }
  for (let row = 0; row < 4; row++) {
    for (let i = 0; i <= row; i++) {
      const position = [-x + 1.3 * (i - row / 2), 0.6, -24 - 1.2 * row];
      const shape = { type: 'cylinder', radius: 0.4, height: 1.2 } as const;
      world.addBody({ shape, position, mass: 15, rollingFriction: 0.1, userData: { role: 'barrel' } });
    }
  }
  addRamp(world, [-x, 0, 6], [5, 2, 9], 'sheer');
  const ball = { mass: 30, restitution: 0.6, rollingFriction: 0.05, userData: { role: 'ball' } };
  world.addBody({ ...ball, shape: { type: 'sphere', radius: 1.3 }, position: [x - 4.5, 6, -16] });
}

/** It faces +z, and stands on the origin. */
function buggy(): { model: Group; wheels: Mesh[] } {
  const part = (geometry: BufferGeometry, color: string, x: number, y: number, z: number): Mesh => {
    const mesh = new Mesh(geometry, new MeshStandardMaterial({ color, roughness: 0.45 }));
    mesh.position.set(x, y, z);
    mesh.castShadow = mesh.receiveShadow = true;
    return mesh;
  };
  const wheels = [0.5, -0.5].flatMap((axle) =>
    [0.92, -0.92].map((x) => {
      const tyre = new CylinderGeometry(WHEEL_RADIUS, WHEEL_RADIUS, 0.34, 24).rotateZ(Math.PI / 2);
      const spokes = [new BoxGeometry(0.36, 0.5, 0.1), new BoxGeometry(0.36, 0.1, 0.5)];
      return part(tyre, '#20242d', x, WHEEL_RADIUS, axle * WHEELBASE).add(
        ...spokes.map((spoke) => part(spoke, '#e3e8f0', 0, 0, 0)),
      );
    }),
  );
  const model = new Group().add(
    part(new BoxGeometry(1.5, 0.5, 3.9), '#f2503f', 0, 0.75, 0),
    part(new BoxGeometry(2.16, 0.1, 3.6), '#f2503f', 0, 1, 0),
    part(new BoxGeometry(1.4, 0.42, 1.6), '#1d2f4d', 0, 1.26, -0.25),
    part(new BoxGeometry(1.48, 0.07, 1.7), '#f5eddc', 0, 1.5, -0.25),
    part(new BoxGeometry(1.9, 0.06, 0.4), '#f5eddc', 0, 1.36, -1.75),
    ...[0.55, -0.55].flatMap((x) => [
      part(new BoxGeometry(0.06, 0.3, 0.25), '#20242d', x, 1.19, -1.7),
      part(new BoxGeometry(0.3, 0.14, 3.96), '#ffd98a', x, 0.82, 0),
    ]),
    ...wheels,
  );
  return { model, wheels };
}

interface Values {
  power: number;
  grip: number;
  center: number;
  springs: number;
  hills: number;
  drive: 'all' | 'rear' | 'front';
}

export const rally: Scene<Values> = {
  title: 'Rally',
  description:
    'Drive a lap for the coins, and find the one on the hill. The hand brake swings the tail out, and a high centre of mass rolls the car.',
  defaults: { power: 90, grip: 1.1, center: 0.5, springs: 1.4, hills: 7, drive: 'all' },
  parameters: {
    power: { label: 'power', unit: 'kW', min: 30, max: 250, step: 10, isLive: true },
    grip: { label: 'tyre friction', unit: '', min: 0.6, max: 1.6, step: 0.05, isLive: true },
    center: { label: 'centre of mass', unit: 'm', min: 0.3, max: 1, step: 0.05, isLive: true },
    springs: { label: 'suspension', unit: 'Hz', min: 1, max: 3, step: 0.1 },
    hills: { label: 'hills', unit: 'm', min: 0, max: 12, step: 1 },
    drive: { label: 'driven wheels', options: ['all', 'rear', 'front'] },
  },
  controls: { stick: 'drive', buttons: { 'hand brake': 'Space', rescue: 'KeyF' } },
  build({ hills }, options): World {
    const world = new World(options);
    addLand(world, hills);
    addObstacles(world);
    const { radius, straight } = TRACK;
    const bends = [1, -1].flatMap((side) =>
      [0.6, Math.PI / 2, Math.PI - 0.6].map((angle) => [
        radius * Math.cos(angle),
        side * (straight / 2 + radius * Math.sin(angle)),
      ]),
    );
    for (const [x, z] of [[radius, -18], [radius, 32], [-radius, 26], [-radius, -32], [0, 0], ...bends])
      addCoin(world, [x, groundHeight(x, z, hills) + 1.3, z], 1.3);
    // These two are over the ramps.
    addCoin(world, [radius, 3.2, 4], 1.3);
    addCoin(world, [-radius, 4, 2], 1.3);
    return world;
  },
  play(physics, values): Game {
    const { world } = physics;
    const { model, wheels } = buggy();
    model.position.copy(START);
    const { drive, springs } = values;
    const car = physics.addVehicle(model, {
      mass: MASS,
      // For the air, which sets its top speed.
      damping: 0.1,
      wheels: wheels.map((object, i) => ({
        object,
        driven: drive === 'all' || drive === (i < 2 ? 'front' : 'rear'),
        rollingFriction: 0.03,
        suspension: { frequency: springs },
      })),
    });
    const { chassis } = car;
    const [coins, score] = [drawCoins(world, 0.8), collectCoins(world, chassis)];
    let heading = Vec3.Z;

    /** Drops it onto the middle of the track, where that is nearest to a point. */
    const rescue = (near: Vec3): void => {
      const { point, tangent } = onTrack(near);
      const ground = world.raycast({ origin: point.add([0, 50, 0]), direction: [0, -1, 0], ignore: [chassis] });
      const position = (ground?.point ?? point).add([0, 1, 0]);
      const rotation = Quat.fromAxisAngle(Vec3.Y, Math.atan2(tangent.x, tangent.z));
      Object.assign(chassis, { position, rotation, velocity: Vec3.ZERO, angularVelocity: Vec3.ZERO });
    };

    return {
      object: new Group().add(model, coins.object),
      follow: () => chassis.position,
      heading: () => heading,
      status: () => `${Math.abs(3.6 * car.speed).toFixed(0)} km/h · ${score()}`,
      beforeStep({ stick, held, pressed }): void {
        const { power, grip, center } = values;
        if (chassis.localCenterOfMass.y !== center) chassis.localCenterOfMass = [0, center, 0];

        // The camera does not follow a tumble.
        const { rotation, position } = chassis;
        if (rotation.rotate(Vec3.Y).y > 0.5) heading = rotation.rotate(Vec3.Z);
        if (pressed.has('rescue') || position.y < BOTTOM) rescue(position);

        // Two keys give 0.71 on each axis, and should give all of both.
        const [turn, pedal] = [stick.x, stick.y].map((part) => Math.max(-1, Math.min(1, Math.SQRT2 * part)));
        const { speed } = car;
        const traction = grip * world.gravity.length();
        // The wheels turn a little further than the tyres can follow at this speed.
        const lock = Math.min(0.6, (1.2 * traction * WHEELBASE) / speed ** 2);
        car.steering += Math.max(-1, Math.min(1, 8 * (-turn * lock - car.steering))) * 2 * world.timeStep;

        // A pedal against the motion brakes. The torques stay short of what would spin or lock the wheels.
        const isBraking = pedal * speed < 0 && Math.abs(speed) > 1;
        const skid = traction * MASS * WHEEL_RADIUS;
        const engine = ((pedal < 0 ? 0.2 : 1) * 1000 * power * WHEEL_RADIUS) / Math.abs(speed);
        const isSliding = held.has('hand brake');
        car.torque = isBraking || isSliding ? 0 : pedal * Math.min(engine, (drive === 'all' ? 0.6 : 0.35) * skid);
        const brake = isBraking ? Math.abs(pedal) : pedal === 0 && Math.abs(speed) < 1 ? 1 : 0;
        for (const [i, wheel] of car.wheels.entries()) {
          wheel.friction = grip;
          wheel.brake = skid * (i < 2 ? 0.28 * brake : isSliding ? 1 : 0.11 * brake);
        }
        coins.spin();
      },
    };
  },
};
