// What the TypeScript layer may call of soft bodies.
export { addFlesh, setCell, setCorner, setMode, setPiece, setSkinTriangle, setWeight } from './build';
export { measureFlesh } from './energy';
export { holdPoint, locatePoint, shiftPoint } from './skin';
