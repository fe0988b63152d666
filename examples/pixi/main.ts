// npm run example:pixi
import { type Body, World } from 'hookean/2d';
import { Application, Graphics } from 'pixi.js';

const COUNT = 60;
const SIZE = 36;

async function main(): Promise<void> {
  const app = new Application();
  await app.init({ width: 640, height: 480, background: 'white', antialias: true });
  document.body.append(app.canvas);

  // In pixels with y down, as Pixi has them. 980 px/s² makes 100 px a metre.
  const world = new World({ gravity: [0, 980] });
  world.addBody({ type: 'static', shape: { type: 'chain', points: [0, 0, 0, 440, 640, 440, 640, 0] } });
  app.stage.addChild(new Graphics().rect(0, 440, 640, 40).fill('gray'));

  const bodies: Body[] = [];
  const sprites: Graphics[] = [];
  for (let i = 0; i < COUNT; i++) {
    const position = [70 + 55 * (i % 10), 250 - 55 * Math.floor(i / 10)];
    bodies.push(world.addBody({ shape: { type: 'box', size: [SIZE, SIZE] }, position, angle: i }));
    sprites.push(
      app.stage.addChild(
        new Graphics()
          .rect(-SIZE / 2, -SIZE / 2, SIZE, SIZE)
          .fill('tomato')
          .stroke('black'),
      ),
    );
  }

  // x, y and an angle for each body, between its last two steps.
  const poses = new Float32Array(3 * COUNT);
  const blended = { interpolate: true };
  app.ticker.add(({ elapsedMS }) => {
    world.advance(elapsedMS / 1000);
    world.readPoses(bodies, poses, blended);
    for (let i = 0; i < COUNT; i++) {
      sprites[i].position.set(poses[3 * i], poses[3 * i + 1]);
      sprites[i].rotation = poses[3 * i + 2];
    }
  });
}

main();
