import type { ReactElement, Ref } from 'react';
import { type Group, type Material, Vector3 } from 'three';
import { invalid } from '../input/error.ts';
import { vector } from '../kernel/vector.ts';
import type { FillOptions, Liquid as Handle, LiquidOptions } from '../liquids/liquid.ts';
import type { LiquidSource, LiquidSourceOptions } from '../liquids/source.ts';
import { Vec3 } from '../math/vec3.ts';
import { regionRule } from '../rigid/region.ts';
import { resolve } from './attachments.ts';
import type { Options } from './changes.ts';
import { type Scope, useScope } from './context.ts';
import { listenTo, type SleepProps } from './events.ts';
import { useManaged } from './lifetime.ts';
import type { Managed } from './managed.ts';
import { type ObjectProps, useWrapper } from './object-props.ts';
import { WRITABLE, write } from './writable.ts';

/** What the ref of a `<Liquid>` holds. */
export type Liquid = Handle;

/** Its places are measured from the component, along the world's axes. Its child, if it has one, is a material. */
export interface LiquidProps extends LiquidOptions, Omit<ObjectProps, 'rotation' | 'quaternion' | 'scale'>, SleepProps {
  ref?: Ref<Liquid>;
  /** What it holds at the start: the options of one call of `fill`, or of several. Default: nothing. */
  fill?: FillOptions | readonly FillOptions[];
  /** The options of each nozzle. They can change while it runs. Default: none. */
  sources?: readonly LiquidSourceOptions[];
}

/** Where each liquid's component stood when it was made. */
const origins: WeakMap<Liquid, Vec3> = new WeakMap();

/** Makes a liquid, and draws its surface. */
export function Liquid({ ref, fill = [], sources = [], ...props }: LiquidProps): ReactElement {
  const scope = useScope('<Liquid>');
  const { binding } = scope;
  const { world } = binding;
  const { element, group, transform, events, options } = useWrapper(props);
  for (const [key, value] of Object.entries(transform)) {
    if (value !== undefined && !key.startsWith('position'))
      throw invalid(
        `Liquid: ${key}`,
        value,
        "a liquid's bounds lie along the world's axes, so it takes only a position",
      );
  }
  // A material attaches itself to its parent, whatever that is.
  const material = (): Material | undefined => (group() as Group & { material?: Material }).material;
  const erase = (liquid: Liquid): void => {
    const surface = binding.objectOf(liquid);
    if (surface) binding.remove(surface);
  };
  const managed = useManaged<Liquid>(
    scope,
    {
      options: { ...options, ...transform, fill },
      events,
      watch: (list) => list.push(material()),
      make: () =>
        world.context.add('Liquid', ({ space }) => {
          const origin = Vec3.from(group().getWorldPosition(new Vector3()));
          const own = regionRule(space)('addLiquid: bounds', options.bounds);
          const bounds = own && { min: origin.add(own.min), max: origin.add(own.max) };
          const liquid = world.addLiquid({ ...options, bounds } as LiquidOptions);
          origins.set(liquid, origin);
          for (const part of [fill].flat())
            liquid.fill(placed('liquid.fill', liquid, { position: Vec3.ZERO, ...part }));
          group().add(binding.draw(liquid, material()));
          return liquid;
        }),
      update(liquid, changed, hasShifted) {
        if (hasShifted && !liquid.removed) {
          erase(liquid);
          group().add(binding.draw(liquid, material()));
        }
        return write(liquid, WRITABLE.liquid, options, changed);
      },
      remove(liquid) {
        erase(liquid);
        liquid.remove();
      },
      listen: listenTo,
    },
    ref,
  );
  useSources(scope, managed, sources);
  return element;
}

/** The same options, with their position in the world. */
function placed<T extends { position?: unknown }>(call: string, liquid: Liquid, options: T): T {
  return { ...options, position: vector(`${call}: position`, options?.position).add(origins.get(liquid) as Vec3) };
}

/** A nozzle holds no liquid, so nothing is lost when they are all made again. */
function useSources(scope: Scope, owner: Managed<Liquid>, sources: readonly LiquidSourceOptions[]): void {
  if (!Array.isArray(sources)) throw invalid('Liquid: sources', sources, 'it must be an array');
  // As flat keys, so that only what has changed is written, and what a ref has written to the rest stays.
  const options: Options = Object.fromEntries(
    sources.flatMap((source, i) => Object.entries({ ...source }).map(([key, value]) => [`${i}.${key}`, value])),
  );
  useManaged<LiquidSource[]>(scope, {
    options: { ...options, count: sources.length },
    watch: (list) => list.push(resolve(owner.value)),
    make() {
      const liquid = resolve(owner.value);
      if (!liquid) return null;
      return liquid.context.add('Liquid', () =>
        sources.map((source) => liquid.addSource(placed('liquid.addSource', liquid, source))),
      );
    },
    update(made, changed, hasShifted) {
      if (hasShifted || changed.includes('count')) return undefined;
      const isWritten = changed.every((name) => {
        const [i, key] = name.split('.');
        const source = placed('liquid.addSource', owner.value as Liquid, sources[Number(i)]);
        return write(made[Number(i)], WRITABLE.liquidSource, { ...source }, [key]);
      });
      return isWritten ? made : undefined;
    },
    remove(made) {
      for (const source of made) source.remove();
    },
  });
}
