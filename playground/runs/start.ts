import type { HostOptions } from '../../scenes/scene.ts';
import type { Address } from '../address.ts';
import { Drawing } from '../diagrams/drawing.ts';
import type { Exhibit } from '../gallery/exhibit.ts';
import { LabRun } from '../lab/lab-run.ts';
import { PlanarRun } from './planar-run.ts';
import type { Screens, Showing } from './showing.ts';
import { SpatialRun } from './spatial-run.ts';

export function start(exhibit: Exhibit, { values, points }: Address, screens: Screens, options: HostOptions): Showing {
  if ('draw' in exhibit) return new Drawing(exhibit, values, points, screens);
  if ('look' in exhibit) return new SpatialRun(exhibit, values, screens, options);
  return 'view' in exhibit ? new PlanarRun(exhibit, values, screens, options) : new LabRun(exhibit, values, screens);
}
