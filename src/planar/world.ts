import { refuseAssignments } from '../kernel/read-only.ts';
import { loadBytes } from '../stored/bytes.ts';
import { type LoadOptions, load } from '../stored/load.ts';
import type { StoredWorld } from '../stored/save.ts';
import { BaseWorld } from '../world/base-world.ts';
import { Body, type BodyOptions, type Planar } from './body.ts';
import { geometryOf, readSolidShape } from './shapes/shape.ts';
import type { FieldFunction, PlanarKinds, WorldOptions } from './shared.ts';
import { SoftBody, type SoftBodyOptions } from './soft/soft-body.ts';
import { addMembers, SpringMesh, type SpringMeshOptions } from './spring-mesh.ts';
import { PLANAR_FORMAT } from './stored/format.ts';
import { PLANAR } from './values.ts';

/** Everything that is simulated together in one plane. It needs no set-up, and the garbage collector frees it. */
export class World extends BaseWorld<Planar, PlanarKinds> {
  constructor(options: WorldOptions = {}) {
    super(PLANAR, PLANAR_FORMAT, (name, value) => geometryOf(readSolidShape(name, value)), options);
  }

  addBody(options: BodyOptions): Body {
    return this.context.add('addBody', (context) => new Body(context, options));
  }

  addSpringMesh(options: SpringMeshOptions): SpringMesh {
    return this.context.add('addSpringMesh', (context) => new SpringMesh(context, addMembers(context, options)));
  }

  addSoftBody(options: SoftBodyOptions): SoftBody {
    return this.context.add('addSoftBody', (context) => new SoftBody(context, options));
  }

  get springMeshes(): SpringMesh[] {
    return this.list('springMesh');
  }

  /** A new world from what `toJSON` gave, or from its text. */
  static fromJSON(data: StoredWorld | string, options: LoadOptions<FieldFunction> = {}): World {
    return load((settings) => new World(settings), PLANAR_FORMAT, data, options);
  }

  /** A new world from what `toBytes` gave: exact in the release that gave it, and as from JSON in a later one. */
  static fromBytes(bytes: ArrayBufferView | ArrayBuffer, options: LoadOptions<FieldFunction> = {}): World {
    return loadBytes((settings) => new World(settings), PLANAR_FORMAT, bytes, options);
  }
}

refuseAssignments(World, Body, SpringMesh, SoftBody);
