// Every tuning constant of a tick, with its unit and its reason.
//
// A "gravity step" is the distance that gravity moves a particle from rest in one tick: 2.7 mm at 60 Hz on Earth. It is
// the scale of the errors of a tick, so it is also the scale of all that counts as slow.

// ---- Moving through terrain

// Sweeps in a tick. Three faces of a corner and a bounce need four, one finds the way clear, and the last is kept for
// going along with a moving surface.
const int MAX_SWEEPS = 6;
// Steps of one sweep. A longer sweep ends there for the tick, which bounds the time of a tick.
const int MAX_SWEEP_STEPS = 384;
// Cells. A centre keeps this far from solid, which is well above rounding at the far end of the largest terrain.
const float SKIN = 0.02;
// Cells. A cube's faces are tested cell by cell, so a cube with a larger half size sinks in.
const float MAX_EXTENT = 32.0;
// Cells. A smaller overlap is rounding, and undoing it would keep a cube awake.
const float OVERLAP_TOLERANCE = 0.004;
// The share of an overlap with cells that a tick undoes, and the most, in half sizes. More would look like a jump.
const float OVERLAP_RECOVERY = 0.5;
const float MAX_OVERLAP_RECOVERY = 0.25;
// Cells. A buried particle is moved this far at the most; farther, it would appear from nowhere.
const int MAX_LIFT = 4;
// Cells. A lifted centre goes this far into its empty cell.
const float LIFT_INSET = 0.25;
// Under a moving terrain, a lift downwards counts as this many times as long, since it may go through a thin floor.
const float DOWNWARD_LIFT_COST = 3.0;
// Shares of a move, and of its surface's move. Rounding leaves this much motion into a face that a cube slides on.
const float MOVE_ROUNDING = 1.0e-5;
const float DRIFT_ROUNDING = 2.0e-4;
// Half sizes. Flight is left to the sweep within this distance of anything, so that its cheaper test is never wrong.
const float FLIGHT_MARGIN = 1.1;
// The index of nearby instances is not worth filling while it has more cells than this for each awake particle.
const uint INDEX_CELLS_A_PARTICLE = 8u;
// Instances. A longer list is no faster than the tree.
const uint MAX_INDEX_LIST = 255u;
// Cells. Each cell of the index reaches this much farther, which covers rounding.
const float INDEX_ROUNDING = 0.01;
// The radius of the ball that a shortlist serves, in free moves and in sizes. It covers most bounces and pushes.
const float SHORTLIST_MOVES = 0.7;
const float SHORTLIST_SLACK = 0.25;
// A cube between two faces that moves less than this share of what its velocity says is wedged, and loses its speed.
const float WEDGED_PROGRESS = 0.02;
// The squared sine of the least angle between two faces that makes a crease. With less they are opposed, and crush.
const float MIN_CREASE = 0.01;

// ---- Colliders

// Newton steps towards a collider. Only a graze needs more than three.
const int MAX_COLLIDER_STEPS = 12;
// Half sizes. The steps end at this gap; twice as much overlap is rounding.
const float COLLIDER_TOLERANCE = 1.0e-3;

// ---- Depth views

// A sweep samples the picture this many pixels apart, up to a number that bounds the time of a tick.
const float PIXELS_A_SAMPLE = 2.0;
const float MAX_DEPTH_SAMPLES = 96.0;
// Sines. A move must approach a surface this steeply, since the pixels of one face differ a little in their normals.
// After the first contact of a tick, the move lies in such a face already.
const float FIRST_DEPTH_SLACK = 0.001;
const float LATER_DEPTH_SLACK = 0.03;
// Two pixels lie on either side of an edge if the cosine between their normals is below this.
const float EDGE_COSINE = 0.5;
// Half sizes. A sleeper looks this far out for its surface, and allows this much for a surface seen at a slant.
const float SUPPORT_SEARCH = 1.25;
const float SUPPORT_SLANT = 4.0;

// ---- Spin, which only affects drawing

// The share of its spin that a cube in a heap keeps in a tick.
const float HEAP_SPIN_KEPT = 0.7;
// The share of the turn towards lying flat that a supported cube makes in a tick, and the cosine at which it snaps.
const float FLATTENING = 0.3;
const float FLAT_COSINE = 0.999;
// Radians per second. A small cube that rolled without slipping would spin too fast to be seen.
const float MAX_ROLLING_SPIN = 20.0;
// The most of its rolling spin that a cube takes up in one bounce.
const float MAX_ROLLING_SHARE = 0.5;
// A blast gives a sleeper this share of the spin with which it would roll, up to that many radians per second.
const float BLAST_SPIN_SHARE = 0.2;
const float MAX_BLAST_SPIN = 15.0;
// Half sizes. Drawing goes back along the velocity, unless the move differed from that by more.
const float DRAWN_MOVE_TOLERANCE = 0.1;

// ---- Rest

// A cube alone is at rest below this speed, in gravity steps a tick, and this move, in half sizes. Friction stops it
// exactly, so these only cover rounding.
const float RESTING_SPEED = 0.01;
const float RESTING_MOVE = 0.004;
// Without contacts, no neighbour can set a stopped cube moving again, so it need not be watched for long.
const uint LONE_TICKS_TO_SLEEP = 3u;
// A sphere in a heap is at rest below this many gravity steps, which is the solver's error. At a low tick rate that
// is a long way, so there is a limit in half sizes too.
const float HEAP_RESTING_STEPS = 0.35;
const float HEAP_RESTING_MOVE = 0.04;
// Seconds. A particle that gets nowhere for MAX_LINGER such periods sleeps, although it trembles or rocks.
const float LINGER_PERIOD = 1.0 / 6.0;
// It has got somewhere when it is two cells of a lattice from its anchor. The pitch is some gravity steps, since
// trembling is of that scale, within limits in sizes.
const float ANCHOR_PITCH_STEPS = 3.0;
const float MIN_ANCHOR_PITCH = 0.25;
const float MAX_ANCHOR_PITCH = 2.0;
// Seconds squared. Times gravity, it limits the pitch, so that even a huge cube in free fall gets somewhere.
const float FALLING_ANCHOR_PITCH = 1.0 / 16.0;
// Pitches. A longer move in any direction starts the lingering again.
const float SETTLING_MOVE = 2.5;
// Periods. A particle that is woken has not moved yet, but must be watched for long enough to see whether it will.
const uint WOKEN_LINGER = 3u;

// ---- Contacts between particles. A "spacing" is the distance of two centres, divided by the sum of their radii.

// Contact sizes. Pairs are found up to this far apart, which covers a tick's approach in a heap.
const float CELL_MARGIN = 1.3;
// Cells. An awake particle brings in the sleepers this near: those that it may touch, their neighbours, and a margin
// for the part of its last move that its velocity does not show. Its marks reach back along that move, up to the limit.
const float MARK_REACH = 2.35;
const float MAX_MARKED_MOVE = 6.0;
// Filing a sleeper costs about as much as visiting an unfiled one in this many ticks.
const uint FILING_VISITS = 8u;
// The particles of a cell with more than this do not touch at all, which bounds the time of a tick.
const uint MAX_CROWD = 48u;
// The table's rows and slices have these shares of a cube's, so that a flat heap does not wrap onto itself evenly.
const float ROW_STRETCH = 1.27;
const float SLICE_STRETCH = 0.93;
// Spacing. Spheres may overlap this much, so that a lattice of them is at ease.
const float SLOP = 0.995;
// Spacings. Spheres touch within the first; a sleeper is slower to miss a support than it was to count it.
const float TOUCH = 1.04;
const float STILL_TOUCH = 1.15;
// Spacings. Within the first a neighbour is pressed well into a sleeper, and within the second it is inside it.
const float PRESSED = 0.96;
const float INSIDE = 0.7;
// Spacings. Two neighbours this close squeeze a sphere, and their friction counts as a support; the second is for a
// sleeper. A heap at ease is never so tight.
const float SQUEEZE = 0.992;
const float STILL_SQUEEZE = 0.994;
// Cosines from straight down. A neighbour supports a sphere within the first, and a sleeper within the second. Within
// the third it may hold a sphere by wedging it.
const float BELOW = 0.06;
const float STILL_BELOW = 0.03;
const float BESIDE = -0.15;
// The cosine from straight up within which a plane is a floor, and the gap, in half sizes, at which a sphere is on it.
const float FLOOR_COSINE = 0.7;
const float PLANE_TOUCH = 0.06;
// Half sizes. Surfaces are looked for this far out, which covers what the neighbours can push a sphere in a tick.
const float PLANE_REACH = 1.8;
// Gravity steps. A harder hit on a surface is left to the sweep, which bounces and reports it.
const float HARD_HIT = 10.0;
// Gravity steps. A sleeper wakes when it is hit this hard, or when what holds it moves away this fast.
const float WAKING_HIT = 8.0;
const float WAKING_DRIFT = 1.8;
// Sums of radii. The most overlap that a pair undoes in a tick, so that a burst from one point does not explode.
const float MAX_RECOVERY = 0.06;
// Averaged Jacobi corrections fall short. More than this factor makes a heap boil.
const float OVER_RELAXATION = 1.15;
// In a slow heap, the lower sphere of a pair yields this little along gravity, so that weight need not travel down
// one layer an iteration. Above the speed, in gravity steps a tick, it yields evenly, which keeps momentum.
const float LOWER_MOBILITY = 0.02;
const float CALM_SPEED = 20.0;
// A neighbour is wholly the lower one from this cosine from straight down.
const float LOWER_COSINE = 0.5;
// It yields sideways this readily at the reference friction, in 3D and in 2D, and less with more friction. This does
// the most to set the angle of repose. Discs lock into a heap less firmly than spheres, so they need less.
const float SIDE_MOBILITY = 0.72;
const float SIDE_MOBILITY_2D = 0.58;
const float REFERENCE_FRICTION = 0.6;
// Gravity steps. In each iteration, the foot of a heap presses this much harder on its floor, for friction only. That
// stands for the weight above it, which its low mobility keeps from reaching the floor.
const float FOOT_LOAD = 0.2;
// The shares of the pool's friction that act between spheres at rest and sliding fast, and the sliding, in gravity
// steps, that is half way. Real grains roll out of a steep stack, and these do not, so they must slip out of it. The
// high friction of fast sliding stands for the energy that tumbling grains lose.
const float STATIC_FRICTION = 0.1;
const float SLIDING_FRICTION = 2.0;
const float SLIDING_STEPS = 6.0;
// A heap on a moving surface cannot sleep, and would spread by the solver's errors for as long as it rides. So it has
// the whole friction at rest, and this share of the sideways mobility.
const float CARRIED_SIDE_MOBILITY = 0.1;
// A sphere that is balanced on one other, within this sine of straight above it, is nudged by so many gravity steps.
// Without that, a perfect column would stand for ever.
const float BALANCE_SINE = 0.05;
const float BALANCE_NUDGE = 0.03;
// Below this friction a heap behaves more and more as a liquid. A moving particle keeps all of it awake, since it
// yields far from where it is loaded. Neighbours push each other sideways by up to that many gravity steps, since
// equal spheres would otherwise lock into terraces, even with no friction at all.
const float SLIPPERY_FRICTION = 0.05;
const float LIQUID_PRESSURE = 2.0;
