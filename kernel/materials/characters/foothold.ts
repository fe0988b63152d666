// Friction lets a body creep: on a turning body it acts at a point that lags, and on a deformable it is not solved to the end.
// So a character that stands still on those is put back over the point that it began the frame on.

import { copyRecord } from '../../core/collections';
import { weighted } from '../../core/math/nearest';
import { across, length, plusScaled } from '../../core/math/simd';
import { Vector } from '../../core/math/vector';
import { Character } from '../../state/character';
import { Deformable } from '../../state/deformables/deformable';
import { shiftCharacter } from './capsule';
import { ground } from './ground';

/** More than this share of its radius in a frame is a real slip, and is left alone. */
const MOST_CREEP: f32 = 0.01;

export function feetFrom(character: Character, origin: Vector): Vector {
  return Vector.scratch()
    .setDifference(character.body.position, origin)
    .addScaled(character.up, -character.height / 2);
}

/** Its feet as seen from the point of a deformable that they rest on. */
function feetOnSurface(character: Character, surface: Deformable): Vector {
  const patch = character.patch;
  const point = weighted(patch.a.position, patch.b.position, patch.c.position, patch.weights);
  return feetFrom(character, Vector.scratch().widen(point).add(surface.origin));
}

/** On the `ground`, before a frame. */
export function takeFoothold(character: Character): void {
  const support = ground.body;
  if (support !== null && !support.isDynamic) return;
  character.gripped = ground.target;

  if (support) {
    support.rotation.undo(feetFrom(character, support.position), character.foothold);
    return;
  }
  copyRecord(character.patch, ground.patch);
  character.foothold.copy(feetOnSurface(character, changetype<Deformable>(ground.target)));
}

export function keepFoothold(character: Character, time: f32): void {
  const support = character.support;
  const normal = support ? character.groundNormal : character.up.narrow();
  const way = support
    ? plusScaled(
        support.rotation.apply(character.foothold, Vector.scratch()).narrowFrom(feetFrom(character, support.position)),
        support.slideAcross(normal),
        time,
      )
    : character.foothold.narrowFrom(feetOnSurface(character, changetype<Deformable>(character.gripped)));
  const creep = across(way, normal);
  const share = length(creep) / <f32>character.radius;
  if (share > 1e-5 && share < MOST_CREEP) shiftCharacter(character, creep);
}
