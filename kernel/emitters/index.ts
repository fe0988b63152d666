// What the TypeScript layer may call for emitters.
export { addEmitter, countEmitted, removeEmitter } from './emitter';
export { burst } from './lives';
export { Column, writeColumn } from './output';
