// What a snippet in the docs may use without declaring it, so that a page need not repeat its set-up.
import type { Body, Cloth, Grid, Liquid, MeshInput, Particle, Rope, Vec3, World } from 'hookean';
import type { Binding } from 'hookean/three';
import type * as Three from 'three';

export * as THREE from 'three';

export declare const world: World;
export declare const a: Particle;
export declare const b: Particle;
export declare const body: Body;
export declare const frame: Body;
export declare const door: Body;
export declare const rope: Rope;
export declare const cloth: Cloth;
export declare const flag: Cloth;
export declare const water: Liquid;
export declare const grid: Grid;
export declare const mesh: MeshInput;
export declare const pins: number[];
export declare const collar: number[];
export declare const vertex: number;
export declare const seconds: number;
export declare const direction: Vec3;
export declare const context: CanvasRenderingContext2D;

export declare const physics: Binding;
export declare const scene: Three.Scene;
export declare const camera: Three.PerspectiveCamera;
export declare const renderer: Three.WebGLRenderer;
export declare const geometry: Three.BufferGeometry;
export declare const material: Three.Material;
export declare const model: Three.Group;
export declare const floor: Three.Mesh;
export declare const crates: Three.InstancedMesh;
