// What the TypeScript layer may call to build, cut and remove deformables.
export {
  addDeformable,
  deformableBlueprint,
  finishDeformable,
  removeDeformable,
  setBundle,
  setEdge,
  setHinge,
  setOutput,
  setPanel,
  setRow,
  setThreadBend,
  setThreadEdge,
  setThreadVertex,
  setTriangle,
  setVertex,
  setVertexVelocity,
} from './build';
export { followPressure, measureVolume } from './gas';
export { areJoined, cutVertex } from './tearing';
