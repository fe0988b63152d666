import { negated, wOf } from '../../core/math/simd';
import { DEEP_OVERLAP, SLOP } from '../../core/tolerances';
import { SupportPlane } from '../../geometry/collision/support-plane';
import { Pair } from '../../state/pair';

/**
 * Whether a one-way body lets the other pass at a pair of pieces with this separating plane: because that comes from another
 * side, or is still on its way through. Once the two have a contact, a load may press them together without that.
 */
export function passesThrough(pair: Pair, separation: SupportPlane): bool {
  if (!pair.b.isSolidTowards(separation) || !pair.a.isSolidTowards(negated(separation))) return true;
  if (pair.manifold === null) return wOf(separation) < -2 * SLOP * pair.size;
  // It may stand on one piece and reach through another.
  return pair.hasPieces && wOf(separation) < -2 * DEEP_OVERLAP * pair.size;
}
