// What the games in space share.
import { type Body, type BodyOptions, Vec3, type Vec3Like, type World } from 'hookean';
import { CylinderGeometry, Group, Mesh, MeshStandardMaterial } from 'three';
import { withRole } from './level.ts';

/** A static box, by the middle of its top. */
export function addBlock(world: World, top: Vec3Like, size: Vec3Like, options: Partial<BodyOptions>): Body {
  const position = Vec3.from(top).addScaled(Vec3.Y, -Vec3.from(size).y / 2);
  return world.addBody({ type: 'static', shape: { type: 'box', size }, position, ...options });
}

/** A static wedge, by the point under the middle of its top edge. It falls by `rise` over `run`, along +z or −z by its sign. */
export function addRamp(world: World, position: Vec3Like, [width, rise, run]: number[], role: string): Body {
  const points = [-width / 2, width / 2].flatMap((x) => [x, 0, 0, x, rise, 0, x, 0, run]);
  return world.addBody({ type: 'static', shape: { type: 'hull', points }, position, userData: { role } });
}

export function addCoin(world: World, position: Vec3Like, radius: number): void {
  const shape = { type: 'sphere', radius } as const;
  world.addBody({ type: 'static', sensor: true, shape, position, userData: { role: 'coin' } });
}

/** The playground draws no sensors. `spin` turns the coins, and has those that were taken fly up and vanish. */
export function drawCoins(world: World, radius: number): { object: Group; spin(): void } {
  const geometry = new CylinderGeometry(radius, radius, radius / 4, 24).rotateX(Math.PI / 2);
  const material = new MeshStandardMaterial({ color: '#ffc02e', emissive: '#8a5200', roughness: 0.3, metalness: 0.3 });
  const coins = withRole(world, 'coin').map((body) => {
    const mesh = new Mesh(geometry, material);
    mesh.position.copy(body.position);
    mesh.castShadow = true;
    return { body, mesh };
  });
  const spin = (): void => {
    for (const [i, { body, mesh }] of coins.entries()) {
      mesh.rotation.y = 2.5 * world.time + i;
      if (!body.removed || !mesh.visible) continue;
      mesh.position.y += 15 * radius * world.timeStep;
      mesh.visible = mesh.scale.subScalar(3 * world.timeStep).x > 0;
    }
  };
  return { object: new Group().add(...coins.map(({ mesh }) => mesh)), spin };
}
