// A contact stands for a curved surface by a plane, which a character that walks over an edge or round a corner would strike.
// Its walk is known to be clear, so the plane is set back as far as that needs. It still stops whatever pushes the character further.

import { dot, plus, splat, zero } from '../../core/math/simd';
import { PRECISION } from '../../core/tolerances';
import { Body } from '../../state/body';
import { characterOf } from '../../state/character';
import { after } from '../../state/manifold';
import { Pair } from '../../state/pair';
import { rigid } from '../../state/rigid-system';

/** For a pair whose manifolds are new. */
export function admitWalks(pair: Pair): void {
  admitWalk(pair, pair.a, 1);
  admitWalk(pair, pair.b, -1);
}

/** `side` is the sign of the normal towards the body. */
function admitWalk(pair: Pair, body: Body, side: f32): void {
  const character = characterOf(body);
  const other = pair.other(body);
  if (!character) return;
  if (other.isDynamic && other.character === 0 && other !== character.support && other !== character.stepped) return;
  // The last substep of a frame looks ahead by up to a tick.
  const time = <f32>(rigid.frameEnd - rigid.frameStart + rigid.tick);
  // A platform that turns carries it along a chord.
  const isCarried = character.isOnFirmGround && other === character.support;
  const sag: f32 = isCarried
    ? <f32>(other.spin.length() * character.carry.distanceTo(other.velocity)) * time * time
    : 0;
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const approach = sag - side * dot(manifold.normal, character.course) * time;
    if (approach < PRECISION * pair.size) continue;
    manifold.gaps = f32x4.pmax(manifold.gaps, plus(splat(approach), f32x4.pmin(manifold.gaps, zero())));
    pair.leeway = 0;
  }
}
