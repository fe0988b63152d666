import { Vec3, type World } from 'hookean';
import { type LinkageValues, PINION_TEETH, ROD } from '../linkage.ts';
import { type Theory, trace } from './theory.ts';

export function sliderCrankTheory(
  { bodies: [, , gear, , slider, weight] }: World,
  { speed, teeth, crank }: LinkageValues,
): Theory {
  const rate = (speed * PINION_TEETH) / teeth;
  const [axle, top, bottom] = [gear.position, slider.position, weight.position];
  const pinAt = (angle: number): Vec3 => axle.add(new Vec3(0, crank, top.z).rotate(Vec3.Z, -angle));
  const liftAt = (time: number): number =>
    crank * (1 - Math.cos(rate * time)) + ROD - Math.sqrt(ROD ** 2 - (crank * Math.sin(rate * time)) ** 2);
  return {
    statement: `The crank turns at ${PINION_TEETH}/${teeth} of the motor’s speed, ${rate.toFixed(2)} rad/s, and lifts the weight by r·(1 − cos θ) + l − √(l² − r²·sin² θ), where the rod has l = ${ROD} m.`,
    curves: [trace(2 * Math.PI, pinAt), [bottom, bottom.add([0, 2 * crank, 0])]],
    places: (time) => [pinAt(rate * time), top.subtract([0, liftAt(time), 0]), bottom.add([0, liftAt(time), 0])],
    comparisons: [
      { title: 'Weight’s lift', unit: 'm', measure: () => weight.position.y - bottom.y, formulas: { exact: liftAt } },
    ],
  };
}
