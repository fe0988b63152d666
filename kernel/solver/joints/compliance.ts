// How stiff a soft joint is.

/**
 * The share of its error that a row corrects in a substep, and the share of its impulse that it gives up. Their ratio sets its stiffness.
 * With more of both, a long chain would ring like a spring.
 */
export const BIAS: f32 = 0.05;
export const YIELD: f32 = 0.017;
/** The error in m that a row keeps under a load of 1 m/s², in a substep of 1 s. */
export const JOINT_COMPLIANCE: f32 = YIELD / ((<f32>1 - YIELD) * BIAS);
/** A ragdoll's limbs are too short to ring, and are jerked harder. */
export const RAGDOLL_BIAS: f32 = 0.12;
