import { MeshBasicMaterial, type Object3D } from 'three';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

/** In bytes: "glTF", the version and the file's length. */
const HEADER = 12;

export async function readGlb(bytes: ArrayBuffer): Promise<Object3D> {
  if (bytes.byteLength < HEADER || new TextDecoder().decode(bytes.slice(0, 4)) !== 'glTF') {
    throw new Error('it does not start with "glTF", as a GLB file must');
  }
  const promised = new DataView(bytes).getUint32(HEADER - 4, true);
  if (bytes.byteLength < promised) {
    throw new Error(`it is cut short: its header promises ${promised} bytes, but it has ${bytes.byteLength}`);
  }
  const { scene } = await new GLTFLoader().register(geometryOnly).parseAsync(bytes, '');
  if (!scene) throw new Error('it has no scene');
  return scene;
}

/** Keeps the loader from fetching anything that the file names. Without materials it never asks for a texture. */
function geometryOnly(parser: GLTFParser): GLTFLoaderPlugin {
  const { buffers = [], extensionsUsed = [] }: { buffers?: { uri?: string }[]; extensionsUsed?: string[] } =
    parser.json;
  const outside = buffers.find(({ uri }) => uri !== undefined && !uri.startsWith('data:'));
  if (outside) throw new Error(`it keeps data in another file, "${outside.uri}"; export it as one GLB`);
  const compression = extensionsUsed.find((name) => /draco|meshopt/.test(name));
  if (compression) throw new Error(`it is compressed with ${compression}; export it without compression`);
  return { name: 'geometry-only', loadMaterial: async () => new MeshBasicMaterial() };
}
