// The galaxy and the sparks that the benchmark times. Nothing here depends on an engine.
import { randomSource } from './random.ts';

type Triple = [number, number, number];

export interface Star {
  position: Triple;
  velocity: Triple;
  mass: number;
}

/** In units in which G is 1. */
export interface Galaxy {
  stars: Star[];
  softening: number;
  theta: number;
}

/** A jet that points up from `height` over a floor at y = 0. Each spark weighs 1 kg, so `drag` is also a rate in 1/s. */
export interface Fountain {
  height: number;
  speed: number;
  speedVariation: number;
  spread: number;
  rate: number;
  lifetime: number;
  drag: number;
  restitution: number;
  friction: number;
}

/** The scale length of the disc, and the mass of all its stars. */
const SCALE: number = 3;
const MASS: number = 100;

/** A disc in the xz plane whose density falls off exponentially. Each star circles the mass within its own orbit. */
export function discGalaxy(count: number): Galaxy {
  const random = randomSource(2024);
  const radii = Array.from({ length: count }, () => -SCALE * Math.log(random() * random())).sort((a, b) => a - b);
  const stars = radii.map((radius, i): Star => {
    const angle = 2 * Math.PI * random();
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const height = 0.3 * SCALE * (random() + random() - 1);
    const speed = Math.sqrt((MASS * i) / count / radius);
    return {
      position: [radius * cos, height, radius * sin],
      velocity: [speed * sin, 0, -speed * cos],
      mass: MASS / count,
    };
  });
  return { stars, softening: 0.05, theta: 0.7 };
}

/** The sparks fly for a third of their lives, and bounce, slide and lie on the floor for the rest. */
export function fountainOf(count: number): Fountain {
  const lifetime = 4;
  const jet = { height: 1, speed: 8, speedVariation: 0.3, spread: 0.5 };
  return { ...jet, rate: count / lifetime, lifetime, drag: 0.5, restitution: 0.5, friction: 0.5 };
}
