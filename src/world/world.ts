import { Cloth, type ClothOptions } from '../deformables/cloth.ts';
import type { FieldFunction } from '../forces/laws.ts';
import { refuseAssignments } from '../kernel/read-only.ts';
import { SPATIAL } from '../kernel/space.ts';
import { Body, type BodyOptions, type Spatial } from '../rigid/body.ts';
import { readShape } from '../shapes/shape.ts';
import { SoftBody, type SoftBodyOptions } from '../solids/soft-body.ts';
import { loadBytes } from '../stored/bytes.ts';
import { SPATIAL_FORMAT } from '../stored/format.ts';
import { type LoadOptions, load } from '../stored/load.ts';
import type { StoredWorld } from '../stored/save.ts';
import type { VehicleOptions } from '../vehicles/options.ts';
import { Vehicle } from '../vehicles/vehicle.ts';
import { Wheel } from '../vehicles/wheel.ts';
import { BaseWorld } from './base-world.ts';
import type { SpatialKinds } from './kinds.ts';

import type { WorldOptions } from './settings.ts';

/** Everything that is simulated together. It needs no set-up, and the garbage collector frees it. */
export class World extends BaseWorld<Spatial, SpatialKinds> {
  constructor(options: WorldOptions = {}) {
    super(SPATIAL, SPATIAL_FORMAT, readShape, options);
  }

  addBody(options: BodyOptions): Body {
    return this.context.add('addBody', (context) => new Body(context, options));
  }

  addCloth(options: ClothOptions): Cloth {
    return this.context.add('addCloth', (context) => new Cloth(context, options));
  }

  addSoftBody(options: SoftBodyOptions): SoftBody {
    return this.context.add('addSoftBody', (context) => new SoftBody(context, options));
  }

  /** Puts a dynamic body on wheels. */
  addVehicle(options: VehicleOptions): Vehicle {
    return this.context.add('addVehicle', (context) => new Vehicle(context, options));
  }

  get vehicles(): Vehicle[] {
    return this.list('vehicle');
  }

  get cloths(): Cloth[] {
    return this.list('cloth');
  }

  /** A new world from what `toJSON` gave, or from its text. */
  static fromJSON(data: StoredWorld | string, options: LoadOptions<FieldFunction> = {}): World {
    return load((settings) => new World(settings), SPATIAL_FORMAT, data, options);
  }

  /** A new world from what `toBytes` gave: exact in the release that gave it, and as from JSON in a later one. */
  static fromBytes(bytes: ArrayBufferView | ArrayBuffer, options: LoadOptions<FieldFunction> = {}): World {
    return loadBytes((settings) => new World(settings), SPATIAL_FORMAT, bytes, options);
  }
}

refuseAssignments(World, Body, Cloth, SoftBody, Vehicle, Wheel);
