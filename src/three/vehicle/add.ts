// Makes a vehicle from an object and those that are its wheels.
import { Box3, Matrix4, type Object3D, PropertyBinding, Vector3 } from 'three';
import { invalid, refusal } from '../../input/error.ts';
import { anything, listOf, type Rule } from '../../input/options.ts';
import { WheelField } from '../../kernel/generated/bindings.ts';
import {
  readWheel,
  suspensionOf,
  VEHICLE_RULES,
  type VehicleOptions,
  type WheelOptions,
  weightOf,
} from '../../vehicles/options.ts';
import type { World } from '../../world/world.ts';
import type { Taken } from '../drawn.ts';
import { readObject, splitOptions } from '../input.ts';
import { piecesOf, refreshMatrices, trianglesOf } from '../pieces.ts';
import { addObjectBody, type ObjectBodyOptions } from '../rigid/add.ts';
import { frameOf } from '../rigid/frame.ts';
import { UNIT } from '../rigid/pose.ts';
import { VehicleTie } from './tie.ts';

/** The object's meshes give the wheel's place, and unless they are given here its radius and width. */
export interface ObjectWheelOptions extends Partial<Omit<WheelOptions, 'position'>> {
  /** An object, or the name of one within the vehicle's. */
  object: Object3D | string;
}

/** The chassis takes a body's options. Without a `mass` or a `density`, its density is 150 kg/m³. */
export interface ObjectVehicleOptions
  extends Omit<ObjectBodyOptions, 'type'>,
    Omit<VehicleOptions, 'chassis' | 'wheels'> {
  /** Objects, their names, or either with options. Each is drawn as it is when the vehicle is parked. */
  wheels: readonly (Object3D | string | ObjectWheelOptions)[];
}

/** kg/m³. A car is mostly air. */
const DENSITY = 150;

function wheelRule(root: Object3D, taken: Taken): Rule<{ name: string; object: Object3D; options: object }> {
  const seen = new Set<Object3D>();
  root.traverseAncestors((parent) => seen.add(parent));
  seen.add(root);
  return (name, value) => {
    const isBare = typeof value !== 'object' || value === null || 'isObject3D' in value;
    const [{ object: given }, options] = splitOptions(name, isBare ? { object: value } : value, { object: anything }, [
      'position',
    ]);
    // GLTFLoader takes the spaces and dots out of names.
    const found =
      typeof given === 'string'
        ? (root.getObjectByName(given) ?? root.getObjectByName(PropertyBinding.sanitizeNodeName(given)))
        : given;
    if (typeof given === 'string' && !found) throw invalid(name, given, 'nothing in the object has that name');
    const object = readObject(name, found);
    if (seen.has(object) || taken.has(object))
      throw refusal(`${name} is the vehicle itself, another wheel, or bound already`);
    seen.add(object);
    return { name, object, options };
  };
}

export function addObjectVehicle(world: World, root: Object3D, taken: Taken, options: unknown): VehicleTie {
  const rules = { wheels: listOf(wheelRule(root, taken)), ...VEHICLE_RULES, userData: anything };
  const [{ wheels: given, ...controls }, others] = splitOptions('addVehicle', options, rules, ['type']);
  if (!given) throw invalid('addVehicle: wheels', given, 'it is required');
  refreshMatrices(root);
  const { position, rotation } = frameOf(root.matrixWorld);
  const toChassis = new Matrix4().compose(position, rotation, UNIT).invert();

  const wheels = given.map(({ name, object, options: own }) => {
    const pieces = piecesOf(name, object, taken).map((piece) => ({
      ...piece,
      matrix: piece.matrix.premultiply(toChassis),
    }));
    const { positions, indices } = trianglesOf(pieces);
    const box = new Box3().setFromPoints(
      Array.from(indices, (vertex) => new Vector3().fromArray(positions, 3 * vertex)),
    );
    const [hub, size] = [box.getCenter(new Vector3()), box.getSize(new Vector3())];
    const plan = readWheel(name, {
      radius: Math.max(size.y, size.z) / 2,
      width: size.x || undefined,
      ...own,
      position: hub,
    });
    const rest = new Matrix4().setPosition(hub.clone().negate()).multiply(toChassis).multiply(object.matrixWorld);
    return { object, plan, rest };
  });

  const apart: Taken = { has: (object) => taken.has(object) || wheels.some((wheel) => wheel.object === object) };
  const { mass, density = mass === undefined ? DENSITY : undefined } = others as ObjectBodyOptions;
  return world.context.add('addVehicle', () => {
    const pieces = (): ReturnType<typeof piecesOf> => piecesOf('addVehicle: object', root, apart);
    const { body: chassis, rest } = addObjectBody(world, root.matrixWorld, pieces, { ...others, density });
    const sags = wheels
      .map(({ plan }) => suspensionOf(plan, weightOf(chassis)))
      .map(({ sag, length }) => Math.min(sag, length));
    const drooped = wheels.map(({ plan }, i) => ({ ...plan, position: plan.position.subtract([0, sags[i], 0]) }));
    const vehicle = world.addVehicle({ ...controls, chassis, wheels: drooped });
    // Until the first step finds their ground, the wheels stay where they are drawn.
    for (const [i, wheel] of vehicle.wheels.entries())
      world.context.heap.view.setFloat32(wheel.locate(WheelField.Compression), sags[i], true);
    return new VehicleTie(root, rest, vehicle, wheels);
  });
}
