import { useFrame, useThree } from '@react-three/fiber';
import { useLayoutEffect, useState } from 'react';
import { Clock } from '../three/clock.ts';
import type { Scope } from './context.ts';

/** Ahead of the program's own `useFrame`, so that a camera follows this frame's picture and not the last. */
const PRIORITY = -1;

/** Steps the world in each frame. On demand it asks for frames while anything is awake, or `isRestless`. */
export function useStepping({ binding, polls, owners }: Scope, isPaused: boolean, isRestless: boolean): void {
  const invalidate = useThree((state) => state.invalidate);
  const [run] = useState(() => ({ clock: new Clock(), isUnderWay: false }));
  useLayoutEffect(() => {
    if (!isPaused) invalidate();
    return () => {
      run.isUnderWay = false;
    };
  }, [run, isPaused, invalidate]);

  useFrame(({ frameloop }, delta) => {
    const { world } = binding;
    owners.reconcile();
    for (const poll of polls) poll();
    if (isPaused) return binding.sync();
    const earned = run.clock.begin(world.timeStep);
    // A program that makes its own frames gives their times. Otherwise time spent at a standstill is not made up.
    run.clock.end(binding.advance(frameloop === 'never' ? delta : run.isUnderWay ? earned : world.timeStep));
    run.isUnderWay = frameloop !== 'demand' || isRestless || world.stats.awake > 0;
    if (frameloop === 'demand' && run.isUnderWay) invalidate();
  }, PRIORITY);
}
