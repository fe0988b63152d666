// Queries see a rope, a cloth or the skin of a soft body as a mesh, so they need no methods of their own for one.

import { length } from '../../core/math/simd';
import { Mesh, Shape } from '../../geometry/shapes/shape';
import { Tree } from '../../geometry/tree';
import { Deformable } from '../../state/deformables/deformable';
import { fitSurface } from './surface';

/** In the deformable's frame, until the next call. It has only what queries read. */
export function shapeOfSurface(body: Deformable): Shape {
  const surface = fitSurface(body);
  const tree = changetype<Tree>(surface.tree);
  const shape = scratch<Shape>();
  const mesh = scratch<Mesh>();
  mesh.vertices = surface.points;
  mesh.corners = surface.corners;
  mesh.radius = body.isRope ? <f32>body.clearance : 0;
  mesh.isFilled = body.elements !== null;
  shape.mesh = mesh;
  shape.tree = tree;
  shape.reach = tree.nodes.count > 0 ? length(tree.nodes[0].low) + length(tree.nodes[0].high) : 0;
  return shape;
}
