// How a planar world is stored: with two numbers to a vector, and one to a rotation.
import { Quat } from '../../math/quat.ts';
import { Vec3 } from '../../math/vec3.ts';
import type { BaseBody } from '../../rigid/base-body.ts';
import { type Form, type Format, SPATIAL_FORMAT } from '../../stored/format.ts';

import { readShape } from '../shapes/shape.ts';
import { attractor, field, wind } from '../shared.ts';
import { angleOf, PLANAR, turnInPlane } from '../values.ts';
import { SOFT_BODY } from './soft-body.ts';
import { SPRING_MESH } from './spring-mesh.ts';

/** The last digits of an angle change on the way to a quaternion and back, so each save would differ from the last. */
function rounded(angle: number): number {
  return Number(angle.toFixed(14)) + 0;
}

/** From the kernel's frame for a body to the user's. They differ for a plane. */
function tiltOf(body: BaseBody | null): Quat {
  return body?.form.tilt ?? Quat.IDENTITY;
}

function poseOf(body: BaseBody, centerOfMass: Vec3, rotation: Quat): object {
  const angle = rounded(angleOf(rotation.multiply(tiltOf(body).conjugate())));
  // With the rounded angle, loading finds the same centre of mass again.
  return { position: centerOfMass.subtract(turnInPlane('angle', angle).rotate(body.ownCenter)), angle };
}

/** The angle of its x axis. An axle's frame in the kernel has that axis along z. */
function frame(hasAxle: boolean, body: BaseBody | null): Form<Quat> {
  const upright = Quat.between(Vec3.X, hasAxle ? Vec3.Z : Vec3.X);
  const tilt = tiltOf(body);
  return [
    (axes) => {
      const { x, y } = tilt.multiply(axes).multiply(upright.conjugate()).rotate(Vec3.X);
      return rounded(Math.atan2(y, x));
    },
    (name, value) => tilt.conjugate().multiply(turnInPlane(name, value)).multiply(upright),
  ];
}

const { cloth: _cloth, ...kinds } = SPATIAL_FORMAT.kinds;

/** @internal */
export const PLANAR_FORMAT: Format = {
  space: PLANAR,
  kinds: { ...kinds, softBody: SOFT_BODY, springMesh: SPRING_MESH },
  laws: { ...SPATIAL_FORMAT.laws, attractor, wind, field },
  lacks: ['spinningFriction', 'swing'],
  poseOf,
  frame,
  readShape,
};
