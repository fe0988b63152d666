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

  /** Factors the matrix with these rows. */
  factor(x: Vector, y: Vector, z: Vector): void {
    this.x = 1 / x.x;
    this.yx = y.x * this.x;
    this.zx = z.x * this.x;
    this.y = 1 / (y.y - this.yx * y.x);
    const coupling = z.y - this.zx * y.x;
    this.zy = coupling * this.y;
    this.z = 1 / (z.z - this.zx * z.x - this.zy * coupling);
  }

  /** Stands for an infinite matrix: every solution is zero. */
  makeInfinite(): void {
    this.yx = this.zx = this.zy = this.x = this.y = this.z = 0;
  }

  /** Replaces a right-hand side with its solution. */
  solve(b: Vector): Vector {
    const second = b.y - this.yx * b.x;
    const z = (b.z - this.zx * b.x - this.zy * second) * this.z;
    const y = second * this.y - this.zy * z;
    return b.set(b.x * this.x - this.yx * y - this.zx * z, y, z);
  }
}
