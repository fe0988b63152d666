import {
  Color,
  DirectionalLight,
  Fog,
  Group,
  HemisphereLight,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  type Ray,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { backdrop, type Look } from './look.ts';

/** In degrees, from top to bottom. */
const FIELD_OF_VIEW = 35;
/** The shape of window that the looks are composed for. A narrower one zooms out. */
const ASPECT = 1.4;
const TOWARDS_KEY_LIGHT = new Vector3(-0.55, 1, 0.6).normalize();

/** The camera, the lights and the canvas. */
export class Stage {
  readonly #renderer: WebGLRenderer;
  readonly #scene: Scene = new Scene();
  readonly #content: Group = new Group();
  readonly #camera: PerspectiveCamera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls: OrbitControls;
  readonly #sky: HemisphereLight = new HemisphereLight('#dfe9ff', '#8a8078');
  readonly #key: DirectionalLight = new DirectionalLight('#fff1dc', 2.4);
  readonly #rim: DirectionalLight = new DirectionalLight('#a9c6ff', 0.9);

  constructor(canvas: HTMLCanvasElement) {
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#controls = new OrbitControls(this.#camera, canvas);
    this.#controls.enableDamping = true;

    this.#key.castShadow = true;
    this.#key.shadow.mapSize.set(2048, 2048);
    this.#key.shadow.radius = 3;
    this.#rim.position.set(1, 0.35, -0.3);
    this.#scene.add(this.#content, this.#sky, this.#key, this.#key.target, this.#rim);
    new ResizeObserver(() => this.#resize(canvas)).observe(canvas);
  }

  show(object: Object3D): void {
    this.#content.clear().add(object);
  }

  /** Places the camera, and sizes the fog and the shadows by its distance, so that scenes of any size look alike. */
  arrange(look: Look): void {
    const camera = this.#camera;
    const { target } = this.#controls;
    const distance = camera.position.fromArray(look.eye).distanceTo(target.fromArray(look.target));
    const isIndoors = look.star === undefined;
    Object.assign(camera, { near: distance / 50, far: distance * 50 }).updateProjectionMatrix();
    this.#controls.minDistance = distance / 10;
    this.#controls.maxDistance = distance * 2.5;
    this.#controls.maxPolarAngle = isIndoors ? Math.PI / 2 : Math.PI;

    this.#scene.background = new Color(backdrop(look));
    this.#scene.fog = isIndoors ? new Fog(backdrop(look), 1.1 * distance, 4.5 * distance) : null;

    const key = this.#key;
    const isDark = look.glowSize !== undefined;
    key.visible = isIndoors && !isDark;
    this.#rim.visible = isIndoors;
    this.#sky.intensity = isDark ? 0.9 : 1.5;
    key.target.position.copy(target);
    key.position.copy(target).addScaledVector(TOWARDS_KEY_LIGHT, 2 * distance);
    key.shadow.normalBias = 0.003 * distance;
    key.shadow.bias = -0.0003;
    const reach = 0.65 * distance;
    const volume = { left: -reach, right: reach, bottom: -reach, top: reach, near: distance, far: 4 * distance };
    Object.assign(key.shadow.camera, volume).updateProjectionMatrix();
  }

  /** From the camera through a point of the window. */
  rayThrough({ clientX, clientY }: PointerEvent): Ray {
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.#camera,
    );
    return caster.ray;
  }

  render(): void {
    this.#controls.update();
    this.#renderer.render(this.#scene, this.#camera);
  }

  #resize({ clientWidth, clientHeight }: HTMLCanvasElement): void {
    if (clientWidth === 0 || clientHeight === 0) return;
    this.#renderer.setDrawingBufferSize(clientWidth, clientHeight, Math.min(window.devicePixelRatio, 2));
    this.#camera.aspect = clientWidth / clientHeight;
    this.#camera.zoom = Math.min(1, this.#camera.aspect / ASPECT);
    this.#camera.updateProjectionMatrix();
    // Resizing blanks the canvas after this frame has been drawn.
    this.render();
  }
}
