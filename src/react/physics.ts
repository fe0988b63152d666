import { useThree } from '@react-three/fiber';
import { createElement, type ReactElement, type ReactNode, type Ref, useLayoutEffect, useRef, useState } from 'react';
import { refusal } from '../input/error.ts';
import { flag } from '../input/options.ts';
import { Binding } from '../three/binding.ts';
import { DebugView, type DebugViewOptions } from '../three/debug/debug-view.ts';
import { Dragging, type DraggingOptions } from '../three/drag/dragging.ts';
import type { WorldEvents } from '../world/events.ts';
import { WORLD_RULES, type WorldOptions } from '../world/settings.ts';
import { World } from '../world/world.ts';
import { isSame, type Options } from './changes.ts';
import { type Scope, ScopeContext } from './context.ts';
import { type Listener, partition, splitEvents } from './events.ts';
import { useManaged } from './lifetime.ts';
import { Owners } from './owners.ts';
import { useStepping } from './stepping.ts';

/** `onContact`, `onBreak` and so on, for everything in the world. */
type WorldEventProps = { [Name in keyof WorldEvents as `on${Capitalize<Name>}`]?: (event: WorldEvents[Name]) => void };

export interface PhysicsProps extends WorldOptions, WorldEventProps {
  ref?: Ref<World>;
  children?: ReactNode;
  /** A world of your own to step. Default: a new one. */
  world?: World;
  /** Whether time stands still. Default false. */
  paused?: boolean;
  /** Whether to draw shapes, joints and contacts over the scene, or which of them. Default false. */
  debug?: boolean | DebugViewOptions;
  /** Whether the mouse and fingers can pull things, or which. Default false. */
  draggable?: boolean | DraggingOptions;
}

const isSetting = (key: string): boolean => key === 'gravity' || Object.hasOwn(WORLD_RULES, key);

/** Makes a world for everything inside it, and steps that in each frame. It goes inside a `<Canvas>`. */
export function Physics({ ref, children, world, paused, debug, draggable, ...props }: PhysicsProps): ReactElement {
  const [events, options] = splitEvents(props);
  const [settings, fixed] = partition(options, isSetting);
  const open = (key: number): { key: number; made: Options; scope: Scope } => {
    const [extra] = Object.keys(fixed);
    if (world && extra) throw refusal(`Physics: ${extra} cannot be set on a world that is given`);
    const binding = new Binding(world ?? new World(options));
    const owners = new Owners(binding.world.context);
    return { key, made: { world, ...fixed }, scope: { binding, polls: new Set(), owners } };
  };
  const [{ key, made, scope }, setOpened] = useState(() => open(0));
  if (!isSame(made, { world, ...fixed })) setOpened(open(key + 1));
  // Another world mounts everything anew. The runner comes first, so that the settings are in place for the rest.
  const runner = createElement(Runner, { ref, scope, settings, events, paused, debug, draggable });
  return createElement(ScopeContext, { key, value: scope }, runner, children);
}

interface RunnerProps extends Pick<PhysicsProps, 'ref' | 'paused' | 'debug' | 'draggable'> {
  scope: Scope;
  settings: Options;
  events: Options;
}

function Runner({ ref, scope, settings, events, paused = false, debug, draggable }: RunnerProps): null {
  const { world } = scope.binding;
  const set = (keys: readonly string[]): World => {
    for (const key of keys) Object.assign(world, { [key]: settings[key] ?? new World()[key as 'gravity'] });
    return world;
  };
  useManaged<World>(
    scope,
    {
      options: settings,
      events,
      make: () => set(Object.keys(settings).filter((key) => settings[key] !== undefined)),
      update: (_, changed) => set(changed),
      remove() {},
      listen: (_, name, listener) => world.on(name, listener as Listener & (() => void)),
    },
    ref,
  );
  useManaged(scope, { options: {}, make: () => scope.owners.watch(), remove: (stop) => stop() });
  useDebugView(scope, debug);
  useDragging(scope, draggable);
  useStepping(scope, flag('Physics: paused', paused), Boolean(draggable));
  return null;
}

function useDebugView(scope: Scope, debug: PhysicsProps['debug']): void {
  const scene = useThree((state) => state.scene);
  useManaged<DebugView>(scope, {
    options: { debug, scene },
    make() {
      if (!debug) return null;
      const view = new DebugView(scope.binding.world, debug === true ? {} : debug);
      scene.add(view);
      return view;
    },
    remove: (view) => view.removeFromParent().dispose(),
  });
}

function useDragging(scope: Scope, draggable: PhysicsProps['draggable']): void {
  const camera = useThree((state) => state.camera);
  const element = useThree((state) => state.gl.domElement);
  const { filter, ...rest } = typeof draggable === 'object' ? { ...draggable } : ({} as DraggingOptions);
  const latest = useRef(filter);
  useLayoutEffect(() => {
    latest.current = filter;
  });
  useManaged<Dragging>(scope, {
    options: { isOn: Boolean(draggable), rest, camera, element },
    make: () =>
      draggable
        ? new Dragging(scope.binding, camera, element, {
            ...rest,
            filter: (thing) => !latest.current || latest.current(thing),
          })
        : null,
    remove: (dragging) => dragging.dispose(),
  });
}
