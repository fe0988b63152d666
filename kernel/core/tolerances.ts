// The tolerances and limits that decide the kernel's accuracy and cost. Each is a ratio, an angle, a count or a time,
// so that any unit of length works.

// Substeps and iterations. Work is counted in what a particle costs.

export const MOST_SUBSTEPS: i32 = 1024;
/** Work times substeps that an island may spend in a step on accuracy alone: about half a millisecond. */
export const ACCURACY_WORK: f64 = 16384;
/** Work times iterations that it may spend on that in one solve. */
export const ITERATION_WORK: f64 = 8192;
/** The work of a body or of its contact with another, of a contact between faces, and of a joint or a stiff link. */
export const BODY_WORK: f32 = 2;
export const FACE_WORK: f32 = 3;

export const JOINT_WORK: f32 = 24;
/** What a step keeps of the substep rate that an island asked for before. A steady substep is what lets Verlet keep energy. */
export const RATE_MEMORY: f32 = 0.995;

/** Radians of a spring's oscillation a substep. Verlet's energy wobbles by a quarter of its square: 0.06%. */
export const SPRING_PHASE: f64 = 0.05;
/** Radians of an orbit or of a rod's swing a substep. A circular orbit's radius wobbles by half its square. */
export const ORBIT_PHASE: f64 = 0.02;
/** Radians a substep up to which a spring is a plain force. Verlet is stable up to 2. */
export const STABLE_PHASE: f64 = 0.8;
/** Radians a substep that an orbit may reach where only the fewest substeps can be afforded. */
export const CORE_PHASE: f64 = 0.3;
/** The share of relative velocity that a damper may take in one substep and still be split from the other forces. */
export const DAMPER_SHARE: f64 = 0.2;
/** The share by which a quadratic drag rate may change over an interval in which it is held constant. */
export const DRAG_CHANGE: f64 = 0.015;

// The energy limiter.

/** What an island may gain unchecked in a frame, as a share of its kinetic energy and of half of m·g·size. */
export const ENERGY_SLACK: f64 = 0.008;
/** What a deformable may gain in all, as a share of its kinetic energy plus m·g·size. */
export const VERTEX_ENERGY_SLACK: f64 = 0.02;

// Particles: rods, stiff springs and contacts.

/** A rod's stiffness as a multiple of its lighter end's mass / h². It leaves six of f64's digits for the mass. */
export const RIGID_RATIO: f64 = 1e10;
/** Iterations stop once they move no particle by more than this share of a stiff link's length. */
export const ROD_TOLERANCE: f64 = 1e-6;
/** A spring's error holds energy, so it may ask for less: this share of m·g·length, down to `FINEST_TOLERANCE`. */
export const ENERGY_TOLERANCE: f64 = 1e-4;
export const FINEST_TOLERANCE: f64 = 1e-9;
/** Without stiff links they stop at this share of the velocity that a substep of gravity adds. */
export const CONTACT_TOLERANCE: f64 = 0.01;
/** The radii that a particle of a crowd may travel in a substep that is longer than a tick. */
export const CALM_TRAVEL: f64 = 0.5;
/** The same for its acceleration times the square of that substep. With more, a heap would not come to rest. */
export const CALM_FALL: f64 = 0.07;
/** The same for an overlap. */
export const CALM_OVERLAP: f64 = 0.125;
/** The strain that a rod may take up as motion in one substep. An edit that leaves more is settled without motion. */
export const ROD_CORRECTION: f64 = 0.01;
/** Overlaps part at the speed that gravity gives in this many seconds, or under weaker gravity at a walking pace in m/s. */
export const DEPENETRATION_TIME: f64 = 0.15;
export const DEPENETRATION_SPEED: f64 = 1.47;
/** Pairs near enough to touch: of particles with anything, and of bodies with each other. */
export const MOST_CONTACTS: i32 = 4000000;
/** A particle's position or velocity past this has overflowed; its energy is still finite. */
export const LARGEST_STATE: f64 = 1e100;

// Gravitation with an opening angle.

/** Fewer masses than this are summed exactly, which is faster. */
export const FEWEST_IN_TREE: i32 = 200;
/**
 * The heavy cells are few and make most of the error, so they get a narrower angle (Dehnen 2002): its square is divided
 * by this times the fourth root of their share of the mass. The light ones, which multiply with n, stay cheap.
 */
export const HEAVY_CELL_CAUTION: f64 = 12;
/** A group sums in f32 if all its sources are between these multiples of its size from a star. */
export const NEAREST_IN_GROUP: f32 = 3e-4;
export const WIDEST_FROM_GROUP: f64 = 1e9;

// Emitted particles.

/** Radians of an orbit or a bob a substep, and the most substeps that four of them take in a step. */
export const EMITTED_PHASE: f32 = 0.1;
export const MOST_EMITTED_SUBSTEPS: f32 = 32;
/** Surfaces that one may meet in a step. After that it stays where it was. */
export const MOST_EMITTED_HITS: i32 = 6;
/** What f32 may get wrong of a distance to a body, as a share of the coordinates that went into it. */
export const EMITTED_SKIN: f32 = 4e-7;
/** One that is inside a body by less than this share of its thickness is put outside. A deeper one passes through. */
export const SHALLOW_START: f32 = 0.1;
/** Their frame moves to the emitter once that has gone this many times as far as they can. */
export const FRAME_RANGES: f64 = 4;

// Bodies: how finely time is cut.

/** Contacts are found once in a frame of at most this many seconds, and impacts taken in each of its ticks. */
export const FRAME_TIME: f64 = 1.0 / 60;
export const TICKS_IN_FRAME: f64 = 4;
export const MOST_FRAMES: f64 = 120;
/** An island in contact takes at least this many substeps in √(radius / gravity), up to 2^MOST_NEEDED_LEVEL a tick. */
export const RATE_BY_SIZE: f32 = 36;
/** A crowd takes more, since it gets only one iteration and its contacts bear deep piles. */
export const CROWD_RATE_BY_SIZE: f32 = 40;
export const MOST_NEEDED_LEVEL: i32 = 4;
/** For accuracy it may take up to 2^MOST_LEVELS, if its bodies and contacts times that are within `ACCURACY_WORK`. */
export const MOST_LEVELS: i32 = 8;
/** The share of a body's size by which a contact may then give under its load. */
export const CONTACT_SAG: f32 = 0.0005;
/** The same on the ground, and between like bodies that lean on each other, where it does not add up as it does in a stack. */
export const LEANING_SAG: f32 = 0.005;
/** Bodies are alike up to this ratio of their masses. */
export const HEAVY_RATIO: f32 = 8;
/** Contacts are level if the cosine between their normal and gravity is over this. */
export const LEVEL_CONTACT: f32 = 0.998;
/** Whatever it costs, those give by no more than this share on average, and keep a third of the way to buckling. */
export const STACK_SAG: f32 = 0.005;
export const BUCKLING: f32 = 0.6;
/** The most substeps in √(thickness / gravity) that one of them may ask for. */
export const STACK_RATE: f32 = 1000;
/**
 * A stack that is given half its substeps drops onto its softer contacts, and for a moment asks for this many times more.
 * So it keeps those that it has until it could stand that, or it would bounce between the two for ever.
 */
export const STACK_REBOUND: f32 = 1.35;
/** The multiple of a body's weight that a new contact is taken to bear. */
export const FIRST_LOAD: f64 = 64;
/** What a frame keeps of the substep rate that an island asked for before. */
export const RIGID_RATE_MEMORY: f32 = 0.97;
/** It keeps all of it for up to this many seconds of keeping still. */
export const SETTLING_TIME: f32 = 2;
/** Iterations over contacts go on down to this share of the velocity that a substep of gravity adds. */
export const ITERATION_TOLERANCE: f64 = 0.05;
/** In a heap, this many times that will do. */
export const HEAP_COARSENESS: f32 = 4;
/** Or to this share of the first one's change. */
export const ITERATION_GAIN: f32 = 0.05;
/** Or to this share of the speed of a tumbling body's surface, whose contacts are no better known than that. */
export const TUMBLE_TOLERANCE: f32 = 0.015;
export const MOST_ITERATIONS: i32 = 8;
/** Radians that a body with three different moments may turn in one piece of its free motion. */
export const TUMBLE_PHASE: f64 = 0.1;

// Bodies: contacts. Lengths are shares of the thickness of the thinner dynamic body.

/** How well gaps and times of impact are found. */
export const PRECISION: f32 = 1e-4;
/** An edge that stands out by less than this is slid over. */
export const SLOP: f32 = 0.005;
/** Surfaces this near get a contact, and keep it unchanged until they have moved by `RECYCLING` or, in a heap, by the margin. */
export const CONTACT_MARGIN: f32 = 0.03;
export const RECYCLING: f32 = 0.01;
/** The cosine of the angle within which the contacts of two pieces share a manifold. */
export const SAME_NORMAL: f32 = 0.999;
/** In each substep a contact undoes this share of its overlap, and gives up this share of its impulse. */
export const CONTACT_PUSH: f32 = 0.04;
export const CONTACT_YIELD: f32 = 0.06;
/** A stack of stiffer contacts would vibrate for ever. But one with the ground is solved last, and is only the end of a series. A kinematic ram would crush too hard with it. */
export const GROUND_YIELD: f32 = 0.015;
/** An overlap deeper than this is undone by moving the bodies, not by pushing them. */
export const DEEP_OVERLAP: f32 = 0.05;

/** An approach of this much in a tick is taken as an impact even if it does not bounce. */
export const HARD_HIT: f32 = 0.25;
/** How far a bouncy contact may give while it waits for the next tick's impacts. */
export const BOUNCE_GIVE: f32 = 0.1;
/** An approach that this many ticks of its acceleration would give is no bounce. */
export const RESTING_TICKS: f32 = 1.5;
/** Impacts in one tick, beyond one for each awake body. What is left after that lands without a bounce. */
export const MOST_IMPACTS: i32 = 2000;
/** The looks at pairs of pieces that each of those may take, on average. */
export const IMPACT_EFFORT: i32 = 10;
/**
 * A body gets new contacts within a frame if it has turned by `STRAY_TURN` radians, or would end off its path by more than
 * the margin. In a heap it may be this much further off.
 */
export const STRAY_DISTANCE: f32 = 0.07;
/** An island is a crowd if it has more work than this, and a heap from this many bodies on. */
export const CROWD: f32 = 256;
export const HEAP_BODIES: f32 = 6;
/** A body in contact gets them after turning by only this much, unless a heap or the edges of a mesh disturb it more than that lag does. */
export const CONTACT_TURN: f32 = 0.02;

export const STRAY_TURN: f32 = 0.25;
/** Along a locked axis a constraint counts on this share of the body's inverse mass, or its impulse would have no bound. */
export const LOCKED_SHARE: f32 = 0.01;
/** A one-way body stops what it would push along its direction, by at least this cosine: 75°. */
export const ONE_WAY_COSINE: f32 = 0.25;
/** The least distance from a mesh, as a share of its longest edge. */
export const MESH_SKIN: f32 = 1e-5;
/** A body sleeps after keeping within this share of its radius for this many times √(radius / gravity). */
export const REST_DISTANCE: f32 = 0.002;
export const REST_TIME: f32 = 2;
/** In an island where nothing touches, it must also have slowed to this share of its highest speed. */
export const DIED_DOWN: f32 = 1e-4;
/** But not while a step changes its velocity by less than this share. */
export const COASTING: f64 = 1e-4;
/**
 * Where an island has this many still bodies to each that moves, those slower than this share of √(radius · gravity) get
 * this much rolling and spinning friction.
 */
export const STILL_MAJORITY: i32 = 8;
export const RATTLE_SPEED: f64 = 0.1;
export const RATTLE_FRICTION: f32 = 0.05;
/** The damping rate of a limb that swings from a lying ragdoll, as a share of √(gravity / radius). */
export const LIMB_DAMPING: f64 = 0.5;
/** A body's velocity or spin past this has overflowed; its square is still finite in f32. */
export const LARGEST_BODY_SPEED: f64 = 1e17;

// Bodies: joints.

/** A net is large from this many more joints than bodies. Its matrix would fill in, so it gets none until it is overloaded. */
export const NET_LOOPS = 64;
/** The soft solver takes a hung chain of this many links, and a ragdoll of this many bones in contact. */
export const FEWEST_LINKS = 12;
export const FEWEST_BONES = 7;
export const MOST_BONES = 32;
/** None of them may have masses further apart than this. */
export const SOFT_MASS_RATIO: f64 = 64;
/** It takes enough substeps for no joint to open by more than this share of its arm. */
export const JOINT_SAG: f32 = 0.04;

/**
 * A row's penalty stiffness as a multiple of its articulation's mass. With more, rows that all but repeat each other fight with huge
 * forces. It is at most a multiple of its own mass that leaves three of f64's digits for that.
 */
export const JOINT_PENALTY: f64 = 1e4;
/** The same where there are loops. A linkage's forces at a singular pose grow with its root, and would set off the dampers. */
export const LOOP_PENALTY: f64 = 1e3;
export const STIFFEST_ROW: f64 = 1e13;
/** Rounds stop at errors of this share of the articulation's size, or of a radian. */
export const JOINT_TOLERANCE: f64 = 1e-8;
/** The same for an articulation in contact, whose energy is not its own to keep. */
export const TOUCHING_TOLERANCE: f64 = 1e-5;
/** A tree of many bodies stops between the two, at this share of its first error. It has no singular pose to pass. */
export const TREE_GAIN: f64 = 1e-3;
/**
 * The share of an error that a substep mends, up to its square in the same units. None is left for good: a linkage whose
 * bars are out by the least amount cannot pass a pose in which they lie in line.
 */
export const JOINT_MENDING: f64 = 0.2;

/** How far a held body may be flown to an impact: in radians of its swing or of its spring's oscillation, or in seconds along a rod. */
export const JOINTED_FLIGHT: f64 = 0.03;
export const LINKED_FLIGHT: f64 = 0.03;
export const RODDED_FLIGHT: f64 = 2e-4;

// Rope and cloth.

/** An edge's stiffness as a multiple of its lighter end's mass / h². It leaves two of f32's digits for the mass. */
export const STIFFEST_EDGE: f32 = 30000;
/** The share of their last impulses that cells and threads start from. Past two thirds they would ring for ever. */
export const WARM_START: f32 = 0.5;
/** Past this strain an edge is known to be under load, whatever the last substep found. */
export const EVIDENT_STRAIN: f32 = 0.25;
/** The inverse inertia of a pinned vertex, where a mean vertex has 1. */
export const PINNED: f32 = 1e-12;
/** The inertia that steadies a cloth's bending, in vertex masses. Contacts do not feel it, so more would feed on them. */
export const HEAVIEST_BRACE: f32 = 400;
/** The same as a multiple of the edge's stiffness. A sheet that needs more is several cells thick: a solid. */
export const THICKEST: f32 = 8;
/** Cells that a wave of shear or bending may cross in one substep. */
export const COURANT: f64 = 1.3;
/** A cloth's substep is at most this share of √(size / gravity), the time scale of its swing. */
export const CLOTH_PHASE: f64 = 0.0066;
/** The same for a rope that carries a particle. What the swing loses is in proportion to it. */
export const LOADED_ROPE_PHASE: f64 = 0.0008;
/** The strain that a load may cause in an inextensible rope before substeps are added. */
export const ROPE_STRAIN: f64 = 0.001;
/** The rate in 1/s at which an inextensible rope takes back stretch that no load accounts for, and a cloth that past its limit. */
export const MENDING_RATE: f64 = 30;
/** After a jump, a deformable settles until no vertex moves by this share of a cell in a substep, or for this many steps. */
export const SETTLED: f32 = 0.005;
export const MOST_SETTLING_STEPS = 12;
/** Substeps a second that a rope or cloth gets at least, and at most. */
export const SLOWEST_RATE: f64 = 240;
export const FASTEST_RATE: f64 = 1920;
/** The most for one that carries particles. */
export const FASTEST_LOADED_RATE: f64 = 7680;
/** Cells that the pull of those particles may move an unheld vertex of a cloth in one substep. */
export const CLOTH_LOAD_ERROR: f64 = 4;
/** The same for what other things press on a cloth and on a rope with, and what a step keeps of that load. */
export const CLOTH_PRESS_ERROR: f64 = 2;
export const ROPE_PRESS_ERROR: f64 = 0.05;
export const LOAD_MEMORY: f64 = 0.98;
/** What it keeps of a load that was foreseen, once that has found other support. */
export const RELIEVED_LOAD_MEMORY: f64 = 0.9;
/** The substep rate allows for this many times the load so far, up to what would stop its mass in this share of the cloth's size. */
export const LOAD_LEAD: f64 = 30;
export const STOPPING_DISTANCE: f64 = 0.2;
/** A load has to be this many times more than was allowed for to raise it further. */
export const LOAD_SURPRISE: f64 = 3;
/** The share of its push that a rope or cloth keeps at least as it springs back faster than this share of √(size · gravity). */
export const LEAST_RESILIENCE: f64 = 0.25;
export const FULL_HYSTERESIS: f64 = 0.1;
/** In cells: the most that a cloth, and what a solid, adds to its gap from another; and how much further off that is watched. */
export const CLOTH_SKIN: f32 = 0.15;
export const SOLID_SKIN: f32 = 0.01;
export const FEATURE_MARGIN: f32 = 0.1;
/** Feature pairs times substeps a second that a load may ask for, and the contacts past which a solve is cut short. They bound the cost of a cloth crushed to a ball. */
export const FEATURE_WORK: f64 = 5e7;
export const MOST_SURFACE_CONTACTS = 10000;
/** The furthest that a vertex is followed ahead for that. */
export const LONGEST_SWEEP: f32 = 1.5;
/** How far from flat a cloth starts, as a share of its size. A perfect plane would neither buckle nor flutter. */
export const IMPERFECTION: f32 = 1e-6;
/** The share of gravity at which friction between its yarns slows the fastest part of a cloth that lies on something. */
export const YARN_FRICTION: f64 = 0.02;
/** A supported rope or cloth sleeps after this many times √(size / gravity) at under this share of √(size · gravity). */
export const SLEEP_SPEED: f64 = 0.0003;
/** On a body it may be this many times faster, while it keeps within this share of its size of one place. */
export const JITTER_SPEED: f64 = 50;
export const JITTER_DISTANCE: f64 = 0.0005;
/** The same for one that lies on itself or another, where friction is not solved to the end and lets it creep. */
export const HEAP_DISTANCE: f64 = 0.002;
/** A vertex's velocity, or its frame's position, past this has overflowed; its square is still finite in f32. */
export const LARGEST_LOCAL_STATE: f32 = 1e18;
/** The same for its position in that frame, whose fourth power has to be. */
export const LARGEST_LOCAL_POSITION: f32 = 1e9;

// When a solve has gone far enough.

/** An impact's iterations stop once they change no speed by more than this share of the approach. */
export const IMPACT_TOLERANCE: f64 = 1e-8;
/** The same for a landing in a heap, which the contact solver will finish. */
export const HEAP_TOLERANCE: f64 = 1e-2;
/** Those over a deformable's contacts stop at this share of the first one's change. */
export const SURFACE_TOLERANCE: f32 = 0.003;
/** The same where other things move, and substeps are shorter. */
export const SHARED_SURFACE_TOLERANCE: f32 = 0.03;
/** The particles' iterations stop at this share of the first one's change, where gravity is too weak to set a scale. */
export const WEIGHTLESS_TOLERANCE: f64 = 1e-6;
/** A joint is at its limit within this share of its articulation's size, or of a radian. */
export const LIMIT_REACHED: f64 = 1e-4;
