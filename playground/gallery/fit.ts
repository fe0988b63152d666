import { scaledLook } from '../render/look.ts';
import type { Exhibit } from './exhibit.ts';

/** The view changes in steps of this ratio. One that followed a slider smoothly would hide what the slider does. */
const ZOOM_STEP = 1.25;

/** The exhibit as it is presented with these values. */
export function fitted<Kind extends Exhibit>(exhibit: Kind, values: object): Kind {
  if (!('fit' in exhibit) || !exhibit.fit) return exhibit;
  const { scale: least = 1, ...timing } = exhibit.fit(values as Record<string, number>);
  const scale = ZOOM_STEP ** Math.ceil(Math.log(least) / Math.log(ZOOM_STEP) - 1e-9);
  if ('view' in exhibit) {
    const { center, width, height } = exhibit.view;
    const view = { center: center.map((part) => scale * part), width: scale * width, height: scale * height };
    return { ...exhibit, ...timing, view };
  }
  return { ...exhibit, ...timing, look: scaledLook(exhibit.look, scale) };
}
