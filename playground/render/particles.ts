import type { Particle } from 'hookean';
import { Color, InstancedMesh, Matrix4, MeshStandardMaterial, SphereGeometry } from 'three';
import { type Look, type Part, particleColor } from './look.ts';

/** More particles than this are small on the screen, and need few facets. */
const CROWD = 20;

export function drawParticles(particles: readonly Particle[], look: Look): Part {
  const { unit = 1, pointRadius = 0.02 } = look;
  const geometry = particles.length > CROWD ? new SphereGeometry(1, 12, 8) : new SphereGeometry(1, 40, 24);
  const object = new InstancedMesh(geometry, new MeshStandardMaterial({ roughness: 0.35 }), particles.length);
  object.castShadow = object.receiveShadow = true;
  for (let i = 0; i < particles.length; i++) object.setColorAt(i, new Color(particleColor(look, i)));

  const matrix = new Matrix4();
  const update = (): void => {
    for (const [i, { position, radius }] of particles.entries()) {
      const size = radius / unit || pointRadius;
      object.setMatrixAt(i, matrix.makeScale(size, size, size).setPosition(...position.divide(unit).toArray()));
    }
    object.instanceMatrix.needsUpdate = true;
  };
  return { object, update };
}
