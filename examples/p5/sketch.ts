// npx vite examples/p5 --open
import { draw, World } from 'hookean/2d';
import p5 from 'p5';

new p5((p: p5) => {
  // In pixels with y down, as the canvas has them. 980 px/s² makes 100 px a metre.
  const world = new World({ gravity: [0, 980] });
  world.addBody({ type: 'static', shape: { type: 'plane' }, position: [0, 440] });
  for (const y of [390, 280]) world.addBody({ shape: { type: 'box', size: [100, 100] }, position: [120, y] });
  const blob = world.addSoftBody({ shape: { type: 'circle', radius: 60 }, position: [300, 150] });

  const rope = world.addRope({ from: [500, 40], to: [600, 140], radius: 2, mass: 5000, pins: [0] });
  rope.attach(20, world.addBody({ shape: { type: 'circle', radius: 20 }, position: [614, 154], density: 100 }));

  p.setup = (): void => {
    p.createCanvas(640, 480);
  };

  p.mousePressed = (): void => {
    // p5's vectors pass as they are.
    const position = p.createVector(p.mouseX, p.mouseY);
    world.addBody({ shape: { type: 'circle', radius: 25 }, position, restitution: 0.4, rollingFriction: 0.05 });
  };

  p.draw = (): void => {
    world.advance(p.deltaTime / 1000);
    p.background(250);
    // The engine can draw what it sees,
    draw(p.drawingContext as CanvasRenderingContext2D, world, {
      color: (thing) => (thing === blob ? null : undefined),
    });
    // or leave that to the sketch.
    p.noStroke();
    p.fill(230, 60, 120);
    p.beginShape();
    for (const vertex of blob.outline) p.vertex(blob.positions[2 * vertex], blob.positions[2 * vertex + 1]);
    p.endShape(p.CLOSE);
  };
});
