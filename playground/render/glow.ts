// Crowds of particles as points of light, which add up where they overlap.
import type { Emitter, Particle } from 'hookean';
import { AdditiveBlending, BufferAttribute, BufferGeometry, Color, Points, PointsMaterial } from 'three';
import { type Look, type Part, particleColor } from './look.ts';
import { paint } from './paint.ts';

const WHITE_HOT: Color = new Color('#fff6e0');

function glowing(geometry: BufferGeometry, size: number): Points {
  const map = paint(32, (context) => {
    const gradient = context.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5);
    gradient.addColorStop(0, '#ffffff');
    gradient.addColorStop(0.3, '#ffffff70');
    gradient.addColorStop(1, '#ffffff00');
    context.fillStyle = gradient;
    context.fillRect(0, 0, 1, 1);
  });
  const light = { blending: AdditiveBlending, transparent: true, depthWrite: false, fog: false, toneMapped: false };
  return new Points(geometry, new PointsMaterial({ ...light, map, size, vertexColors: true }));
}

/** Sparks start white, take on their colour as they cool, and fade. */
export function drawEmitter(emitter: Emitter, color: string, { glowSize = 0.1 }: Look): Part {
  const geometry = new BufferGeometry();
  const [cool, shade] = [new Color(color), new Color()];
  const update = (): void => {
    const { positions, ages, lifetimes, count } = emitter;
    if (geometry.getAttribute('position')?.array !== positions) {
      geometry.dispose();
      geometry.setAttribute('position', new BufferAttribute(positions, 3));
      geometry.setAttribute('color', new BufferAttribute(new Float32Array(positions.length), 3));
    }
    const { position, color: shades } = geometry.attributes;
    for (let i = 0; i < count; i++) {
      const spent = ages[i] / lifetimes[i];
      shade.lerpColors(WHITE_HOT, cool, Math.min(8 * spent, 1)).multiplyScalar((1 - spent * spent) ** 2);
      shades.setXYZ(i, shade.r, shade.g, shade.b);
    }
    position.needsUpdate = shades.needsUpdate = true;
    geometry.setDrawRange(0, count);
  };
  return { object: glowing(geometry, glowSize), update };
}

/** Their colours run from the look's first to its second, in order of creation. */
export function drawStars(particles: readonly Particle[], look: Look): Part {
  const { unit = 1, glowSize = 0.1 } = look;
  const [first, last] = [0, 1].map((index) => new Color(particleColor(look, index)));
  const shades = particles.flatMap((_, i) =>
    first
      .clone()
      .lerp(last, Math.min((2 * i) / particles.length, 1))
      .toArray(),
  );
  const places = new BufferAttribute(new Float32Array(shades.length), 3);
  const geometry = new BufferGeometry().setAttribute('position', places);
  geometry.setAttribute('color', new BufferAttribute(Float32Array.from(shades), 3));
  const update = (): void => {
    for (const [i, { position }] of particles.entries())
      places.setXYZ(i, position.x / unit, position.y / unit, position.z / unit);
    places.needsUpdate = true;
  };
  return { object: glowing(geometry, glowSize), update };
}
