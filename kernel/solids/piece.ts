// A crushed body holds enough energy to leap many times its height, and the cells of one that is inside out would each
// right themselves a different way. So it swells back at a limited speed, and all its cells towards one rotation.
import { Deformable } from '../deformables/deformable';
import { cross, dot, length, lengthSquared, plus, scaled, unit, Vec3 } from '../math/simd';
import { Span } from '../memory/collections';
import { RigidMotion } from './rigid-motion';

/** The share of its cells that have to be crushed, or flat, for a piece to count as that. */
const TELLING_SHARE: f32 = 0.15;
/** It has healed when its speed has needed no limit for this many seconds. */
const HEALING_TIME: f32 = 0.1;
/** The root mean square speed of healing, in sizes a second: near its shape, and what being flat adds. */
const SLOWEST_HEALING: f32 = 0.3;
const FASTEST_HEALING: f32 = 1.2;

/** What a pass over a piece's cells found. */
@unmanaged
export class Survey {
  /** The sum of their deformation gradients. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  /** How many are crushed, and how many of those flat or inside out. */
  crushed: f32;
  flat: f32;
  /** The sum of how thin they are, from 0 at rest to 1 when flat. */
  thinness: f32;
  /** The stiffest pressure. */
  stiffest: f32;
}

export const survey = changetype<Survey>(memory.data(offsetof<Survey>(), 16));

/** Cells and vertices that hang together. */
@unmanaged
export class Piece {
  /** While it is tangled, the columns of the rotation that its cells are drawn to. */
  x: Vec3;
  y: Vec3;
  z: Vec3;
  start: i32;
  end: i32;
  firstCell: i32;
  cellCount: i32;
  /** Its vertices' mean acceleration by its own forces, over about the last second, in m/s². At rest it is 2·g. */
  burden: f32;
  isTangled: bool;
  /** For how many more seconds its speed is limited. */
  healing: f32;
  /** The speed that its vertices may be given. It grows while a load keeps them from moving, so that it bears the load. */
  effort: f32;

  /** After a survey. Returns whether it has only now become tangled. */
  review(): bool {
    const wasTangled = this.isTangled;
    const telling = TELLING_SHARE * <f32>this.cellCount;
    this.isTangled = survey.flat > telling || (wasTangled && survey.crushed > 0);
    if (survey.crushed > telling || this.isTangled) this.healing = HEALING_TIME;
    // One turn towards the mean deformation (Müller, Bender, Chentanez and Macklin 2016).
    for (let turns = wasTangled ? 1 : 30; turns > 0 && this.isTangled; turns--) {
      const torque = plus(plus(cross(this.x, survey.x), cross(this.y, survey.y)), cross(this.z, survey.z));
      const turn = scaled(torque, 1 / (length(survey.x) + length(survey.y) + length(survey.z) + telling));
      this.x = unit(plus(this.x, cross(turn, this.x)));
      this.z = unit(cross(this.x, plus(this.y, cross(turn, this.y))));
      this.y = cross(this.z, this.x);
    }
    return this.isTangled && !wasTangled;
  }

  /** The root mean square of the velocities beyond a rigid motion. */
  speedIn(body: Deformable, motion: RigidMotion): f32 {
    let squares: f32 = 0;
    for (let i = this.start; i < this.end; i++) {
      squares += lengthSquared(motion.excess(body.vertices[i].position, body.vertices[i].velocity));
    }
    return sqrt(squares / <f32>(this.end - this.start));
  }

  /** Before the elastic impulses are given, from how the vertices moved in the last substep. */
  exert(body: Deformable, motion: RigidMotion, impulses: Span<Vec3>): void {
    let work: f32 = 0;
    for (let i = this.start; i < this.end; i++) {
      work += dot(impulses[i], motion.excess(body.vertices[i].position, body.vertices[i].velocity));
    }
    const limit = <f32>body.size * (SLOWEST_HEALING + (FASTEST_HEALING * survey.thinness) / <f32>this.cellCount);
    const speed = this.speedIn(body, motion);
    if (body.pinsChanged || body.isSettling || (speed > limit && work > 0)) this.effort = limit;
    else if (speed > limit) this.effort = max(this.effort, speed * 2);
    else this.effort = min(max(limit, this.effort * min<f32>(limit / speed, 1.1)), limit * 1e4);
  }

  /** After them. */
  restrain(body: Deformable, motion: RigidMotion, h: f32): void {
    const kept = this.effort / this.speedIn(body, motion);
    this.healing = kept < 1 ? HEALING_TIME : this.healing - h;
    if (this.healing <= 0) this.effort = 0;
    for (let i = this.start; i < this.end && kept < 1; i++) {
      const vertex = body.vertices[i];
      const excess = motion.excess(vertex.position, vertex.velocity);
      vertex.push(scaled(excess, (kept - 1) * body.masses[i] * vertex.inverseInertia));
    }
  }
}
