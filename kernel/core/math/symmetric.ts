import { Vector } from './vector';

/** A symmetric positive definite 3×3 matrix, held as its LDLᵀ factors: unlike cofactors, they survive a stiff axis. */
@unmanaged
export class Factored {
  yx: f64;
  zx: f64;
  zy: f64;
  /** The inverse pivots. */
  x: f64;
  y: f64;
  z: f64;

  factor(x: Vector, y: Vector, z: Vector): void {
    this.factorEntries(x.x, y.x, y.y, z.x, z.y, z.z);
  }

  @inline
  factorEntries(xx: f64, yx: f64, yy: f64, zx: f64, zy: f64, zz: f64): void {
    const first = 1 / xx;
    const coupling = zy - zx * first * yx;
    const second = 1 / (yy - yx * first * yx);
    this.x = first;
    this.yx = yx * first;
    this.zx = zx * first;
    this.y = second;
    this.zy = coupling * second;
    this.z = 1 / (zz - zx * first * zx - coupling * second * coupling);
  }

  /** Replaces a right-hand side with its solution. */
  solve(b: Vector): Vector {
    return this.solveFor(b.x, b.y, b.z, b);
  }

  @inline
  solveFor(bx: f64, by: f64, bz: f64, out: Vector): Vector {
    const second = by - this.yx * bx;
    const z = (bz - this.zx * bx - this.zy * second) * this.z;
    const y = second * this.y - this.zy * z;
    return out.set(bx * this.x - this.yx * y - this.zx * z, y, z);
  }
}
