import { readMeshFile } from '../examples/mesh-file/read.ts';
import { DIAGRAMS } from './diagrams/catalog.ts';
import type { Diagram } from './diagrams/diagram.ts';
import { Drawing } from './diagrams/drawing.ts';
import { type Exhibit, GALLERY, meshUseIn } from './gallery.ts';
import { element } from './page/element.ts';
import { onFileChosen } from './page/files.ts';
import { clearMessage, showError, showMessage } from './page/message.ts';
import { nameInUrl, showSceneList } from './page/navigation.ts';
import { showParameters } from './page/parameters.ts';
import { connectPointer } from './page/pointer.ts';
import { showReadings } from './page/readings.ts';
import { showReadout } from './page/readout.ts';
import { showTools } from './page/tools.ts';
import { PLANAR_GALLERY, type PlanarExhibit } from './planar/gallery.ts';
import { PlanarRun } from './planar/run.ts';
import { Sheet } from './planar/sheet.ts';
import { Stage } from './render/stage.ts';
import { Run } from './run.ts';

type Entry = Exhibit | PlanarExhibit | Diagram;
type Running = Run | PlanarRun | Drawing;

const stage = openStage();
const sheet = new Sheet(element<HTMLCanvasElement>('sheet'));
/** The gallery, in which a file's mesh takes the place of the built-in mesh. */
const exhibits = new Map<string, Entry>([...GALLERY, ...PLANAR_GALLERY, ...DIAGRAMS]);
let shown: Entry;
let run: Running;
let values: object;
let isPaused = false;

function openStage(): Stage {
  try {
    return new Stage(element<HTMLCanvasElement>('stage'));
  } catch (error) {
    showError('The playground needs WebGL 2', error);
    throw error;
  }
}

function setPaused(value: boolean): void {
  isPaused = value;
  element('pause').textContent = isPaused ? 'Play' : 'Pause';
}

function start(exhibit: Entry, settings: object): Running {
  if ('view' in exhibit) return new PlanarRun(exhibit, settings);
  return 'draw' in exhibit ? new Drawing(exhibit, settings) : new Run(exhibit, settings);
}

function replaceRun(next: Running): void {
  run?.view.dispose();
  run = next;
  stage.show(run.view.root);
  showTools(run);
}

function restart(): void {
  try {
    const next = start(shown, values);
    next.tool = next.tools.find(({ name }) => name === run.tool?.name);
    replaceRun(next);
  } catch (error) {
    setPaused(true);
    showError('Cannot start the scene', error);
  }
}

/** If the exhibit cannot be built, this throws and the page stays as it was. */
function open(name: string, exhibit: Entry = exhibits.get(name) as Entry): void {
  const { scene } = exhibit;
  const settings = { ...scene.defaults };
  replaceRun(start(exhibit, settings));
  exhibits.set(name, exhibit);
  shown = exhibit;
  values = settings;
  if ('look' in exhibit) stage.arrange(exhibit.look);
  showSceneList(name);
  // A diagram follows its parameters by itself, and keeps its handles where they are.
  showParameters(scene.parameters, values, () => run instanceof Drawing || restart());
  document.body.classList.toggle('diagram', run instanceof Drawing);
  document.body.classList.toggle('planar', run instanceof PlanarRun);
  element('title').textContent = scene.title;
  element('description').textContent = scene.description;
  element('view').dataset.dropHint = `Drop to turn it into ${meshUseIn(name).becomes}`;
  clearMessage();
  setPaused(false);
}

async function openFile(file: File): Promise<void> {
  showMessage(`Reading ${file.name}…`);
  const { name, scene } = meshUseIn(nameInUrl());
  try {
    const mesh = await readMeshFile(file.name, await file.arrayBuffer());
    open(name, { ...(GALLERY.get(name) as Exhibit), scene: scene(mesh) });
    if (nameInUrl() !== name) history.pushState(null, '', `#${name}`);
    const [cloth] = (run as Run).world.cloths;
    const triangles = cloth ? cloth.indices.length / 3 : mesh.positions.length / 9;
    showMessage(`${file.name}: ${triangles} ${triangles === 1 ? 'triangle' : 'triangles'}`);
  } catch (error) {
    showError(`Cannot use ${file.name}`, error);
  }
}

function touch(): void {
  run.isTouched = true;
}

let lastFrame: number | undefined;
function frame(now: number): void {
  const seconds = (now - (lastFrame ?? now)) / 1000;
  lastFrame = now;
  if (!isPaused) {
    try {
      run.advance(seconds);
    } catch (error) {
      setPaused(true);
      showError('The simulation stopped', error);
    }
    if (run.isOver) restart();
  }
  // The knife cuts while paused too.
  if (isPaused) run.view.update();
  run.tool?.update();
  if (run instanceof Drawing) showReadings(run.readings);
  else showReadout(run, now);
  if (run instanceof PlanarRun) sheet.render(run);
  else stage.render();
  requestAnimationFrame(frame);
}

element('pause').addEventListener('click', () => setPaused(!isPaused));
element('reset').addEventListener('click', restart);
window.addEventListener('hashchange', () => open(nameInUrl()));
onFileChosen(openFile);
connectPointer(
  element<HTMLCanvasElement>('stage'),
  (event) => stage.rayThrough(event),
  () => run.tool,
  touch,
);
connectPointer(
  element<HTMLCanvasElement>('sheet'),
  (event) => sheet.pointAt(event),
  () => (run instanceof PlanarRun ? run.gesture : undefined),
  touch,
);
open(nameInUrl());
requestAnimationFrame(frame);
