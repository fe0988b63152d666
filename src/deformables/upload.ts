import type { Context } from '../kernel/context.ts';
import { DeformableRecord, type KernelExports } from '../kernel/generated/bindings.ts';
import { Vec3 } from '../math/vec3.ts';
import { distance } from '../mesh/measure.ts';
import { type Bundle, batchCells, bundleSpokes, bundleThreads } from './batches.ts';
import { arrangeRows } from './rows.ts';
import type { Launch, Structure } from './structure.ts';

/** Builds a rope or cloth in the kernel, up to `finishDeformable`. If memory runs out, nothing has been added. */
export function upload(
  { kernel, heap }: Context,
  structure: Structure,
  { velocity = Vec3.ZERO, angularVelocity }: Launch,
  fields: Partial<DeformableRecord>,
): DeformableRecord {
  const { points, masses, cells, hinges, edges, triangles, vertexOf } = structure;
  const warm = bundleThreads(
    structure.threads.filter(({ isSpoke }) => !isSpoke),
    masses.length,
  );
  const bundles = [
    ...warm,
    ...bundleSpokes(
      structure.threads.filter(({ isSpoke }) => isSpoke),
      masses.length,
    ),
  ];
  const colors = batchCells(cells.vertices, masses.length);
  const lanes = colors.flat();
  const rows = structure.rows ?? arrangeRows(hinges.vertices, masses.length, 0);
  const mass = masses.reduce((total, share) => total + share);
  const unitMass = mass / masses.length;
  const origin = centerOf(points, masses, mass);
  Object.assign(new DeformableRecord(heap, kernel.deformableBlueprint()), fields, {
    origin,
    drift: velocity,
    mass,
    unitMass,
    size: structure.size,
    waveRate: structure.waveRate,
    zigzag: structure.zigzag ?? 0,
    isFlipped: structure.isFlipped ?? false,
    vertexCount: masses.length,
    edgeBatchCount: bundles.reduce((total, bundle) => total + bundle.height, 0),
    firstSpoke: warm.reduce((total, bundle) => total + bundle.height, 0),
    panelCount: lanes.length / 4,
    hingeCount: hinges.stiffnesses.length,
    rowCount: rows.vertices.length,
    entryCount: rows.entryCount,
    edgeCount: edges.length / 2,
    triangleCount: triangles.length / 3,
    outputCount: vertexOf.length,
  } satisfies Partial<DeformableRecord>);
  const body = kernel.addDeformable();

  for (let i = 0; i < masses.length; i++) {
    const x = points[3 * i] - origin.x;
    const y = points[3 * i + 1] - origin.y;
    const z = points[3 * i + 2] - origin.z;
    kernel.setVertex(body, i, x, y, z, masses[i] / unitMass);
    const spin = angularVelocity?.cross([x, y, z]);
    if (spin) kernel.setVertexVelocity(body, i, spin.x, spin.y, spin.z);
  }
  uploadThreads(kernel, body, structure, bundles);
  for (let color = 0, first = 0; color < colors.length; first += colors[color++].length / 4)
    kernel.setPanelColor(body, first, first + colors[color].length / 4);
  for (const [lane, cell] of lanes.entries()) {
    if (cell >= 0) kernel.setPanel(body, lane, ...fourAt(cells.vertices, cell), cells.stiffnesses[cell]);
  }
  for (const [row, vertex] of rows.vertices.entries()) kernel.setRow(body, row, vertex, rows.firsts[row]);
  const corners = hinges.vertices.map((vertex) => rows.rowOf[vertex]);
  for (const [i, stiffness] of hinges.stiffnesses.entries()) kernel.setHinge(body, i, ...fourAt(corners, i), stiffness);
  for (let at = 0; at < edges.length; at += 2) kernel.setEdge(body, at / 2, edges[at], edges[at + 1]);
  for (let at = 0; at < triangles.length; at += 3) {
    kernel.setTriangle(body, at / 3, triangles[at], triangles[at + 1], triangles[at + 2]);
  }
  for (let i = 0; i < vertexOf.length; i++) kernel.setOutput(body, i, vertexOf[i]);
  return new DeformableRecord(heap, body);
}

function fourAt(vertices: number[], element: number): [number, number, number, number] {
  return vertices.slice(4 * element, 4 * element + 4) as [number, number, number, number];
}

function centerOf(points: Float64Array, masses: Float64Array, mass: number): Vec3 {
  const mean = (axis: number): number =>
    masses.reduce((sum, share, i) => sum + (share / mass) * points[3 * i + axis], 0);
  return new Vec3(mean(0), mean(1), mean(2));
}

function uploadThreads(kernel: KernelExports, body: number, structure: Structure, bundles: Bundle[]): void {
  const { points, stiffnesses, rigidities, restLength } = structure;
  let first = 0;
  for (const { height, left, places } of bundles) {
    kernel.setBundle(body, first, height, first + left);
    for (const { thread, lane, offset } of places) {
      const { vertices, edges } = thread;
      const start = first + offset;
      const lengthOf = (i: number): number => restLength || distance(points, vertices[i], vertices[i + 1]);
      for (let i = 0; i < vertices.length; i++) kernel.setThreadVertex(body, start + i, lane, vertices[i]);
      for (let i = 0; i < edges.length; i++)
        kernel.setThreadEdge(body, start + i, lane, stiffnesses[edges[i]], restLength);
      for (let i = 1; i < edges.length; i++) {
        const rigidity = Math.min(rigidities[edges[i - 1]], rigidities[edges[i]]);
        if (rigidity > 0)
          kernel.setThreadBend(body, first, start + i, lane, (2 * rigidity) / (lengthOf(i - 1) + lengthOf(i)));
      }
    }
    first += height;
  }
}
