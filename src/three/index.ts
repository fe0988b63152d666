export { Binding, type Drawable } from './binding.ts';
export { DebugView, type DebugViewOptions } from './debug/debug-view.ts';
export { Dragging, type DraggingOptions } from './drag/dragging.ts';
export { Grab } from './drag/grab.ts';
export { type Movable, type Picked, type PickOptions, pick } from './drag/pick.ts';
export { geometryOf } from './geometry.ts';
export type { ObjectBodyOptions, ShapeChoice } from './rigid/add.ts';
export type { ObjectClothOptions, ObjectSoftBodyOptions, SurfaceOptions } from './surface/add.ts';
export type { PinChoice, PinPlace, Side } from './surface/pins.ts';
