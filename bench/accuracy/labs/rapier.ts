import Rapier from '@dimforge/rapier3d-simd-compat';
import { Vec3 } from 'hookean';
import { TIME_STEP } from '../../harness/conditions.ts';
import { type Conditions, type Item, type Lab, pullOn } from './lab.ts';

await Rapier.init();

type Handle = Item & { body: Rapier.RigidBody };

export function open({ gravity, friction, restitution }: Conditions): Lab<Handle> {
  const world = new Rapier.World(new Vec3(0, -gravity, 0));
  world.timestep = TIME_STEP;
  const pulls: (() => void)[] = [];
  const join = (data: Rapier.JointData, a: Handle, b: Handle): void =>
    world.createImpulseJoint(data, a.body, b.body, true).setContactsEnabled(false);
  return {
    add({ size, position, mass, velocity = [0, 0, 0] }) {
      const kind = mass ? Rapier.RigidBodyDesc.dynamic() : Rapier.RigidBodyDesc.fixed();
      const body = world.createRigidBody(
        kind
          .setTranslation(...position)
          .setLinvel(...velocity)
          .setCanSleep(false),
      );
      const shape =
        typeof size === 'number'
          ? Rapier.ColliderDesc.ball(size)
          : Rapier.ColliderDesc.cuboid(size[0] / 2, size[1] / 2, size[2] / 2);
      world.createCollider(
        shape
          .setMass(mass ?? 1)
          .setFriction(friction)
          .setRestitution(restitution),
        body,
      );
      return {
        body,
        position: () => vec(body.translation()),
        velocity: () => vec(body.linvel()),
      };
    },
    spring: (a, b, stiffness, rest) => join(Rapier.JointData.spring(rest, stiffness, 0, Vec3.ZERO, Vec3.ZERO), a, b),
    link: (a, b) => join(Rapier.JointData.rope(a.position().distanceTo(b.position()), Vec3.ZERO, Vec3.ZERO), a, b),
    attract(item, strength) {
      pulls.push(() => {
        item.body.resetForces(true);
        item.body.addForce(pullOn(item, item.body.mass(), strength), true);
      });
    },
    cloth({ down, side, mass, pins }) {
      const [across, along] = [Vec3.X, Vec3.from(down)].map((span) => span.divide(side - 1));
      // Rapier counts along its second direction first.
      const sheet = Rapier.SoftBodyDesc.cloth(Vec3.ZERO, along, across, side, side);
      const body = world.createSoftBody(sheet.setMass(mass).setPinnedParticles(pins).setCanSleep(false));
      if (body.particlePosition(1).x === 0) throw new Error('Rapier numbers the vertices of its cloth another way');
      return () => body.particlePositions();
    },
    jello({ cells, young, poisson, squash }) {
      const material = Object.assign(new Rapier.SoftBodyMaterial(), { youngModulus: young, poissonRatio: poisson });
      const nodes = cells + 1;
      const cube = Rapier.SoftBodyDesc.cuboid(new Vec3(0, 0.5, 0), new Vec3(0.5, 0.5, 0.5), nodes, nodes, nodes);
      cube.setCellModel(Rapier.SoftBodyCellModel.NeoHookean).setMaterial(material).setMass(1000).setCanSleep(false);
      const body = world.createSoftBody(cube);
      for (let i = 0; i < body.numParticles(); i++) {
        body.setParticlePosition(i, vec(body.particlePosition(i)).multiplyComponents([1, squash, 1]));
      }
      return () => body.particlePositions();
    },
    step() {
      for (const pull of pulls) pull();
      world.step();
    },
    free: () => world.free(),
  };
}

function vec({ x, y, z }: Rapier.Vector): Vec3 {
  return new Vec3(x, y, z);
}
