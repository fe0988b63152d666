import { List, Pool } from '../../core/collections';
import { create, release } from '../../core/heap';
import { space } from '../../core/plane';
import { FEWEST_BONES, FEWEST_LINKS, MOST_BONES, SOFT_MASS_RATIO } from '../../core/tolerances';
import { Articulation, ArticulationNode, Backstop } from '../../state/articulation';
import { Body } from '../../state/body';
import { Block, Joint, JointKind } from '../../state/joint';
import { noteRevised, rigid } from '../../state/rigid-system';
import { layOutMatrix } from './ordering';

/** About five bodies a side. */
const SMALL_NET_LOOPS = 16;

/** Frees a body's articulation before a joint is added or removed. The next step rebuilds it. */
export function dissolve(body: Body): void {
  const articulation = body.articulation;
  if (!articulation) return;
  for (let i = 0; i < articulation.nodes.count; i++) {
    articulation.nodes[i].body.articulation = null;
    noteRevised(articulation.nodes[i].body);
  }
  for (let i = 0; i < articulation.joints.count; i++) articulation.joints[i].tunedMass = 0;
  articulation.nodes.dispose();
  articulation.blocks.dispose();
  articulation.joints.dispose();
  articulation.backstops.dispose();
  release(articulation);
}

/** Builds the articulation of a dynamic body that has joints, by breadth-first search. */
export function assemble(seed: Body): void {
  const articulation = create<Articulation>();
  articulation.nodes = create<Pool<ArticulationNode>>();
  articulation.blocks = create<Pool<Block>>();
  articulation.joints = create<List<Joint>>();
  articulation.backstops = create<Pool<Backstop>>();
  const members = rigid.bodies;
  members.count = 0;
  addMember(seed, articulation);
  for (let i = 0; i < members.count; i++) {
    const body = members[i];
    for (let j = 0; j < body.joints.count; j++) {
      const joint = body.joints[j];
      const other = joint.other(body);
      if (other.isDynamic && other.articulation === null) addMember(other, articulation);
      if (!other.isDynamic || other.node > i) articulation.joints.push(joint);
    }
  }
  for (let i = 0; i < members.count; i++) articulation.nodes.add().body = members[i];
  articulation.isNew = true;
  classify(articulation);
  prepareArticulation(articulation);
}

/**
 * For nets, long, open chains and ragdolls in contact, many soft substeps cost less than a few exact ones. But only the direct
 * solver can pass a heavy load through light links, hold a long frame stiff, or keep a free net's angular momentum.
 */
function classify(articulation: Articulation): void {
  const nodes = articulation.nodes;
  const joints = articulation.joints;
  const loops = articulation.loops;
  let lightest = Infinity;
  let heaviest: f64 = 0;

  let isLoose = true;
  for (let i = 0; i < nodes.count; i++) {
    if (nodes[i].body.locks !== 0) isLoose = false;
    lightest = min(lightest, nodes[i].body.mass);
    heaviest = max(heaviest, nodes[i].body.mass);
  }
  let grounded = 0;
  let mayBreak = false;
  let pivots = 0;
  for (let i = 0; i < joints.count; i++) {
    const joint = joints[i];
    if (!joint.a.isDynamic || !joint.b.isDynamic) grounded++;
    if (joint.kind > JointKind.Hinge || joint.hasMotor || joint.axes[0].isLocked) isLoose = false;
    if (joint.kind === JointKind.Ball || space.isPlanar) pivots++;
    if (joint.kind === JointKind.Gear) articulation.hasGears = true;
    if (joint.mayBreak) mayBreak = true;
  }
  const isRagdoll = loops < 0 && nodes.count >= FEWEST_BONES && nodes.count <= MOST_BONES && 2 * pivots >= joints.count;
  const isNet = pivots === joints.count && articulation.isLargeNet;
  // In the plane, a small net may be a truss or a linkage.
  const isSmallNet = pivots === joints.count && !space.isPlanar && loops >= SMALL_NET_LOOPS;
  // A bridge would sag by far more than its joints give.
  const isChain = loops <= 0 && nodes.count >= FEWEST_LINKS;
  articulation.hasLoops = loops > 0 || loops - grounded >= 0;
  const maySoften = isLoose && heaviest <= SOFT_MASS_RATIO * lightest;
  articulation.isHung = maySoften && grounded > 0 && (isNet || ((isSmallNet || isChain) && !mayBreak));

  articulation.isLimp = maySoften && isRagdoll;
  articulation.isSoft = hangsSoftly(articulation) || (articulation.isSoft && articulation.isLimp);
}

export function hangsSoftly(articulation: Articulation): bool {
  return articulation.isHung && articulation.overloadedFrames === 0;
}

/** Takes in an edit of one of its bodies or joints. */
export function reviseArticulation(articulation: Articulation): void {
  if (!articulation.isDisturbed) classify(articulation);
  articulation.isDisturbed = true;
  articulation.isTuned = articulation.hasConflict = false;
}

/** Before a step. Gives it a matrix if the direct solver may get it, which puts its nodes in another order. */
export function prepareArticulation(articulation: Articulation): void {
  const nodes = articulation.nodes;
  const members = scratch<List<Body>>();
  articulation.save();
  if (articulation.blocks.count > 0 || (hangsSoftly(articulation) && articulation.isLargeNet)) return;
  members.count = 0;
  for (let i = 0; i < nodes.count; i++) members.push(nodes[i].body);
  nodes.count = 0;
  layOutMatrix(articulation, members);
}

/** The articulation of a body, if the direct solver has it. */
export function directArticulationOf(body: Body): Articulation | null {
  const articulation = body.articulation;
  return articulation !== null && !articulation.isSoft ? articulation : null;
}

function addMember(body: Body, articulation: Articulation): void {
  body.articulation = articulation;
  body.node = rigid.bodies.count;
  rigid.bodies.push(body);
}
