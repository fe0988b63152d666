// Dynamic bodies that joints connect are an assembly, and are solved together, exactly.
import { Rotation } from '../../math/rotation';
import { Six } from '../../math/six';
import { List, Pool } from '../../memory/collections';
import { create, release } from '../../memory/heap';
import { Pass } from '../../particles/coupling';
import { Body } from '../body';
import { noteRevised } from '../edits';
import { rigid } from '../system';
import { Joint } from './joint';
import { Block } from './matrix';
import { layOutMatrix } from './ordering';

@unmanaged
export class Node {
  @embed change: Six;
  @embed inversePivots: Six;
  /** The body's rotation after the drift. */
  @embed ahead: Rotation;
  body: Body;
  /** Its blocks: that on the diagonal, then one for each later neighbour, in their order. */
  first: i32;
  end: i32;
}

@unmanaged
export class Assembly {
  /** In the order of elimination. */
  nodes: Pool<Node>;
  blocks: Pool<Block>;
  joints: List<Joint>;
  /** Of all its bodies, and the length of its longest lever. */
  mass: f64;
  size: f64;
  /** The pass under way. */
  pass: Pass;
  h: f64;
  /** Whether the rows are those of the bodies' present poses, and the factors those of the rows. */
  isMeasured: bool;
  /** The share of its error that each row mends in a substep. With shares of their own, rows that repeat each other would fight. */
  mending: f64;
  isFactored: bool;
  /** Whether any of its bodies bore on a contact in the last frame. */
  touches: bool;
  /** While it is being put together after an edit: whether the bodies that the user has placed are to stay there. */
  keepsPlaced: bool;
  /** Marks it for whichever pass is running. */
  stamp: u32;

  save(): void {
    this.isMeasured = false;
    for (let i = 0; i < this.joints.count; i++) this.joints[i].savedCoordinate = this.joints[i].coordinate;
  }
}

/** Frees a body's assembly, before one of its joints comes or goes. Its bodies are gathered anew in the next step. */
export function dissolve(body: Body): void {
  const assembly = body.assembly;
  if (!assembly) return;
  for (let i = 0; i < assembly.nodes.count; i++) {
    assembly.nodes[i].body.assembly = null;
    noteRevised(assembly.nodes[i].body);
  }
  assembly.nodes.dispose();
  assembly.blocks.dispose();
  assembly.joints.dispose();
  release(assembly);
}

/** Makes the assembly of a dynamic body that has joints. */
export function assemble(seed: Body): void {
  const assembly = create<Assembly>();
  assembly.nodes = create<Pool<Node>>();
  assembly.blocks = create<Pool<Block>>();
  assembly.joints = create<List<Joint>>();
  const members = rigid.bodies;
  members.count = 0;
  admit(seed, assembly);
  for (let i = 0; i < members.count; i++) {
    const body = members[i];
    for (let j = 0; j < body.joints.count; j++) {
      const joint = body.joints[j];
      const other = joint.other(body);
      if (other.isDynamic && other.assembly === null) admit(other, assembly);
      if (!other.isDynamic || other.node > i) assembly.joints.push(joint);
    }
  }
  layOutMatrix(assembly, members);
}

function admit(body: Body, assembly: Assembly): void {
  body.assembly = assembly;
  body.node = rigid.bodies.count;
  rigid.bodies.push(body);
}
