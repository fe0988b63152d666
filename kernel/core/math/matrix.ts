import { Vector } from './vector';

/** An f64 3×3 matrix in memory, by rows. */
@unmanaged
export class Matrix {
  @embed x: Vector;
  @embed y: Vector;
  @embed z: Vector;

  @inline
  static scratch(): Matrix {
    return scratch<Matrix>();
  }

  setDiagonal(value: f64): Matrix {
    this.x.set(value, 0, 0);
    this.y.set(0, value, 0);
    this.z.set(0, 0, value);
    return this;
  }

  add(other: Matrix): Matrix {
    this.x.add(other.x);
    this.y.add(other.y);
    this.z.add(other.z);
    return this;
  }

  /** Becomes the matrix that scales by `along` in a unit direction, and by `across` in the two others. */
  setAxial(direction: Vector, along: f64, across: f64): Matrix {
    const x = direction.x;
    const y = direction.y;
    const z = direction.z;
    const excess = along - across;
    this.x.set(across + excess * x * x, excess * x * y, excess * x * z);
    this.y.set(excess * x * y, across + excess * y * y, excess * y * z);
    this.z.set(excess * x * z, excess * y * z, across + excess * z * z);
    return this;
  }

  addAxial(direction: Vector, along: f64, across: f64): Matrix {
    return this.add(Matrix.scratch().setAxial(direction, along, across));
  }

  transposeTimes(v: Vector, out: Vector): Vector {
    const x = this.x;
    const y = this.y;
    const z = this.z;
    return out.set(
      x.x * v.x + y.x * v.y + z.x * v.z,
      x.y * v.x + y.y * v.y + z.y * v.z,
      x.z * v.x + y.z * v.y + z.z * v.z,
    );
  }

  times(v: Vector, out: Vector): Vector {
    return out.set(this.x.dot(v), this.y.dot(v), this.z.dot(v));
  }
}
