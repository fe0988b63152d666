import type { Body, ShapeOptions } from 'hookean';
import { type Binding, geometryOf } from 'hookean/three';
import { Color, DoubleSide, FrontSide, InstancedMesh, MeshStandardMaterial } from 'three';
import { PALETTE, quarters, STONE } from './finishes.ts';
import { drawFloor } from './floor.ts';
import type { Finish, Look, Part } from './look.ts';
import { paint } from './paint.ts';

/** More copies than this are small on the screen, and need few facets. */
const CROWD = 50;

/** Bodies that differ only in pose and colour, and so take one draw call. */
interface Batch {
  shape: ShapeOptions;
  finish: Finish;
  bodies: Body[];
  colors: string[];
}

/** Sensors are left out, since nothing hits them. A body's `userData.skin` is a mesh to draw in place of its shape. */
export function drawBodies(binding: Binding, { finishOf, colors = PALETTE }: Look): Part[] {
  const batches = new Map<string, Batch>();
  const identities = new Map<unknown, number>();
  const identify = (thing: unknown): number => {
    if (!identities.has(thing)) identities.set(thing, identities.size);
    return identities.get(thing) as number;
  };

  const floors: Part[] = [];
  let moving = 0;
  for (const body of binding.world.bodies.filter(({ sensor }) => !sensor)) {
    const { shape, userData } = body;
    if (shape.type === 'plane') {
      floors.push(drawFloor(body));
      continue;
    }
    const plain = body.type === 'static' ? STONE : { color: colors[moving++ % colors.length], marking: quarters };
    const finish: Finish = finishOf?.(body) ?? plain;
    const { roughness, metalness, opacity, marking } = finish;
    const form = 'positions' in shape || 'parts' in shape ? identify(userData?.skin ?? shape) : shape;
    const key = JSON.stringify([form, roughness, metalness, opacity, identify(marking)]);
    const drawn: ShapeOptions = userData?.skin ? { type: 'mesh', ...userData.skin } : shape;
    const batch = batches.get(key) ?? { shape: drawn, finish, bodies: [], colors: [] };
    batches.set(key, batch);
    batch.bodies.push(body);
    batch.colors.push(finish.color);
  }
  return [...floors, ...[...batches.values()].map((batch) => drawBatch(binding, batch))];
}

function drawBatch(binding: Binding, { shape, finish, bodies, colors }: Batch): Part {
  const { roughness = 0.5, metalness = 0, opacity = 1, marking } = finish;
  const isRound = 'radius' in shape;
  const isOpaque = opacity === 1;
  const material = new MeshStandardMaterial({
    roughness,
    metalness,
    opacity,
    transparent: !isOpaque,
    depthWrite: isOpaque,
    map: marking && isRound ? paint(256, marking) : null,
    side: shape.type === 'mesh' || shape.type === 'heightfield' ? DoubleSide : FrontSide,
  });
  const object = new InstancedMesh(geometryOf(shape, bodies.length > CROWD ? 12 : 48), material, bodies.length);
  object.castShadow = object.receiveShadow = isOpaque;
  for (const [i, color] of colors.entries()) object.setColorAt(i, new Color(color));
  binding.follow(object, bodies);
  return { object };
}
