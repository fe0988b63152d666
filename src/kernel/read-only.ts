import { refusal } from '../input/error.ts';

/**
 * Has an assignment to any getter of these classes and their base classes throw. JavaScript does that by itself only in
 * strict mode, and ignores the assignment in a classic script or a CommonJS file.
 */
export function refuseAssignments(...classes: { prototype: object }[]): void {
  const owners = new Set<object>();
  for (const Class of classes)
    for (let owner = Class.prototype; owner !== Object.prototype; owner = Object.getPrototypeOf(owner))
      owners.add(owner);
  for (const owner of owners) {
    for (const member of Object.getOwnPropertyNames(owner)) {
      const { get, set } = Object.getOwnPropertyDescriptor(owner, member) as PropertyDescriptor;
      if (!get || set) continue;
      Object.defineProperty(owner, member, {
        set(this: { memberName(member: string): string }): never {
          throw refusal(`${this.memberName(member)} is read-only`);
        },
      });
    }
  }
}
