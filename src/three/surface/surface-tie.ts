import type { Mesh, Object3D } from 'three';
import { Cloth } from '../../deformables/cloth.ts';
import type { Sheet } from '../../deformables/cut.ts';
import type { SoftBody } from '../../solids/soft-body.ts';
import { type Piece, refreshMatrices } from '../pieces.ts';
import type { Tie } from '../tie.ts';
import { Trace } from '../trace.ts';
import { Anchors } from './anchors.ts';
import { splitterFor } from './cuts.ts';
import { holdLevels } from './levels.ts';
import { Loan } from './loan.ts';
import { Shading } from './shading.ts';
import { Backs } from './sides.ts';
import { Tears } from './tears.ts';
import { weldsOf } from './welds.ts';

/** How meshes show a cloth or a soft body. Their vertices are numbered on from one to the next. */
export interface Surface {
  readonly pieces: readonly Piece[];
  /** Their triangles, wound outwards in the world. */
  readonly indices: Uint32Array;
  /** The engine's vertex for each of theirs, if it is not the one of the same number. */
  readonly sources?: Uint32Array;
  readonly pins: readonly number[];
  readonly crease: number;
  readonly doubleSided: boolean;
}

/** Meshes that take the shape of a cloth or a soft body. */
export class SurfaceTie implements Tie {
  readonly object: Object3D;
  readonly things: readonly [Cloth | SoftBody];
  readonly meshes: readonly Mesh[];
  #indices: Uint32Array;
  #sources: Uint32Array;
  #shown: Float32Array;
  #trace: Trace<Float32Array>;
  #shading: Shading;
  readonly #anchors: Anchors;
  readonly #surface: Surface;
  /** The mesh of a cloth, as the drawn ones have been cut. */
  #sheet: Sheet | undefined;
  #tears: Tears | undefined;
  readonly #loans: Loan[];
  readonly #backs: Backs[];
  readonly #freeLevels: () => void;

  constructor(object: Object3D, thing: Cloth | SoftBody, surface: Surface) {
    const { pieces, indices, sources = Uint32Array.from({ length: thing.vertexCount }, (_, i) => i) } = surface;
    const meshes = pieces.map(({ mesh }) => mesh);
    this.object = object;
    this.things = [thing];
    this.meshes = meshes;
    this.#indices = indices;
    this.#sources = sources;
    this.#shown = new Float32Array(3 * sources.length);
    this.#trace = new Trace(thing.positions);
    this.#blend(1);
    const welds = weldsOf(this.#shown);
    this.#shading = new Shading(this.#shown, indices, welds, surface.crease);
    this.#anchors = new Anchors(thing, meshes, surface.pins, welds);
    this.#tears = thing instanceof Cloth ? new Tears(thing, indices, sources) : undefined;
    this.#sheet = thing instanceof Cloth ? thing.uncut : undefined;
    this.#surface = surface;
    this.#loans = pieces.map((piece) => new Loan(piece));
    this.#backs = surface.doubleSided ? meshes.map((mesh) => new Backs(mesh)) : [];
    this.#freeLevels = holdLevels(object, meshes);
  }

  beforeStep(stepsLeft: number, alpha: number): void {
    const thing = this.things[0];
    if (thing.removed) return;
    this.#followCuts();
    if (stepsLeft === 1) this.#trace.remember(thing.positions);
    refreshMatrices(this.object);
    this.#anchors.carry(stepsLeft, alpha);
  }

  #followCuts(): void {
    const cloth = this.things[0];
    if (cloth instanceof Cloth && cloth.sheet !== this.#sheet) this.#cut(cloth);
  }

  #cut(cloth: Cloth): void {
    const { sheet } = cloth;
    const split = splitterFor(cloth);
    const sources: number[] = [];
    const indices: number[] = [];
    let first = 0;
    for (const [i, loan] of this.#loans.entries()) {
      const [own, corners] = loan.cut(split, first, cloth.uncut.vertexOf.length);
      const turns = this.#surface.pieces[i].matrix.determinant() < 0 ? [0, 1, -1] : [0, 0, 0];
      for (const at of corners.keys()) indices.push(sources.length + corners[at + turns[at % 3]]);
      for (const source of own) sources.push(source);
      first += loan.uncutCount;
    }
    this.#sheet = sheet;
    this.#sources = Uint32Array.from(sources);
    this.#indices = Uint32Array.from(indices);
    // Creases are judged at rest.
    this.#shown = Float32Array.from(
      { length: 3 * sources.length },
      (_, at) => sheet.source[3 * sources[Math.floor(at / 3)] + (at % 3)],
    );
    const welds = this.#sources.map((source) => sheet.vertexOf[source]);
    this.#shading = new Shading(this.#shown, this.#indices, welds, this.#surface.crease);
    this.#tears = new Tears(cloth, this.#indices, this.#sources);
    this.#trace = new Trace(cloth.positions);
  }

  #blend(alpha: number): void {
    const { before, after } = this.#trace;
    const sources = this.#sources;
    const shown = this.#shown;
    for (let vertex = 0; vertex < sources.length; vertex++) {
      for (let axis = 0, at = 3 * sources[vertex]; axis < 3; axis++, at++) {
        shown[3 * vertex + axis] = before[at] + alpha * (after[at] - before[at]);
      }
    }
  }

  show(alpha: number): void {
    this.#followCuts();
    const hasTorn = this.#tears?.update();
    const hasChanged = this.#trace.update(this.things[0].positions) || hasTorn;
    if (hasChanged) {
      this.#blend(alpha);
      this.#shading.update(this.#shown, this.#indices);
    }
    refreshMatrices(this.object);
    for (let i = 0, vertex = 0, corner = 0; i < this.#loans.length; i++) {
      const loan = this.#loans[i];
      if (hasTorn) loan.hideTorn(this.#indices, corner);
      if (loan.buffers.trackObject() || hasChanged) {
        loan.buffers.writePositions(this.#shown, vertex, loan.vertexCount);
        loan.buffers.writeNormals(this.#shading.normals, vertex);
      }
      vertex += loan.vertexCount;
      corner += loan.cornerCount;
    }
    for (let i = 0; i < this.#backs.length; i++) this.#backs[i].update();
  }

  release(): void {
    for (const loan of this.#loans) loan.giveBack();
    for (const backs of this.#backs) backs.release();
    this.#freeLevels();
  }
}
