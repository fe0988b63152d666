import type { World } from 'hookean';
import type { Binding } from 'hookean/three';
import { Group, InstancedMesh } from 'three';
import { longestSide } from '../../scenes/mesh.ts';
import { type Bead, drawBeads } from './beads.ts';
import { drawBodies } from './bodies.ts';
import { drawCloth, drawRope, drawSoftBody } from './deformables.ts';
import { PALETTE } from './finishes.ts';
import { free } from './free.ts';
import { drawEmitter, drawStars } from './glow.ts';
import { drawRods, drawSprings, linksOf, ROD_RADIUS } from './links.ts';
import { GOLD, type Look, type Part, particleColor } from './look.ts';
import { drawStar, drawStarField } from './space.ts';
import { drawWater } from './water.ts';

/** As a share of the cloth's size. */
const PIN_RADIUS = 0.004;
/** As a multiple of a rod's radius. */
const JOINT_RADIUS = 2.5;

function beadsIn({ particles, joints, cloths }: World, look: Look): Bead[] {
  const { unit = 1, pointRadius = 0.02, rodRadius = ROD_RADIUS } = look;
  const balls = (look.glowSize === undefined ? particles : []).map((owner, i) => ({
    owner,
    position: () => owner.position.divide(unit),
    radius: owner.radius / unit || pointRadius,
    color: particleColor(look, i),
  }));
  const pins = cloths.flatMap((owner) => {
    const radius = PIN_RADIUS * longestSide(owner.positions);
    const vertices: number[] = owner.userData?.pins ?? [];
    return vertices.map((vertex) => ({ owner, position: () => owner.vertex(vertex), radius, color: GOLD }));
  });
  const radius = JOINT_RADIUS * rodRadius;
  return [...balls, ...pins, ...joints.map((owner) => ({ owner, position: () => owner.anchorA, radius, color: GOLD }))];
}

/** The picture of everything that a world holds when the view is made. */
export class WorldView {
  readonly root: Group = new Group();
  readonly #parts: Part[];

  constructor(binding: Binding, look: Look) {
    const { world } = binding;
    const { particles } = world;
    const { colors = PALETTE, sparkColors = PALETTE } = look;
    const taken = world.bodies.filter(({ type }) => type !== 'static').length;
    this.#parts = [
      ...drawBodies(binding, look),
      drawBeads(beadsIn(world, look)),
      ...(look.glowSize === undefined ? [] : [drawStars(particles, look)]),
      ...world.emitters.map((emitter, i) => drawEmitter(emitter, sparkColors[i % sparkColors.length], look)),
      drawSprings(world.springs, look),
      drawRods([...world.rods, ...world.joints.flatMap(linksOf)], look),
      ...world.ropes.map((rope) => drawRope(binding, rope)),
      ...world.cloths.map((cloth, i) => drawCloth(binding, cloth, look, i)),
      ...world.softBodies.map((body, i) => drawSoftBody(binding, body, colors[(taken + i) % colors.length])),
      ...world.liquids.map((liquid) => ({ object: binding.draw(liquid) })),
      ...(look.star === undefined ? [] : [drawStar(particles[look.star], look), drawStarField()]),
      ...(look.water ? [drawWater(look.water)] : []),
      // Even an empty mesh has its shaders compiled.
    ].filter(({ object }) => !(object instanceof InstancedMesh && object.count === 0));
    this.root.add(...this.#parts.map(({ object }) => object));
    // Bounds are computed once, and would go stale as things move.
    this.root.traverse((object) => {
      object.frustumCulled = false;
    });
  }

  afterStep(): void {
    for (const part of this.#parts) part.afterStep?.();
  }

  update(alpha: number): void {
    for (const part of this.#parts) part.update?.(alpha);
  }

  dispose(): void {
    this.root.traverse(free);
  }
}
