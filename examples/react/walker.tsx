import { Character, useBeforeStep } from 'hookean/react';
import { type ReactElement, useEffect, useRef, useState } from 'react';

/** m/s. */
const SPEED = 2.5;

function useKeys(): ReadonlySet<string> {
  const [held] = useState(() => new Set<string>());
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener('keydown', ({ code }) => held.add(code), { signal });
    addEventListener('keyup', ({ code }) => held.delete(code), { signal });
    addEventListener('blur', () => held.clear(), { signal });
    return () => listening.abort();
  }, [held]);
  return held;
}

export function Walker(): ReactElement {
  const hero = useRef<Character>(null);
  const keys = useKeys();
  useBeforeStep(() => {
    const along = (back: string, forth: string): number => SPEED * (Number(keys.has(forth)) - Number(keys.has(back)));
    hero.current?.walk([along('KeyA', 'KeyD'), 0, along('KeyW', 'KeyS')]);
  });
  return (
    <Character ref={hero} position={[-2.5, 0.7, 1.5]} userData="the walker">
      <mesh castShadow>
        <capsuleGeometry args={[0.25, 0.9, 8, 16]} />
        <meshStandardMaterial color="darkorange" />
      </mesh>
    </Character>
  );
}
