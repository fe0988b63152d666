// A cut gives a cloth more vertices. The TypeScript layer builds the cut cloth as a second deformable, at rest, and
// these move the first one's state into it, and then its arrays into the first one's record.

import { minus, plusScaled, withW } from '../core/math/simd';
import { wakeSurroundings } from '../detect/deformables';
import { stir } from '../detect/wake';
import { dropMeshCaches } from '../solver/surfaces/mesh-cache';
import { Deformable } from '../state/deformables/deformable';
import { setInverseInertia } from '../state/deformables/pins';
import { removeDeformable } from './deformables';

/** Gives a vertex of `to` the motion of a point between two of its earlier ones, or of its namesake in `from`. */
export function carryVertex(from: Deformable, to: Deformable, index: i32, a: i32, b: i32, share: f32): void {
  const vertices = index < from.vertexCount ? from.vertices : to.vertices;
  const vertex = to.vertices[index];
  const position = plusScaled(vertices[a].position, minus(vertices[b].position, vertices[a].position), share);
  vertex.position = withW(position, vertex.inverseInertia);
  vertex.velocity = plusScaled(vertices[a].velocity, minus(vertices[b].velocity, vertices[a].velocity), share);
}

/** `body` takes the elements of `other`, which is removed. Its vertices keep their numbers, and so their pins. */
export function takeElements(body: Deformable, other: Deformable): void {
  stir(body);
  wakeSurroundings(body);
  dropMeshCaches(body, true);
  for (let i = 0; i < body.pins.count; i++) {
    const vertex = body.pins[i].vertex;
    other.pinOf[vertex] = i + 1;
    setInverseInertia(other, vertex, <f32>((body.vertices[vertex].inverseInertia * other.unitMass) / body.unitMass));
  }
  body.unitMass = other.unitMass;
  body.waveRate = other.waveRate;
  body.zigzag = other.zigzag;
  body.isFlipped = other.isFlipped;
  body.tunedFor = 0;
  body.newestKnown = 0;
  body.pinsChanged = true;
  other.surfaceTree.low = body.surfaceTree.low;
  other.surfaceTree.high = body.surfaceTree.high;
  // The two records swap their trees and all their arrays, but what the cloth has touched stays with it.
  for (let at = offsetof<Deformable>('surfaceTree'); at < offsetof<Deformable>(); at += 4) {
    const word = load<u32>(changetype<usize>(body) + at);
    store<u32>(changetype<usize>(body) + at, load<u32>(changetype<usize>(other) + at));
    store<u32>(changetype<usize>(other) + at, word);
  }
  const touches = other.touches;
  other.touches = body.touches;
  body.touches = touches;
  removeDeformable(other);
}
