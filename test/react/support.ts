// React Three Fiber's own root and reconciler, with a renderer that draws nothing and frames made by hand.
import { createRoot, extend } from '@react-three/fiber';
import { Physics } from 'hookean/react';
import { act, Component, createElement, createRef, Fragment, StrictMode } from 'react';
import * as THREE from 'three';
import { expect, onTestFinished, vi } from 'vitest';

// React Three Fiber takes this as it loads, and hands it each error that a boundary catches.
vi.hoisted(() => vi.stubGlobal('reportError', () => {}));
// Its clock is one that three.js warns of.
THREE.setConsoleFunction(() => {});
globalThis.IS_REACT_ACT_ENVIRONMENT = true;
extend(THREE);

export const h = createElement;
export const STEP = 1 / 60;
export const MODES = [
  ['plainly', Fragment],
  ['under StrictMode', StrictMode],
];

export const box = (...args) => h('mesh', null, h('boxGeometry', { args }));
export const sheet = (segments = 4) => h('mesh', null, h('planeGeometry', { args: [1, 1, segments, segments] }));
export const BALL = { type: 'sphere', radius: 0.1 };

class Boundary extends Component {
  state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  componentDidCatch(error) {
    this.props.errors.push(error);
  }
  render() {
    return this.state.hasFailed ? null : this.props.children;
  }
}

/** `show(props, ...children)` renders a `<Physics>`. Any warning of React's fails the test, unless something has thrown. */
export async function setUp(Mode = StrictMode, settings = {}) {
  const canvas = Object.assign(new EventTarget(), { style: {}, setPointerCapture() {} });
  const gl = { render() {}, setSize() {}, setPixelRatio() {}, domElement: canvas };
  const root = createRoot(canvas);
  await root.configure({
    gl,
    frameloop: 'never',
    dpr: 1,
    size: { width: 100, height: 100, top: 0, left: 0 },
    ...settings,
  });
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => {});
  const [world, errors] = [createRef(), []];
  let store = null;
  let frames = 0;
  const render = (element) =>
    act(async () => {
      store = root.render(h(Mode, null, h(Boundary, { errors }, element)));
    });
  onTestFinished(async () => {
    await render(null);
    const warned = warnings.mock.calls.slice();
    warnings.mockRestore();
    if (errors.length === 0) expect(warned).toEqual([]);
  });
  return {
    errors,
    render,
    async show(props, ...children) {
      await render(h(Physics, { ref: world, ...props }, ...children));
      if (errors.length > 0) throw errors[0];
      return world.current;
    },
    state: () => store.getState(),
    run: (steps) =>
      act(async () => {
        for (let i = 0; i < steps; i++) store.getState().advance(++frames * STEP);
      }),
  };
}
