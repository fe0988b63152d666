import { relative } from 'node:path';
import { type DeclarationReflection, type ProjectReflection, ReflectionKind } from 'typedoc';

/** The names of the interfaces that a caller fills in. */
const INPUTS: RegExp =
  /(Options|Settings|Rule|Input)(2D)?$|^(Grid|Fabric|Solid|SoftBox|Motor|Segment|Ray|Plane|Sphere|Capsule|MovingSphere|MovingMass)$/;

/** The place and name of each option that has no comment. */
export function bareOptions(project: ProjectReflection): Set<string> {
  const properties = project.getReflectionsByKind(ReflectionKind.Property) as DeclarationReflection[];
  const bare = properties.filter(({ name, parent, comment }) => {
    const isOption = parent?.kindOf(ReflectionKind.Interface) && INPUTS.test(parent.name);
    // `userData` means the same everywhere, and has no unit.
    return isOption && name !== 'userData' && !comment?.hasVisibleComponent();
  });
  return new Set(bare.map(({ name, sources: [at] = [] }) => `${relative('.', at.fullFileName)}:${at.line}: ${name}`));
}
