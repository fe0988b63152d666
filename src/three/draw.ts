// Makes objects for things that were added to the world without one.
import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  InstancedMesh,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  PointsMaterial,
  SphereGeometry,
  Vector3,
} from 'three';
import { Character } from '../characters/character.ts';
import { Cloth } from '../deformables/cloth.ts';
import { Rope } from '../deformables/rope.ts';
import { Emitter } from '../emitters/emitter.ts';
import { Liquid } from '../liquids/liquid.ts';
import { Particle } from '../particles/particle.ts';
import { Body } from '../rigid/body.ts';
import { SoftBody } from '../solids/soft-body.ts';
import { Vehicle } from '../vehicles/vehicle.ts';
import { CharacterTie } from './character.ts';
import { EmitterTie } from './emitter-tie.ts';
import { geometryOf, loosen } from './geometry.ts';
import { liquidMaterial } from './liquid-material.ts';
import { LiquidTie } from './liquid-tie.ts';
import { wholePiece } from './pieces.ts';
import { InstancesTie } from './rigid/instances-tie.ts';
import { ObjectTie } from './rigid/object-tie.ts';
import { RopeTie } from './rope-tie.ts';
import { ShapeTie } from './shape-tie.ts';
import { CREASE } from './surface/shading.ts';
import { SurfaceTie } from './surface/surface-tie.ts';
import type { Tie } from './tie.ts';
import { VehicleTie } from './vehicle/tie.ts';

/** What `draw` takes one of. */
export type Drawable = Body | Character | Vehicle | Particle | Rope | Cloth | SoftBody | Emitter | Liquid;

/** m. What a particle with no radius is drawn at. */
const POINT_RADIUS = 0.02;

export function isDrawable(value: unknown): value is Drawable {
  return [Body, Character, Vehicle, Particle, Rope, Cloth, SoftBody, Emitter, Liquid].some(
    (kind) => value instanceof kind,
  );
}

export function plainMaterial(subject: Drawable | readonly Particle[]): Material {
  if (subject instanceof Emitter) return new PointsMaterial({ size: 2 * (subject.radius || POINT_RADIUS) });
  if (subject instanceof Liquid) return liquidMaterial(subject.material);
  return new MeshStandardMaterial({ side: DoubleSide, roughness: 0.7 });
}

export function draw(subject: Drawable | readonly Particle[], material: Material): Tie {
  if (subject instanceof Emitter) return new EmitterTie(subject, material);
  if (subject instanceof Liquid) return new LiquidTie(subject, material);
  const tie = drawSolid(subject, material);
  for (const object of [tie.object, ...tie.object.children]) object.castShadow = object.receiveShadow = true;
  return tie;
}

function drawSolid(subject: Exclude<Drawable, Emitter | Liquid> | readonly Particle[], material: Material): Tie {
  if (subject instanceof Rope) return new RopeTie(subject, material);
  if (subject instanceof Cloth || subject instanceof SoftBody) return drawSurface(subject, material);
  const mesh = new Mesh(undefined, material);
  if (subject instanceof Body) return new ShapeTie(new ObjectTie(mesh, subject, new Matrix4()));
  if (subject instanceof Character) return new ShapeTie(new CharacterTie(mesh, subject, 0));
  if (subject instanceof Vehicle) {
    const wheels = subject.wheels.map(({ radius, width }) => {
      const object = new Mesh(geometryOf({ type: 'cylinder', radius, height: width }).rotateZ(Math.PI / 2), material);
      mesh.add(object);
      return { object, rest: new Matrix4() };
    });
    return new ShapeTie(new VehicleTie(mesh, new Matrix4(), subject, wheels));
  }
  if (subject instanceof Particle) {
    mesh.geometry = geometryOf({ type: 'sphere', radius: radiusOf(subject) });
    return new ObjectTie(mesh, subject, new Matrix4());
  }
  const instances = subject.map((thing) => ({
    thing,
    rest: new Matrix4().scale(new Vector3().setScalar(radiusOf(thing))),
  }));
  return new InstancesTie(new InstancedMesh(new SphereGeometry(1, 16, 12), material, subject.length), instances);
}

function radiusOf({ radius }: Particle): number {
  return radius || POINT_RADIUS;
}

/** A soft body is drawn as loose triangles, or a cube's edges would be shaded round. */
function drawSurface(thing: Cloth | SoftBody, material: Material): Tie {
  const isCloth = thing instanceof Cloth;
  // The tie follows a cloth's cuts from the mesh that it was made with.
  const { indices } = isCloth ? thing.uncut : thing;
  const geometry = isCloth
    ? new BufferGeometry()
        .setAttribute('position', new BufferAttribute(thing.positions.subarray(0, thing.uncut.source.length), 3))
        .setIndex(new BufferAttribute(indices, 1))
    : loosen(thing);
  const mesh = new Mesh(geometry, material);
  return new SurfaceTie(mesh, thing, {
    pieces: [wholePiece(mesh)],
    indices: indices.map((vertex, corner) => (isCloth ? vertex : corner)),
    sources: isCloth ? Uint32Array.from(thing.uncut.vertexOf.keys()) : indices,
    pins: [],
    crease: CREASE,
    doubleSided: isCloth,
  });
}
