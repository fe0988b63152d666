// Plays an exhibit without a screen, and measures what its camera would show.
import { Vec3 } from 'hookean';
import { PerspectiveCamera, Vector3 } from 'three';
import { fitted } from '../../playground/gallery/fit.ts';
import { ASPECT, FIELD_OF_VIEW } from '../../playground/render/look.ts';

/** The steps from one look to the next. */
const GLANCE = 6;
/** Of a rope, a cloth or a soft body. */
const VERTICES = 12;

/** From a point of the world to the picture, whose edges are at ±1. It is the least that any window shows. */
function projectionOf({ look, view }) {
  if (view)
    return ({ x, y }) => new Vec3((2 * (x - view.center[0])) / view.width, (2 * (y - view.center[1])) / view.height, 0);
  const camera = new PerspectiveCamera(FIELD_OF_VIEW, ASPECT, 0.01, 1e4);
  camera.position.fromArray(look.eye);
  camera.lookAt(...look.target);
  camera.updateMatrixWorld();
  return (point) =>
    Vec3.from(
      new Vector3()
        .copy(point)
        .divideScalar(look.unit ?? 1)
        .project(camera),
    );
}

function cornerOf({ positions, count }, most) {
  if (count === 0) return undefined;
  const width = positions.length / count;
  const corner = [...positions.subarray(0, width), 0];
  for (let at = 0; at < positions.length; at++) corner[at % width] = most(corner[at % width], positions[at]);
  return new Vec3(...corner.slice(0, 3));
}

/** A function for the place of each particle, and of each other thing that can move. */
function moversIn({ particles, bodies, ropes, cloths = [], softBodies, liquids }) {
  const loose = [...particles, ...bodies.filter(({ type }) => type === 'dynamic')];
  const vertices = [...ropes, ...cloths, ...softBodies].flatMap((thing) =>
    Array.from(
      { length: VERTICES },
      (_, i) => () => thing.vertex(Math.floor(((0.618 * (i + 1)) % 1) * thing.vertexCount)),
    ),
  );
  // A liquid's particles change places in its arrays, so the corners of the box round them stand for it.
  const corners = liquids.flatMap((liquid) => [Math.min, Math.max].map((most) => () => cornerOf(liquid, most)));
  return [...corners, ...loose.map((thing) => () => (thing.removed ? undefined : thing.position)), ...vertices];
}

const isInView = ({ x, y, z }) => Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;

/** Runs it to its end, or for `seconds` of the clock on the wall if that is sooner. One with no end gets ten. */
export function watch(listed, changes, seconds = Infinity) {
  const values = { ...listed.scene.defaults, ...changes };
  const exhibit = fitted(listed, values);
  const { scene, theory, speed = 1, duration = 10 * speed } = exhibit;
  const world = scene.build(values);
  const [project, movers] = [projectionOf(exhibit), moversIn(world)];
  const glance = () => movers.map((place) => place()).map((point) => point && project(point));
  const comparisons = (theory?.(world, values).comparisons ?? []).map((comparison) => ({ ...comparison, samples: [] }));
  const pictures = [glance()];
  for (let step = 1; world.time < Math.min(duration, seconds * speed); step++) {
    world.step();
    scene.direct?.(world);
    for (const { measure, formulas, samples } of comparisons) samples.push([measure(), formulas.exact(world.time)]);
    if (step % GLANCE === 0) pictures.push(glance());
  }
  const shares = pictures.map((points) => points.filter((point) => !point || isInView(point)).length / points.length);
  // A liquid that starts empty has no place at first.
  const first = movers.map((_, i) => pictures.find((points) => points[i])?.[i]);
  const travels = pictures.map((points) =>
    points.reduce((most, point, i) => Math.max(most, point ? point.subtract(first[i]).length() / 2 : 0), 0),
  );
  return {
    world,
    values,
    /** For each glance, the share of what moves that is in view. */
    shares,
    /** The farthest that anything goes, as a share of the picture. */
    travel: Math.max(...travels),
    /** For each formula, its worst error as a share of the most that it gives, or of 0.05 in its unit. */
    errors: comparisons.map(({ samples }) => {
      const known = samples.filter(([, exact]) => !Number.isNaN(exact));
      const size = Math.max(0.05, ...known.map(([, exact]) => Math.abs(exact)));
      return Math.max(...known.map(([measured, exact]) => Math.abs(measured - exact))) / size;
    }),
  };
}
