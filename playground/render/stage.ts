import { Vec2, Vec3 } from 'hookean';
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
import { NO_TRAVEL, type Travel } from '../runs/play.ts';
import { pixelDensity } from './canvas.ts';
import { ASPECT, backdrop, FIELD_OF_VIEW, type Look } from './look.ts';

/** px, along the longer side. */
const SMALL_SCREEN = 1000;
const TOWARDS_KEY_LIGHT = new Vector3(-0.55, 1, 0.6).normalize();
/** What each does to the camera's distance. */
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': 0.9, '=': 0.9, '-': 1 / 0.9 };

/** The camera, the lights and the canvas. */
export class Stage {
  readonly canvas: HTMLCanvasElement;
  readonly #renderer: WebGLRenderer;
  readonly #scene: Scene = new Scene();
  readonly #content: Group = new Group();
  readonly camera: PerspectiveCamera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly #controls: OrbitControls;
  readonly #sky: HemisphereLight = new HemisphereLight('#dfe9ff', '#8a8078');
  readonly #key: DirectionalLight = new DirectionalLight('#fff1dc', 2.4);
  readonly #rim: DirectionalLight = new DirectionalLight('#a9c6ff', 0.9);
  /** In CSS pixels. */
  #size: Vec2 = Vec2.ZERO;
  #look: Look | undefined;
  #travel: Travel = NO_TRAVEL;

  constructor(canvas: HTMLCanvasElement) {
    this.canvas = canvas;
    this.#renderer = new WebGLRenderer({ canvas, antialias: true });
    this.#renderer.toneMapping = NeutralToneMapping;
    this.#renderer.shadowMap.enabled = true;
    this.#controls = new OrbitControls(this.camera, canvas);
    this.#controls.enableDamping = true;
    this.#controls.listenToKeyEvents(canvas);
    this.#controls.keyRotateSpeed = 10;
    canvas.addEventListener('keydown', ({ key, ctrlKey, metaKey }) => {
      if (key in ZOOM_KEYS && !ctrlKey && !metaKey) this.#controls.dollyIn(ZOOM_KEYS[key]);
    });

    this.#key.castShadow = true;
    // A phone cannot show finer shadows, and has less power to draw them.
    const detail = Math.max(screen.width, screen.height) < SMALL_SCREEN ? 1 : 2;
    this.#key.shadow.mapSize.setScalar(1024 * detail);
    this.#key.shadow.radius = 1.5 * detail;
    this.#rim.position.set(1, 0.35, -0.3);
    this.#scene.add(this.#content, this.#sky, this.#key, this.#key.target, this.#rim);
  }

  resetCamera(): void {
    this.#look = undefined;
  }

  /** Places the camera, and sizes the fog and the shadows by its distance, so that scenes of any size look alike. */
  #arrange(look: Look): void {
    const last = this.#look;
    this.#look = look;
    this.#travel = NO_TRAVEL;
    const camera = this.camera;
    const { target } = this.#controls;
    const distance = Vec3.from(look.eye).distanceTo(look.target);
    // A slider that changes the scale leaves the camera turned as the user had it.
    if (last)
      for (const point of [camera.position, target])
        point.multiplyScalar(distance / Vec3.from(last.eye).distanceTo(last.target));
    else {
      camera.position.fromArray(look.eye);
      target.fromArray(look.target);
    }
    const isIndoors = look.star === undefined;
    Object.assign(camera, { near: distance / 50, far: distance * 50 }).updateProjectionMatrix();
    this.#controls.minDistance = distance / 10;
    this.#controls.maxDistance = distance * 2.5;
    this.#controls.maxPolarAngle = isIndoors ? Math.PI / 2 : Math.PI;

    this.#scene.background = new Color(backdrop(look));
    this.#scene.fog = isIndoors ? new Fog(backdrop(look), 1.1 * distance, (look.sky ? 10 : 4.5) * distance) : null;

    const key = this.#key;
    const isDark = look.glowSize !== undefined;
    key.visible = isIndoors && !isDark;
    this.#rim.visible = isIndoors;
    this.#sky.intensity = isDark ? 0.9 : look.sky ? 2.2 : 1.5;
    key.target.position.copy(target);
    key.position.copy(target).addScaledVector(TOWARDS_KEY_LIGHT, 2 * distance);
    key.shadow.normalBias = 0.003 * distance;
    key.shadow.bias = -0.0003;
    const reach = 0.65 * distance;
    const volume = { left: -reach, right: reach, bottom: -reach, top: reach, near: distance, far: 4 * distance };
    Object.assign(key.shadow.camera, volume).updateProjectionMatrix();
  }

  /** The level direction in which the camera looks. From straight above, that is the top of the picture. */
  get facing(): Vec3 {
    return Vec3.Y.cross(new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0)).normalize();
  }

  /** Takes the camera and the shadows along with what a game follows. The user can still turn and zoom. */
  #follow(travel: Travel): void {
    const { target } = this.#controls;
    const { position } = this.camera;
    const shift = travel.shift.subtract(this.#travel.shift);
    position
      .sub(target)
      .applyAxisAngle(this.camera.up, travel.yaw - this.#travel.yaw)
      .add(target);
    for (const point of [position, target, this.#key.position, this.#key.target.position]) point.add(shift);
    this.#travel = travel;
  }

  /** rad. What a CSS pixel in the middle of the canvas spans. */
  get pixelAngle(): number {
    return (2 * Math.tan((this.camera.getEffectiveFOV() * Math.PI) / 360)) / this.#size.y;
  }

  /** From the camera through a point of the window. */
  rayThrough({ clientX, clientY }: PointerEvent): Ray {
    const { left, top, width, height } = this.#renderer.domElement.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    return caster.ray;
  }

  /** In CSS pixels of the canvas, unless the point is behind the camera. */
  project(point: Vec3): Vec2 | undefined {
    const { x, y, z } = new Vector3().copy(point).project(this.camera);
    return Math.abs(z) <= 1 ? new Vec2((this.#size.x * (1 + x)) / 2, (this.#size.y * (1 - y)) / 2) : undefined;
  }

  /** The camera stays where the user has put it, until `resetCamera`. */
  render(object: Object3D, look: Look, travel: Travel = NO_TRAVEL): void {
    if (object.parent !== this.#content) this.#content.clear().add(object);
    if (look !== this.#look) this.#arrange(look);
    if (travel !== this.#travel) this.#follow(travel);
    const size = new Vec2(this.canvas.clientWidth, this.canvas.clientHeight);
    if (size.x === 0 || size.y === 0) return;
    if (!size.equals(this.#size)) this.#resize(size);
    this.#controls.update();
    this.#renderer.render(this.#scene, this.camera);
  }

  #resize(size: Vec2): void {
    this.#size = size;
    this.#renderer.setDrawingBufferSize(size.x, size.y, pixelDensity());
    this.camera.aspect = size.x / size.y;
    this.camera.zoom = Math.min(1, this.camera.aspect / ASPECT);
    this.camera.updateProjectionMatrix();
  }
}
