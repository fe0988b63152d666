// How a planar world is stored: with two numbers to a vector, and one to a rotation.
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { Body as InnerBody } from '../../rigid/body.ts';
import type { Joint } from '../../rigid/joint.ts';
import { type Form, SPACE, type Space } from '../../stored/space.ts';
import type { Body } from '../body.ts';
import { attractor, field, wind } from '../forces.ts';
import { handleOf, TURNING } from '../handle.ts';
import { readShape } from '../shapes/shape.ts';
import { aboutZ, angleOf, inPlane, turnInPlane } from '../values.ts';
import { SOFT_BODY } from './soft-body.ts';
import { loadSpringMeshes, saveSpringMeshes } from './spring-meshes.ts';

/** The last digits of an angle change on the way to a quaternion and back, so each save would differ from the last. */
function rounded(angle: number): number {
  return Number(angle.toFixed(14)) + 0;
}

/** From the kernel's frame for a body to the user's. They differ for a plane. */
function tiltOf(body: InnerBody | null): Quat {
  return (body && handleOf<Body>(body).tilt) ?? Quat.IDENTITY;
}

function poseOf(body: InnerBody, centerOfMass: Vec3, rotation: Quat): object {
  const angle = rounded(angleOf(rotation.multiply(tiltOf(body).conjugate())));
  // With the rounded angle, loading finds the same centre of mass again.
  return { position: centerOfMass.subtract(turnInPlane('angle', angle).rotate(body.ownCenter)), angle };
}

function arm(body: InnerBody): Form<Vec3> {
  const tilt = tiltOf(body);
  return [
    (way) => tilt.rotate(way.add(body.ownCenter)),
    (name, value) => tilt.conjugate().rotate(inPlane(name, value)).subtract(body.ownCenter),
  ];
}

/** The angle of its x axis. A hinge's frame in the kernel has that axis along z. */
function frame(joint: Joint, body: InnerBody | null): Form<Quat> {
  const upright = Quat.between(Vec3.X, joint.type === 'hinge' ? Vec3.Z : Vec3.X);
  const tilt = tiltOf(body);
  return [
    (axes) => {
      const { x, y } = tilt.multiply(axes).multiply(upright.conjugate()).rotate(Vec3.X);
      return rounded(Math.atan2(y, x));
    },
    (name, value) => tilt.conjugate().multiply(turnInPlane(name, value)).multiply(upright),
  ];
}

const { cloth: _cloth, ...kinds } = SPACE.kinds;

/** @internal */
export const PLANE: Space = {
  dimensions: 2,
  kinds: { ...kinds, softBody: SOFT_BODY },
  laws: { ...SPACE.laws, attractor, wind, field },
  lacks: ['spinningFriction', 'swing'],
  handleOf,
  innerOf: (handle) => handle.inner,
  vector: inPlane,
  spin: [TURNING.show, aboutZ],
  turn: 'angle',
  poseOf,
  arm,
  frame,
  readShape,
  saveRest: saveSpringMeshes,
  loadRest: loadSpringMeshes,
};
