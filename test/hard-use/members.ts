// What a handle offers, found from the handle itself, so that a new member or option is tested without being listed.
import type { Any } from './kinds.ts';

const INTERNAL: string[] =
  `constructor context address dependents read edit write memberName refreshes remember exchange setPresent
  release revise ignoreIn lose ends isIdle ownCenter ownArmTo pointAt hasAxis anatomy output ownVertex
  callersVertex prepareToTear renumber cutAt sheet uncut tears law targets refresh sample made tilt expose noun standsFor showVector kernelPosition preparedShape setRotation readRotation armOf
  ownPointAt isCentered settled rules become readShape form toKernelAxes fromKernelAxes list owe controller locate showField owner`.split(
    /\s+/,
  );

/** Its getters, setters and methods. */
export function membersOf(handle: Any): [string, PropertyDescriptor][] {
  const members = new Map<string, PropertyDescriptor>();
  for (let at = handle; at !== Object.prototype; at = Object.getPrototypeOf(at)) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(at))) {
      const isOffered = !INTERNAL.includes(name) && (member.get || typeof member.value === 'function');
      if (isOffered && !members.has(name)) members.set(name, member);
    }
  }
  return [...members];
}

/** Whether assigning to a getter is refused whatever the value. */
export function isReadOnly(handle: Any, name: string): boolean {
  try {
    handle[name] = Symbol();
  } catch (error) {
    return error.message.endsWith('is read-only');
  }
  return false;
}

/** Those that can be written. */
export function propertiesOf(handle: Any): string[] {
  return membersOf(handle)
    .filter(([name, { get }]) => get && !isReadOnly(handle, name))
    .map(([name]) => name);
}

/** The options of a call, as it lists them when it is given one that it does not know. */
export function optionsOf(call: (options: object) => unknown): string[] {
  try {
    call({ misspelt: 1 });
  } catch (error) {
    const [, listed] = error.message.split('misspelt is not an option; the options are ');
    if (listed) return listed.split(', ').filter((option) => option !== 'userData');
    throw error;
  }
  throw new Error('It took a misspelt option');
}
