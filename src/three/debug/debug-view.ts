import { BufferGeometry, LineBasicMaterial, LineSegments, Matrix4, Vector3 } from 'three';
import { refusal } from '../../input/error.ts';
import { flag, positive, readOptions } from '../../input/options.ts';
import { EventKind, EventRecord } from '../../kernel/generated/bindings.ts';
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Body } from '../../rigid/body.ts';
import type { Shape } from '../../shapes/shape.ts';
import type { World } from '../../world/world.ts';
import { matrixOf } from '../geometry.ts';
import { readWorld } from '../input.ts';
import { outlineOf } from './outline.ts';
import { Pen } from './pen.ts';

/** Each is also writable on `view.options`. */
export interface DebugViewOptions {
  /** Whether it shows bodies, wheels, characters, particles, rope, cloth, soft bodies and liquids. Default true. */
  shapes?: boolean;
  /** Whether it shows springs and rods. Default true. */
  springs?: boolean;
  /** Whether it shows each joint's anchors, with lines to its bodies' centres. Default true. */
  joints?: boolean;
  /** Whether it shows a point and a normal for each touch in the last step. Sleepers have none. Default true. */
  contacts?: boolean;
  /** The length of a normal and the width of a cross, in m. Default 0.1. */
  markSize?: number;
}

const RULES = { shapes: flag, springs: flag, joints: flag, contacts: flag, markSize: positive };
const COLORS = {
  dynamic: 0x2ecc71,
  kinematic: 0x3498db,
  static: 0x95a5a6,
  sleeping: 0x1e7a46,
  sensor: 0x9b59b6,
  liquid: 0x22c8e6,
  spring: 0xf1c40f,
  joint: 0xe67e22,
  contact: 0xff3030,
};
const UNIT_CAPSULE = { type: 'capsule', radius: 1, height: 2 } as const;
const UNIT_CYLINDER = { type: 'cylinder', radius: 1, height: 1 } as const;
const UNIT_BOX = { type: 'box', size: new Vec3(1, 1, 1) } as const;
const UNIT_BALL = { type: 'sphere', radius: 1 } as const;

/** Lines over the scene that show what the engine has, as of its last step. Add it to a scene, and it keeps itself current. */
export class DebugView extends LineSegments<BufferGeometry, LineBasicMaterial> {
  /** What it shows. */
  declare readonly options: Required<DebugViewOptions>;
  readonly #world: World;
  readonly #pen: Pen;
  readonly #stopListening: () => void;

  constructor(world: World, options: DebugViewOptions = {}) {
    const given = readOptions('DebugView', options, RULES);
    super(new BufferGeometry(), new LineBasicMaterial({ vertexColors: true, depthTest: false, toneMapped: false }));
    this.#world = readWorld('DebugView: world', world);
    const own = { shapes: true, springs: true, joints: true, contacts: true, markSize: 0.1, ...given };
    // `refuseAssignments` would change three.js's base classes too.
    Object.defineProperty(this, 'options', {
      get: () => own,
      set: () => {
        throw refusal('view.options is read-only; set its members');
      },
    });
    this.#pen = new Pen(this);
    // The kernel reports touches only while something listens.
    this.#stopListening = world.on('contact', () => {});
    this.frustumCulled = false;
    // Among the transparent objects and last of them, so that nothing is drawn over it.
    this.material.transparent = true;
    this.renderOrder = Number.MAX_SAFE_INTEGER;
  }

  /** The renderer calls this ahead of each frame. The lines are in the world, so its matrix stays the identity. */
  override updateMatrixWorld(): void {
    if (!this.visible) return;
    const { shapes, springs, joints, contacts } = this.options;
    if (shapes) this.#drawShapes();
    if (shapes) this.#drawLiquids();
    if (springs) this.#drawSprings();
    if (joints) this.#drawJoints();
    if (contacts) this.#drawContacts();
    this.#pen.finish();
  }

  /** Another view of the same world, which needs its own `dispose()`. */
  override clone(recursive?: boolean): this {
    return new DebugView(this.#world).copy(this, recursive) as this;
  }

  /** It keeps its own geometry and material, since it writes to the one and frees both. */
  override copy(source: DebugView, recursive?: boolean): this {
    const { geometry, material } = this;
    super.copy(source, recursive);
    Object.assign(this.options, source.options);
    return Object.assign(this, { geometry, material: material.copy(source.material) });
  }

  /** It must not catch the rays that are meant for what it outlines. */
  override raycast(): void {}

  #drawShapes(): void {
    const { bodies, vehicles, characters, particles, ropes, cloths, softBodies } = this.#world;
    const pen = this.#pen;
    const point = new Vector3();
    const outline = (shape: Shape, matrix: Matrix4, color: number): void => {
      pen.dip(color);
      if (shape.type === 'compound')
        for (const part of shape.parts)
          outline(part.shape, matrixOf(part).premultiply(matrix), part.sensor ? COLORS.sensor : color);
      else for (const own of outlineOf(shape)) pen.point(point.copy(own).applyMatrix4(matrix));
    };
    const colorOf = (body: Body): number => COLORS[body.sensor ? 'sensor' : body.sleeping ? 'sleeping' : body.type];
    for (const body of bodies) outline(body.shape, matrixOf(body), colorOf(body));
    for (const { chassis, wheels } of vehicles) {
      for (const wheel of wheels) {
        // A cylinder's axis is y, and a wheel's is x.
        const matrix = matrixOf(wheel).multiply(new Matrix4().makeRotationZ(Math.PI / 2));
        outline(UNIT_CYLINDER, matrix.scale(point.set(wheel.radius, wheel.width, wheel.radius)), colorOf(chassis));
      }
    }
    for (const { position, up, radius, height, sleeping } of characters) {
      pen.dip(sleeping ? COLORS.sleeping : COLORS.dynamic);
      const turn = Quat.between(Vec3.Y, up);
      for (const { x, y, z } of outlineOf(UNIT_CAPSULE)) {
        const along = y > 0 ? height + (y - 2) * radius : (y + 2) * radius;
        pen.point(point.copy(turn.rotate([x * radius, along, z * radius]).add(position)));
      }
    }
    for (const { position, radius, pinned } of particles) {
      pen.dip(pinned ? COLORS.static : COLORS.dynamic);
      if (radius === 0) pen.cross(position, this.options.markSize / 2);
      else for (const own of outlineOf(UNIT_BALL)) pen.point(point.copy(position).addScaledVector(own, radius));
    }
    for (const thing of [...ropes, ...cloths, ...softBodies]) {
      const { positions, indices, sleeping } = thing;
      const ends = ropes.some((rope) => rope === thing) ? [0, 1] : [0, 1, 1, 2, 2, 0];
      pen.dip(sleeping ? COLORS.sleeping : COLORS.dynamic);
      for (let at = 0; at < indices.length; at += Math.min(ends.length, 3)) {
        for (const end of ends) pen.point(point.fromArray(positions, 3 * indices[at + end]));
      }
    }
  }

  /** The bounds, and the edges of the surface. */
  #drawLiquids(): void {
    const pen = this.#pen;
    const point = new Vector3();
    for (const { bounds, mesh, sleeping } of this.#world.liquids) {
      const [size, middle] = [bounds.max.subtract(bounds.min), bounds.min.lerp(bounds.max, 0.5)];
      pen.dip(COLORS.static);
      for (const own of outlineOf(UNIT_BOX)) pen.point(point.copy(own).multiply(size).add(middle));
      pen.dip(sleeping ? COLORS.sleeping : COLORS.liquid);
      const { positions, indices } = mesh;
      for (let at = 0; at < indices.length; at++) {
        const next = at % 3 === 2 ? at - 2 : at + 1;
        // The surface is closed, so another triangle has the same edge the other way round.
        if (indices[at] > indices[next]) continue;
        pen.point(point.fromArray(positions, 3 * indices[at]));
        pen.point(point.fromArray(positions, 3 * indices[next]));
      }
    }
  }

  #drawSprings(): void {
    this.#pen.dip(COLORS.spring);
    for (const { anchorA, anchorB } of [...this.#world.springs, ...this.#world.rods]) this.#pen.line(anchorA, anchorB);
  }

  #drawJoints(): void {
    const pen = this.#pen;
    pen.dip(COLORS.joint);
    for (const { a, b, anchorA, anchorB, groundA, groundB } of this.#world.joints) {
      const pulleys = groundA && groundB ? [groundA, groundB] : [];
      const path = [a?.centerOfMass ?? anchorA, anchorA, ...pulleys, anchorB, b?.centerOfMass ?? anchorB];
      for (let i = 1; i < path.length; i++) pen.line(path[i - 1], path[i]);
      for (const anchor of [anchorA, anchorB]) pen.cross(anchor, this.options.markSize / 2);
    }
  }

  #drawContacts(): void {
    const { heap, kernel, eventCount } = this.#world.context;
    const { markSize } = this.options;
    this.#pen.dip(COLORS.contact);
    for (let i = 0; i < eventCount; i++) {
      const { kind, point, normal } = new EventRecord(heap, kernel.eventAt(i));
      if (kind !== EventKind.Touch) continue;
      this.#pen.line(point, point.addScaled(normal, markSize));
      this.#pen.cross(point, markSize / 5);
    }
  }

  /** Takes it out of the scene, frees its buffers, and spares the engine the reports of touches. */
  override dispose(): void {
    this.#stopListening();
    this.removeFromParent();
    this.geometry.dispose();
    this.material.dispose();
  }
}
