import { readAddress, writeAddress } from './address.ts';
import type { Exhibit } from './gallery/exhibit.ts';
import { MODELS } from './gallery/models.ts';
import { fileReader } from './models/workers.ts';
import { PageControls } from './page/controls.ts';
import { connectDock } from './page/dock.ts';
import { element } from './page/element.ts';
import { onFileChosen } from './page/files.ts';
import { showLayers } from './page/layers.ts';
import { hideProgress, showError, showProgress } from './page/message.ts';
import { buildNavigation, showPlace } from './page/navigation.ts';
import { showParameters } from './page/parameters.ts';
import { Plots } from './page/plots.ts';
import { connectPointer } from './page/pointer.ts';
import { showReadout } from './page/readout.ts';
import { showSource } from './page/source.ts';
import { connectThreads } from './page/threads.ts';
import { ToolSwitch } from './page/tool-switch.ts';
import { connectTransport, showTransport } from './page/transport.ts';
import { Sheet } from './planar/sheet.ts';
import { Player } from './player.ts';
import { Overlay } from './render/overlay.ts';
import { Stage } from './render/stage.ts';
import type { Showing } from './runs/showing.ts';

/** ms. Figures that change faster than this cannot be read. */
const FIGURES_INTERVAL = 100;

const stage = openStage();
const sheet = new Sheet(element('sheet'));
const plots = new Plots(element('plots'));
const tools = new ToolSwitch();
const controller = new PageControls();
const player = new Player({ stage, sheet, overlay: new Overlay(element('overlay')), controller }, present);

function openStage(): Stage {
  try {
    return new Stage(element('stage'));
  } catch (error) {
    showError('The playground needs WebGL 2', error);
    throw error;
  }
}

function keepInUrl(): void {
  history.replaceState(null, '', writeAddress(player.address));
}

function present(showing: Showing, exhibit: Exhibit): void {
  const { duration, scene } = exhibit;
  element('repeating').hidden = duration === undefined;
  // The lab's worlds have one mass each.
  element('threading').hidden = !('look' in exhibit || 'view' in exhibit);
  document.body.classList.toggle('planar', showing.screen === 'sheet');
  document.body.classList.toggle('diagram', !showing.pacer);
  element('statement').textContent = showing.statement ?? '';
  showLayers(showing.layers, player.address.layers);
  tools.show(showing);
  controller.show('controls' in scene ? scene.controls : undefined);
  plots.show(showing.recording);
}

async function open(): Promise<void> {
  const address = readAddress(location.hash);
  const { scene, file } = address.exhibit;
  document.title = `${scene.title} · Hookean playground`;
  element('title').textContent = scene.title;
  element('description').textContent = scene.description;
  showPlace(address.name);
  showSource(file);
  showParameters(scene.parameters, address.values, (isFinal, isLive) => {
    if (isFinal) keepInUrl();
    if (!isLive) player.valuesChanged(isFinal);
  });
  tools.reset();
  stage.resetCamera();
  await player.open(address);
  if (address.unknown)
    showError('Cannot open the link', `there is no scene named "${address.unknown}". This is ${scene.title}.`);
}

function reset(): void {
  player.address.points.clear();
  keepInUrl();
  player.restart();
}

async function openFile(file: File): Promise<void> {
  showProgress(`Reading ${file.name}…`, 0.15);
  const model = await fileReader.run(file).catch((error) => {
    hideProgress();
    showError(`Cannot use ${file.name}`, error);
  });
  if (!model) return;
  player.model = model;
  const { name } = player.address;
  if (!(name in MODELS)) history.pushState(null, '', name === 'jello' ? '#soft-mesh' : '#mesh');
  open();
}

function touch(): void {
  if (player.showing) player.showing.isTouched = true;
}

let lastFrame: number | undefined;
let figuresDueAt = 0;
function frame(now: number): void {
  requestAnimationFrame(frame);
  player.frame((now - (lastFrame ?? now)) / 1000);
  lastFrame = now;
  showTransport(player);
  if (now < figuresDueAt || !player.showing) return;
  figuresDueAt = now + FIGURES_INTERVAL;
  showReadout(player.showing);
  plots.update();
}

buildNavigation();
connectTransport(player, reset);
connectThreads(player);
connectDock(player);
onFileChosen(openFile);
window.addEventListener('hashchange', open);
element('layers').addEventListener('change', keepInUrl);
element('defaults').addEventListener('click', () => {
  history.replaceState(null, '', `#${player.address.name}`);
  open();
});
connectPointer(
  stage.canvas,
  (event) => stage.rayThrough(event),
  () => tools.active,
  touch,
  keepInUrl,
);
connectPointer(
  sheet.canvas,
  (event) => sheet.pointAt(event),
  () => player.showing?.gesture,
  touch,
);
open();
requestAnimationFrame(frame);
