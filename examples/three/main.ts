// A model as cloth in the wind. This file is all that Hookean adds to the plain three.js page in stage.ts.
import { World, wind } from 'hookean';
import { Binding, Dragging } from 'hookean/three';
import { camera, floor, onModel, renderer, scene } from './stage.ts';

const physics: Binding = new Binding(new World());
physics.world.addForce(wind({ velocity: [1, 0, -1], turbulence: 0.4 }));
physics.addBody(floor, { type: 'static' });
new Dragging(physics, camera, renderer.domElement);
onModel((model) => physics.addCloth(model, { pins: 'top' }));

renderer.setAnimationLoop(() => {
  physics.advance();
  renderer.render(scene, camera);
});
