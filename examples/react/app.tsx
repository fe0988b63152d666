import { Canvas } from '@react-three/fiber';
import { wind } from 'hookean';
import { Force, Physics } from 'hookean/react';
import { type ReactElement, useState } from 'react';
import { Balls, Flag, Floor, Jelly, Lamp, MOST_BALLS, Pad, Seesaw } from './things.tsx';
import { Walker } from './walker.tsx';

export function App(): ReactElement {
  const [speed, setSpeed] = useState(4);
  const [balls, setBalls] = useState(0);
  const [isPaused, setPaused] = useState(false);
  const [isDebugging, setDebugging] = useState(false);
  const [visitor, setVisitor] = useState('nothing');
  return (
    <>
      <Canvas shadows="percentage" camera={{ position: [0, 3, 9], fov: 50 }}>
        <color attach="background" args={['#dfeaf2']} />
        <ambientLight intensity={1.2} />
        <directionalLight position={[3, 6, 4]} intensity={2} castShadow />
        <Physics paused={isPaused} debug={isDebugging} draggable>
          <Force law={wind({ velocity: [speed, 0, 0.2 * speed], turbulence: 0.3 })} />
          <Floor />
          <Flag />
          <Lamp />
          <Seesaw />
          <Jelly />
          <Balls count={balls} />
          <Walker />
          <Pad onVisit={setVisitor} />
        </Physics>
      </Canvas>
      <aside>
        <button type="button" disabled={balls === MOST_BALLS} onClick={() => setBalls(balls + 10)}>
          Drop balls
        </button>
        <label>
          Wind <input type="range" max={12} value={speed} onChange={({ target }) => setSpeed(target.valueAsNumber)} />{' '}
          {speed} m/s
        </label>
        <label>
          <input type="checkbox" checked={isPaused} onChange={({ target }) => setPaused(target.checked)} /> Pause
        </label>
        <label>
          <input type="checkbox" checked={isDebugging} onChange={({ target }) => setDebugging(target.checked)} /> Debug
        </label>
        <span>Drag things, and walk with W A S D.</span>
        <output>Last on the pad: {visitor}</output>
      </aside>
    </>
  );
}
