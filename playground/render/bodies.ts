import type { Body, Shape, ShapeOptions } from 'hookean';
import { type Binding, geometryOf } from 'hookean/three';
import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  FrontSide,
  Group,
  InstancedMesh,
  MeshStandardMaterial,
} from 'three';
import { PALETTE, quarters, STONE } from './finishes.ts';
import { drawFloor } from './floor.ts';
import { free } from './free.ts';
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
export function drawBodies(binding: Binding, look: Look): Part[] {
  const { bodies, characters, vehicles } = binding.world;
  const shown = bodies.filter((body) => !body.sensor && !vehicles.some(({ chassis }) => chassis === body));
  const driven = [...characters, ...vehicles].map((thing, i) => ({
    object: binding.draw(thing, new MeshStandardMaterial({ color: PALETTE[i % PALETTE.length] })),
  }));
  const isFloor = ({ shape }: Body): boolean => shape.type === 'plane';
  return [
    ...shown.filter(isFloor).map(drawFloor),
    drawSolids(
      binding,
      shown.filter((body) => !isFloor(body)),
      look,
    ),
    ...driven,
  ];
}

/** A change of shape is rare, so it has all the batches made anew. */
function drawSolids(binding: Binding, bodies: Body[], look: Look): Part {
  const object = new Group();
  const finishes = finishesOf(bodies, look);
  let shapes: (Shape | undefined)[] = [];
  const update = (): void => {
    if (bodies.every((body, i) => body.removed || body.shape === shapes[i])) return;
    shapes = bodies.map((body) => (body.removed ? undefined : body.shape));
    for (const mesh of [...object.children]) {
      binding.remove(mesh);
      free(mesh.removeFromParent());
    }
    for (const batch of batchesOf(bodies, finishes)) object.add(drawBatch(binding, batch));
  };
  update();
  return { object, update };
}

function finishesOf(bodies: Body[], { finishOf, colors = PALETTE }: Look): Finish[] {
  let moving = 0;
  return bodies.map((body) => {
    const plain = body.type === 'static' ? STONE : { color: colors[moving++ % colors.length], marking: quarters };
    return finishOf?.(body) ?? plain;
  });
}

function batchesOf(bodies: Body[], finishes: Finish[]): Batch[] {
  const batches = new Map<string, Batch>();
  const identities = new Map<unknown, number>();
  const identify = (thing: unknown): number => {
    if (!identities.has(thing)) identities.set(thing, identities.size);
    return identities.get(thing) as number;
  };

  for (const [i, body] of bodies.entries()) {
    if (body.removed) continue;
    const { shape, userData } = body;
    const finish = finishes[i];
    const { roughness, metalness, opacity, marking } = finish;
    const form = 'positions' in shape || 'parts' in shape ? identify(userData?.skin ?? shape) : shape;
    const key = JSON.stringify([form, roughness, metalness, opacity, identify(marking)]);
    const drawn: ShapeOptions = userData?.skin ? { type: 'mesh', ...userData.skin } : shape;
    const batch = batches.get(key) ?? { shape: drawn, finish, bodies: [], colors: [] };
    batches.set(key, batch);
    batch.bodies.push(body);
    batch.colors.push(finish.color);
  }
  return [...batches.values()];
}

function drawBatch(binding: Binding, { shape, finish, bodies, colors }: Batch): InstancedMesh {
  const { roughness = 0.5, metalness = 0, opacity = 1, marking } = finish;
  const isRound = 'radius' in shape;
  const isOpaque = opacity === 1;
  const geometry = geometryOf(shape, bodies.length > CROWD ? 12 : 48);
  const isMapped = marking && shape.type === 'heightfield';
  if (isMapped) mapFromAbove(geometry, shape.size);
  const material = new MeshStandardMaterial({
    roughness,
    metalness,
    opacity,
    transparent: !isOpaque,
    depthWrite: isOpaque,
    map: marking && (isRound || isMapped) ? paint(isMapped ? 2048 : 256, marking) : null,
    side: shape.type === 'mesh' || shape.type === 'heightfield' ? DoubleSide : FrontSide,
  });
  const object = new InstancedMesh(geometry, material, bodies.length);
  object.castShadow = object.receiveShadow = isOpaque;
  for (const [i, color] of colors.entries()) object.setColorAt(i, new Color(color));
  binding.follow(object, bodies);
  return object;
}

function mapFromAbove(geometry: BufferGeometry, size: ArrayLike<number>): void {
  const { position } = geometry.attributes;
  const uvs = Array.from({ length: position.count }, (_, i) => [
    0.5 + position.getX(i) / size[0],
    0.5 - position.getZ(i) / size[1],
  ]);
  geometry.setAttribute('uv', new Float32BufferAttribute(uvs.flat(), 2));
}
