// How stiff a soft joint is. In a substep each row corrects a share of its error, its bias, and gives up a share of its impulse, its yield.
// Their ratio sets its stiffness.

/** Of a net or a chain. With more of both, it would ring like a spring. */
export const BIAS: f32 = 0.05;
export const YIELD: f32 = 0.017;
/** A ragdoll's limbs are too short to ring, and are jerked harder. */
export const RAGDOLL_BIAS: f32 = 0.4;
export const RAGDOLL_YIELD: f32 = 0.1;
/** About the error in m that a row of either keeps under a load of 1 m/s², in a substep of 1 s. */
export const JOINT_COMPLIANCE: f32 = 0.3;
