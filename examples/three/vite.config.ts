// Points `hookean` at this repository's sources. A project that has installed it needs no configuration.
export { default } from '../../playground/vite.config.ts';
