// A world cannot leave a worker, and `World.fromBytes` prepares its meshes all over again. So a worker builds the scene
// and records the results of the costly steps, and the page builds the same scene from those.

import type { TriangleMesh } from '../../scenes/mesh.ts';
import type { HostOptions, Scene } from '../../scenes/scene.ts';
import { type Delegate, withDelegate } from '../../src/mesh/delegate.ts';
import { MODELS } from '../gallery/models.ts';

/** Which scene to build, of what. */
export interface Order {
  /** In `MODELS`. */
  name: string;
  mesh: TriangleMesh;
  values: object;
}

/** The result of each costly step, in order. */
export function recordBuild({ name, mesh, values }: Order): unknown[] {
  const results: unknown[] = [];
  const record: Delegate =
    (step) =>
    (...args) => {
      const result = step(...args);
      // Later steps may write to it.
      results.push(structuredClone(result));
      return result;
    };
  withDelegate(record, () => MODELS[name].sceneWith(mesh).build(values));
  return results;
}

/** The scene with its world already built, so it can be started only once. It uses up `results`. */
export function replayBuild({ name, mesh, values }: Order, results: unknown[], options?: HostOptions): Scene<object> {
  const scene = MODELS[name].sceneWith(mesh);
  const replay: Delegate = () => () => results.shift() as never;
  const world = withDelegate(replay, () => scene.build(values, options));
  return { ...scene, build: () => world };
}
