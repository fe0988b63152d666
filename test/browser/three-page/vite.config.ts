export { default } from '../../../playground/vite.config.ts';
