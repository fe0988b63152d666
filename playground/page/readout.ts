import { SECONDS } from '../measure/recording.ts';
import type { Showing } from '../runs/showing.ts';
import { setText } from './element.ts';

export function showReadout({ pacer, recording, status = '' }: Showing): void {
  setText('status', status);
  if (!pacer || !recording) return;
  const { timeUnit } = recording;
  setText('time', `${(pacer.time / timeUnit.seconds).toFixed(timeUnit === SECONDS ? 3 : 0)} ${timeUnit.name}`);
  setText('cost', `${pacer.millisecondsPerStep.toFixed(2)} ms`);
}
