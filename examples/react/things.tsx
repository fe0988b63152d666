import { Body, Cloth, InstancedBodies, Rope, SoftBody, useJoint } from 'hookean/react';
import { type ReactElement, useRef } from 'react';

export const MOST_BALLS = 100;

export function Floor(): ReactElement {
  return (
    <Body type="static" position={[0, -0.5, 0]}>
      <mesh receiveShadow>
        <boxGeometry args={[40, 1, 40]} />
        <meshStandardMaterial color="#9db38a" />
      </mesh>
    </Body>
  );
}

export function Flag(): ReactElement {
  return (
    <group position={[-3.5, 0, -1]}>
      <mesh position={[0, 1.3, 0]} castShadow>
        <cylinderGeometry args={[0.03, 0.03, 2.6]} />
        <meshStandardMaterial color="gray" />
      </mesh>
      <Cloth pins="left" material="silk" selfCollision={false} position={[0.75, 2.1, 0]}>
        <mesh castShadow>
          <planeGeometry args={[1.5, 1, 24, 16]} />
          <meshStandardMaterial color="crimson" />
        </mesh>
      </Cloth>
    </group>
  );
}

export function Lamp(): ReactElement {
  const bulb = useRef<Body>(null);
  return (
    <group position={[2.5, 3, -1]}>
      <Rope from={[0, 0, 0]} to={[0.8, -1.2, 0]} radius={0.015} pins={[0]} attachments={{ 20: bulb }}>
        <meshStandardMaterial color="saddlebrown" />
      </Rope>
      <Body ref={bulb} mass={2} position={[0.92, -1.38, 0]} userData="the lamp">
        <mesh castShadow>
          <sphereGeometry args={[0.2]} />
          <meshStandardMaterial color="gold" />
        </mesh>
      </Body>
    </group>
  );
}

export function Seesaw(): ReactElement {
  const plank = useRef<Body>(null);
  useJoint({ type: 'hinge', b: plank, axis: [0, 0, 1] });
  return (
    <>
      <Body ref={plank} mass={15} position={[0, 0.4, -1]}>
        <mesh castShadow receiveShadow>
          <boxGeometry args={[3, 0.08, 0.7]} />
          <meshStandardMaterial color="burlywood" />
        </mesh>
      </Body>
      <Body mass={5} position={[1, 1, -1]} userData="the crate">
        <mesh castShadow>
          <boxGeometry args={[0.4, 0.4, 0.4]} />
          <meshStandardMaterial color="sienna" />
        </mesh>
      </Body>
    </>
  );
}

export function Jelly(): ReactElement {
  return (
    <SoftBody material="jello" position={[2, 0.8, 1.5]} userData="the jelly">
      <mesh castShadow>
        <boxGeometry args={[0.6, 0.6, 0.6, 6, 6, 6]} />
        <meshStandardMaterial color="limegreen" />
      </mesh>
    </SoftBody>
  );
}

/** Balls that are in the list already go on as they are. */
export function Balls({ count }: { count: number }): ReactElement {
  const instances = Array.from({ length: count }, (_, i) => ({
    position: [0.5 * Math.cos(2.4 * i), 2 + 0.3 * (i % 10), 1.5 + 0.5 * Math.sin(2.4 * i)] as const,
  }));
  return (
    <InstancedBodies instances={instances} mass={3} restitution={0.5} rollingFriction={0.05} userData="a ball">
      <instancedMesh args={[undefined, undefined, MOST_BALLS]} castShadow>
        <sphereGeometry args={[0.12, 16, 12]} />
        <meshStandardMaterial color="royalblue" />
      </instancedMesh>
    </InstancedBodies>
  );
}

/** A sensor, which tells the name of what comes onto it. */
export function Pad({ onVisit }: { onVisit(name: string): void }): ReactElement {
  return (
    <Body type="static" sensor position={[0, 0.02, 1.5]} onContact={({ other }) => onVisit(other.userData)}>
      <mesh receiveShadow>
        <cylinderGeometry args={[0.8, 0.8, 0.04]} />
        <meshStandardMaterial color="white" />
      </mesh>
    </Body>
  );
}
