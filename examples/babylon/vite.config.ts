// Only so that it runs from this repository. With the package installed, it needs no configuration.
export { default } from '../../tools/pages.ts';
