import { MESH_EXTENSIONS } from '../../examples/mesh-file/extensions.ts';
import { element } from './element.ts';

/** Calls `use` with each file that is dropped anywhere on the page or picked with the button. */
export function onFileChosen(use: (file: File) => void): void {
  // A model is often dragged along with its materials and textures.
  const choose = (list: FileList | null | undefined): void => {
    const files = [...(list ?? [])];
    const model = files.find(({ name }) => MESH_EXTENSIONS.some((ending) => name.toLowerCase().endsWith(ending)));
    if (files.length > 0) use(model ?? files[0]);
  };

  const input = element<HTMLInputElement>('file');
  input.accept = MESH_EXTENSIONS.join();
  element('open').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    choose(input.files);
    // On the button, Space would open the dialog again.
    element('title').focus({ preventScroll: true });
    // Otherwise picking the same file again, once it is mended, would not count as a change.
    input.value = '';
  });

  const { classList } = document.body;
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dragging');
  });
  window.addEventListener('dragleave', () => classList.remove('dragging'));
  window.addEventListener('drop', (event) => {
    event.preventDefault();
    classList.remove('dragging');
    choose(event.dataTransfer?.files);
  });
}
