import type { Cloth } from '../deformables/cloth.ts';
import type { Rope } from '../deformables/rope.ts';
import type { Archive } from '../kernel/archive.ts';
import type { Context, Recall } from '../kernel/context.ts';
import type { EventName, EventsOf } from '../kernel/event-types.ts';
import { EventKind, EventRecord } from '../kernel/generated/bindings.ts';
import type { Vec3 } from '../math/vec3.ts';
import type { Spring } from '../particles/links.ts';
import type { Body, Spatial } from '../rigid/body.ts';
import { pieceOn } from '../rigid/contacts.ts';
import type { Dimension } from '../rigid/dimension.ts';
import { Joint } from '../rigid/joint.ts';
import type { Collidable, Kinds, Sleeper, SpatialKinds } from './kinds.ts';
import { Listeners } from './listeners.ts';
import { type ContactEvent, type ImpactEvent, type TouchEvent, Touches } from './touches.ts';

/** What each event hands its listeners. */
export interface WorldEvents<D extends Dimension = Spatial, K extends Kinds = SpatialKinds>
  extends EventsOf<D['vector'], Collidable<D, K>, Sleeper<D, K>, Rope<D> | K['cloth'], Spring<D>, Joint<D>> {}

type Toucher = TouchEvent['a'];
type Open<Event> = { -readonly [Key in keyof Event]: Event[Key] };

/** Impacts of two things in one step are one, if the cosine between their normals is more than this. */
const SAME_IMPACT = 0.9;

/** The number of the sensor part that a piece of a thing belongs to, or −1. */
function sensorPartOf(thing: Toucher, piece: number): number {
  if (piece < 1 || thing.kind !== 'body') return -1;
  const { parts, sensors, numbers } = thing.preparedShape;
  return sensors && numbers && piece >= parts.length ? numbers[piece] : -1;
}

/** Collects a step's events from the kernel, and calls the listeners once the world is whole again. */
export class Events {
  readonly #context: Context;
  readonly #cursor: EventRecord;
  readonly #listeners: Listeners = new Listeners(() => this.#noteListeners());
  readonly #queue: { name: EventName; event: object }[] = [];
  #touches: Touches = new Touches();
  /** The impacts of the step that is being collected, by their `a`. */
  readonly #impacts: Map<Toucher, { event: Open<ImpactEvent>; normal: Vec3 }[]> = new Map();
  readonly #separate = (event: TouchEvent): void => this.#enqueue('separate', event);
  /** A world from bytes goes on following the original's touches until it has listeners of its own for them. */
  #awaitsListeners: boolean = false;
  isDelivering: boolean = false;

  constructor(context: Context) {
    this.#context = context;
    this.#cursor = new EventRecord(context.heap, 0);
    context.keepers.push(this);
    context.subscribe = this.#listeners.add.bind(this.#listeners);
  }

  /** The listeners are not part of a snapshot. */
  remember(recalls: Recall[]): void {
    const touches = this.#touches.copy();
    const { eventCount } = this.#context;
    recalls.push(() => {
      this.#touches = touches.copy();
      this.#context.eventCount = eventCount;
      this.#noteListeners();
    });
  }

  exchange(archive: Archive): void {
    if (archive.isReading) this.#awaitsListeners = this.#context.world.reportsTouches;
    this.#touches.exchange(archive);
  }

  #noteListeners(): void {
    const isHeard = this.#listeners.has('contact') || this.#listeners.has('separate');
    this.#awaitsListeners &&= !isHeard;
    const wanted = isHeard || this.#awaitsListeners;
    if (!wanted) this.#touches = new Touches();
    this.#context.world.reportsTouches = wanted;
    this.#context.world.reportsImpacts = this.#listeners.has('impact');
  }

  #enqueue<K extends EventName>(name: K, event: WorldEvents[K]): void {
    this.#queue.push({ name, event });
  }

  /** Takes in the step's events, and removes the springs and joints that broke. */
  collect(count: number): void {
    const { kernel, things, space, world } = this.#context;
    const cursor = this.#cursor;
    this.#context.eventCount = count;
    for (let i = 0; i < count; i++) {
      cursor.address = kernel.eventAt(i);
      const subject = things.get(cursor.a);
      if (cursor.kind === EventKind.Touch || cursor.kind === EventKind.Impact) {
        const other = things.get(cursor.b) as Toucher;
        if (cursor.kind === EventKind.Touch && world.reportsTouches) this.#noteTouch(subject as Toucher, other);
        if (world.reportsImpacts && cursor.speed > 0) this.#noteImpact(subject as Toucher, other);
      } else if (cursor.kind === EventKind.Break) {
        this.#enqueue('break', subject instanceof Joint ? { joint: subject } : { spring: subject as Spring });
        subject?.remove();
      } else if (cursor.kind === EventKind.Tear) {
        const target = subject as Rope | Cloth;
        const vertices = [target.callersVertex(cursor.b), target.callersVertex(cursor.impulse)] as const;
        this.#enqueue('tear', { target, vertices, point: space.showVector(cursor.point) });
      } else {
        this.#enqueue(cursor.kind === EventKind.Sleep ? 'sleep' : 'wake', { target: subject as Body | Rope | Cloth });
      }
    }
    if (this.#impacts.size > 0) this.#impacts.clear();
    this.#touches.expire(this.#separate);
  }

  #noteTouch(a: Toucher, b: Toucher): void {
    const sensorA = sensorPartOf(a, this.#cursor.pieceA);
    const sensorB = sensorPartOf(b, this.#cursor.pieceB);
    const known = this.#touches.find(a, b, sensorA, sensorB);
    if (known) {
      known.isFresh = true;
      // A particle on a mesh is reported for each triangle.
      if (known.begun) known.begun.impulse += this.#cursor.impulse;
      return;
    }
    const event = this.#touchOf(a, b);
    const begun = this.#meetingOf(event);
    this.#touches.add({ event, sensorA, sensorB, isFresh: true, begun });
    this.#enqueue('contact', begun);
  }

  /** A box that lands flat strikes with one corner after another. */
  #noteImpact(a: Toucher, b: Toucher): void {
    const { normal, impulse, speed } = this.#cursor;
    const impacts = this.#impacts.get(a) ?? [];
    const same = impacts.find((known) => known.event.b === b && known.normal.dot(normal) > SAME_IMPACT)?.event;
    if (same) {
      same.impulse += impulse;
      same.speed = Math.max(same.speed, speed);
      return;
    }
    const event = { ...this.#meetingOf(this.#touchOf(a, b)), speed };
    impacts.push({ event, normal });
    this.#impacts.set(a, impacts);
    this.#enqueue('impact', event);
  }

  #touchOf(a: Toucher, b: Toucher): TouchEvent {
    const onA = pieceOn(a, this.#cursor.pieceA);
    const onB = pieceOn(b, this.#cursor.pieceB);
    return { a, b, partA: onA.part, partB: onB.part, triangleA: onA.triangle, triangleB: onB.triangle };
  }

  #meetingOf({ a, b, partA, partB, triangleA, triangleB }: TouchEvent): Open<ContactEvent> {
    const { point, normal, impulse } = this.#cursor;
    const { showVector } = this.#context.space;
    return { a, b, point: showVector(point), normal: showVector(normal), impulse, partA, partB, triangleA, triangleB };
  }

  /** A listener that throws costs no other listener its event. The first error is thrown on at the end. */
  deliver(): void {
    if (this.#queue.length === 0) return;
    const errors: unknown[] = [];
    this.isDelivering = true;
    for (const { name, event } of this.#queue.splice(0)) this.#listeners.call(name, event, errors);
    this.isDelivering = false;
    if (errors.length > 0) throw errors[0];
  }
}
