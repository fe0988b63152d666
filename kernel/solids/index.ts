// What the TypeScript layer may call of soft bodies.
export { calmFlesh } from './flesh';
