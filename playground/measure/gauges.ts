import type { World } from 'hookean';
import type { World as PlanarWorld } from 'hookean/2d';
import type { Comparison } from '../../scenes/theory/theory.ts';
import { BLUE, CORAL, GOLD, GREEN, IVORY, STEEL } from '../render/look.ts';
import type { Pacer } from '../runs/pacer.ts';
import type { Gauge } from './recording.ts';

export type AnyWorld = World | PlanarWorld;

function titled(quantity: string, owner: string | undefined): string {
  return owner ? `${quantity} of ${owner}` : quantity;
}

export function comparisonGauge({ title, unit, measure, formulas }: Comparison): Gauge {
  const lines = Object.keys(formulas).map((label, i) => ({ label, color: i === 0 ? IVORY : BLUE, isDashed: true }));
  return {
    title,
    unit,
    series: [{ label: 'simulated', color: CORAL }, ...lines],
    read: (time) => [measure(), ...Object.values(formulas).map((formula) => formula(time))],
  };
}

export function energyGauge(world: AnyWorld, owner?: string): Gauge {
  const colors = { kinetic: CORAL, potential: BLUE, elastic: GREEN, total: IVORY };
  const kinds = Object.keys(colors) as (keyof typeof colors)[];
  return {
    title: titled('Energy', owner),
    unit: 'J',
    series: kinds.map((label) => ({ label, color: colors[label] })),
    read(): number[] {
      const energy = world.energy();
      return kinds.map((kind) => energy[kind]);
    },
  };
}

export function momentumGauge(world: AnyWorld, owner?: string): Gauge {
  const read = (): number[] => world.momentum().toArray();
  const series = read().map((_, axis) => ({ label: 'xyz'[axis], color: [GOLD, GREEN, BLUE][axis] }));
  return { title: titled('Momentum', owner), unit: 'kg·m/s', series, read };
}

export function costGauge(pacer: Pacer): Gauge {
  return {
    title: 'Time per step',
    unit: 'ms',
    series: [{ label: 'recent mean', color: STEEL }],
    read: (time) => [time > 0 ? pacer.millisecondsPerStep : Number.NaN],
  };
}
