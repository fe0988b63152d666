export const build = (scene, values = {}) => scene.build({ ...scene.defaults, ...values });

export const moving = (world) => world.bodies.filter(({ type }) => type === 'dynamic');
