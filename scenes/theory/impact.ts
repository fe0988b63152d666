import type { Body, World } from 'hookean';
import type { Comparison, Theory } from './theory.ts';

export function recoilTheory({ bodies: [, light, heavy] }: World, { restitution }: { restitution: number }): Theory {
  const radii = [light, heavy].map(({ shape }) => ('radius' in shape ? shape.radius : 0));
  const impact = (heavy.position.x - light.position.x - radii[0] - radii[1]) / (light.velocity.x - heavy.velocity.x);
  const shared = (light.mass * light.velocity.x + heavy.mass * heavy.velocity.x) / (light.mass + heavy.mass);
  const compare = (title: string, puck: Body): Comparison => {
    const before = puck.velocity.x;
    const after = shared - restitution * (before - shared);
    const exact = (time: number): number => (time < impact ? before : after);
    return { title, unit: 'm/s', measure: () => puck.velocity.x, formulas: { exact } };
  };
  return {
    statement: `v′ = V − e·(v − V), where the centre of mass moves at V = ${shared.toPrecision(3).replace('-', '−')} m/s.`,
    curves: [],
    comparisons: [compare('Light puck’s velocity', light), compare('Heavy puck’s velocity', heavy)],
  };
}
