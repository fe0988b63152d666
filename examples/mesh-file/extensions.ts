/** Apart from the readers, so that a page can offer them and leave the reading to a worker. */
export const MESH_EXTENSIONS = ['.obj', '.stl', '.ply', '.glb', '.gltf'] as const;
