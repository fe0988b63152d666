import { dot, Vec3, wOf, xyz } from '../../core/math/simd';
import { SupportPlane } from './support-plane';

/** Where a moving point first comes within a clearance of any of some pieces. */
@unmanaged
export class FirstHit {
  normal: Vec3;
  /** The share of the move before the hit, and how far its end is behind the surface. */
  share: f32;
  depth: f32;

  /** For a piece's plane from `supportPlaneAlong`. Returns whether the move crosses it, and sooner than any other. @inline */
  takeIfEarlier(plane: SupportPlane, move: Vec3, clearance: f32): bool {
    const gap = wOf(plane) - clearance;
    const depth = -gap - dot(plane, move);
    const share = gap > 0 ? gap / (gap + depth) : <f32>0;
    if (!(depth > 0 && share < this.share)) return false;
    this.normal = xyz(plane);
    this.share = share;
    this.depth = depth;
    return true;
  }
}
