// Bodies that overlap deeply are moved apart between frames, at walking pace, without gaining any velocity.
import { dot, length, minus, plusScaled, scaled, zero } from '../math/simd';
import { Vector } from '../math/vector';
import { PRECISION } from '../tolerances';
import { partingSpeed, world } from '../world';
import { Body } from './body';
import { settle } from './joints/settle';
import { after } from './manifold';
import { Pair } from './pair';
import { moverOf, rigid } from './system';

const SWEEPS = 2;

/** The movers' shifts must be clear; they gather the moves. */
export function partOverlaps(): void {
  const moved = rigid.bodies;
  const stamp = ++rigid.stamp;
  moved.count = 0;
  for (let i = 0; i < rigid.contacts.count; i++) {
    const pair = rigid.contacts[i];
    if (!pair.isParting) continue;
    part(pair, f32.MAX_VALUE);
    note(pair.a, stamp);
    note(pair.b, stamp);
  }
  for (let sweep = 1; sweep < SWEEPS && moved.count > 0; sweep++) {
    for (let i = 0; i < rigid.contacts.count; i++)
      if (rigid.contacts[i].isParting) part(rigid.contacts[i], f32.MAX_VALUE);
  }
  for (let i = 0; i < moved.count; i++) move(moved[i]);
  for (let i = 0; i < moved.count; i++) {
    const assembly = moved[i].assembly;
    if (assembly === null || assembly.stamp === stamp) continue;
    assembly.stamp = stamp;
    settle(assembly, 0);
  }
}

function note(body: Body, stamp: u32): void {
  if (body.isDynamic && body.stamp !== stamp) rigid.bodies.push(body);
  body.stamp = stamp;
}

function part(pair: Pair, most: f32): void {
  const a = moverOf(pair.a);
  const b = moverOf(pair.b);
  const share = <f32>(pair.a.inverseMass / (pair.a.inverseMass + pair.b.inverseMass));
  for (let manifold = pair.manifold; manifold; manifold = after(manifold)) {
    const overlap = -manifold.leastGap();
    const depth =
      min(pair.isParting ? overlap : min<f32>(overlap, 0), most) - dot(manifold.normal, minus(a.shift, b.shift));
    if (depth <= 0) continue;
    a.shift = plusScaled(a.shift, manifold.normal, depth * share);
    b.shift = plusScaled(b.shift, manifold.normal, depth * (share - 1));
  }
}

function move(body: Body): void {
  const mover = moverOf(body);
  const thickness = body.shape.thickness;
  const most = min<f32>(<f32>(partingSpeed(thickness) * (rigid.frameEnd - rigid.frameStart)), thickness / 4);
  const size = length(mover.shift);
  if (size > most) mover.shift = scaled(mover.shift, most / size);
  // What cannot move has the last word, so that a crowd presses nothing into it.
  for (let i = 0; i < body.pairs.count; i++) {
    const pair = body.pairs[i];
    if (!pair.other(body).isDynamic) part(pair, most);
    pair.leeway = 0;
  }
  body.position.add(Vector.scratch().widen(mover.shift));
  if (size > PRECISION * thickness * 10) body.stillTime = 0;
  if (body.hasRod) world.linksDisturbed = true;
  mover.shift = zero();
}
