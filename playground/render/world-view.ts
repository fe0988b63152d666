import type { World } from 'hookean';
import { Group, InstancedMesh, Line, Mesh, Points, Sprite } from 'three';
import { drawBodies } from './bodies.ts';
import { drawCloth, drawPins } from './cloth.ts';
import { PALETTE } from './finishes.ts';
import { drawEmitter, drawStars } from './glow.ts';
import { drawJoints } from './joints.ts';
import { drawRods, drawRope, drawSprings } from './links.ts';
import { type Look, type Part, particleColor } from './look.ts';
import { drawParticles } from './particles.ts';
import { drawSoftBody } from './soft-body.ts';
import { drawStar, drawStarField } from './space.ts';
import { Trail } from './trail.ts';
import { drawWater } from './water.ts';

/** The picture of everything that a world holds when the view is made. */
export class WorldView {
  readonly root: Group = new Group();
  readonly #parts: Part[];
  readonly #trails: Trail[];

  constructor(world: World, look: Look) {
    const { particles, cloths } = world;
    const { colors = PALETTE, sparkColors = PALETTE } = look;
    const taken = world.bodies.filter(({ type }) => type !== 'static').length;
    this.#trails = Object.entries(look.trails ?? {}).map(
      ([index, steps]) => new Trail(particles[Number(index)], steps, particleColor(look, Number(index)), look),
    );
    this.#parts = [
      ...drawBodies(world.bodies, look),
      ...drawJoints(world.joints, look),
      (look.glowSize === undefined ? drawParticles : drawStars)(particles, look),
      ...world.emitters.map((emitter, i) => drawEmitter(emitter, sparkColors[i % sparkColors.length], look)),
      drawSprings(world.springs, look),
      drawRods(world.rods, look),
      ...world.ropes.map(drawRope),
      ...cloths.map((cloth, i) => drawCloth(cloth, look, i)),
      ...world.softBodies.map((body, i) => drawSoftBody(body, colors[(taken + i) % colors.length])),
      ...cloths.map(drawPins),
      ...(look.star === undefined ? [] : [drawStar(particles[look.star], look), drawStarField()]),
      ...(look.water ? [drawWater(look.water)] : []),
      ...this.#trails,
    ];
    this.root.add(...this.#parts.map(({ object }) => object));
    // Bounds are computed once, and would go stale as things move.
    this.root.traverse((object) => {
      object.frustumCulled = false;
    });
    this.update();
  }

  /** Call it after each step. */
  extendTrails(): void {
    for (const trail of this.#trails) trail.extend();
  }

  update(): void {
    for (const part of this.#parts) part.update?.();
  }

  /** Frees what it holds on the graphics card, which the garbage collector cannot. */
  dispose(): void {
    this.root.traverse((object) => {
      if (object instanceof InstancedMesh) object.dispose();
      if (!(object instanceof Mesh || object instanceof Line || object instanceof Points || object instanceof Sprite))
        return;
      object.geometry.dispose();
      object.material.map?.dispose();
      object.material.dispose();
    });
  }
}
