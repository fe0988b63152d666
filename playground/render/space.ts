import type { Particle } from 'hookean';
import {
  AdditiveBlending,
  BufferGeometry,
  Group,
  PointLight,
  Points,
  PointsMaterial,
  Sprite,
  SpriteMaterial,
  Vector3,
} from 'three';
import type { Look, Part } from './look.ts';
import { paint } from './paint.ts';

/** A glow around a particle, which lights the others. */
export function drawStar(particle: Particle, { unit = 1 }: Look): Part {
  const map = paint(256, (context) => {
    const gradient = context.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5);
    gradient.addColorStop(0.2, '#fffbe8');
    gradient.addColorStop(0.26, '#ffb938b0');
    gradient.addColorStop(0.5, '#ff8a1e30');
    gradient.addColorStop(1, '#ff8a1e00');
    context.fillStyle = gradient;
    context.fillRect(0, 0, 1, 1);
  });
  const glow = new Sprite(new SpriteMaterial({ map, blending: AdditiveBlending, depthTest: false, toneMapped: false }));
  glow.scale.setScalar(0.8);
  // Its light does not weaken with distance, so that the far planets can be seen.
  const object = new Group().add(glow, new PointLight('white', 4, 0, 0));
  const update = (): void => {
    object.position.copy(particle.position).divideScalar(unit);
  };
  return { object, update };
}

export function drawStarField(): Part {
  const stars = Array.from({ length: 3000 }, () => new Vector3().randomDirection().multiplyScalar(100));
  const material = new PointsMaterial({ color: '#7683a3', size: 1.5, sizeAttenuation: false });
  return { object: new Points(new BufferGeometry().setFromPoints(stars), material) };
}
