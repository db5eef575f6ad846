/* The constants that shape how bodies behave. Lengths are in cells: of a pair, in the smaller of the two. */
#ifndef VXP_BODIES_TUNING_H
#define VXP_BODIES_TUNING_H

/* Contacts. */

/* A body's corners and edges are rounded by this radius. Their centre lines then stay outside what they touch, where
 * the normal is certain. */
#define VXP_ROUNDING 0.2f

/* Surfaces this near each other have a contact already. With the rounding it makes half a cell, which is as far as
 * the eight cells around a lattice point tell. */
#define VXP_CONTACT_MARGIN 0.3f

/* Terrains are searched this far beyond the margin, so a pair counts on no wider gap. */
#define VXP_MAX_GAP 1.7f

/* If more tiles than this of each of two terrains overlap, it pays to look at their bricks before building the tiles.
 */
#define VXP_LARGE_PAIR_TILES 200u

/* A pair keeps its contact points until it has moved the least distance, and as far as it goes in so many ticks, up to
 * the most. That saves work, and lets resting contacts be still. A slow pair must not wait long, since a corner that
 * sinks in unseen is pushed out again, which feeds a rocking body. */
#define VXP_MIN_REUSE_DISTANCE 0.02f
#define VXP_REUSE_TICKS 1.2f
#define VXP_REUSE_DISTANCE 0.2f

/* The contacts of one pose serve for this much motion. It exceeds the margin, since the bound on a pair's motion is
 * generous, and an overlap of less than the rounding does no harm. */
#define VXP_CONTACT_COVER 0.5f

/* A faster pair is tested at poses this far apart, so that no element passes the middle of a cell unseen. */
#define VXP_SWEEP_STEP 0.75f

/* At a pose ahead, only what comes nearer by this much is a new contact; and an overlap of as much ends the sweep. */
#define VXP_SWEEP_APPROACH 0.12f

/* A new point takes over the force of an old one within this distance, whose normal is within this cosine. */
#define VXP_MATCH_DISTANCE 0.5f
#define VXP_MATCH_COSINE 0.9f

/* From its element: how far an edge is followed if it goes on in the next cell, and if it ends at a corner. */
#define VXP_LONG_EDGE_REACH 0.75f
#define VXP_SHORT_EDGE_REACH (0.5f - VXP_ROUNDING)

/* An edge lies along a surface if the cosine between it and the normal is below this. */
#define VXP_ALONG_COSINE 0.15f

/* The solver. */

/* Ticks are divided until bodies advance at least this many times a second. */
#define VXP_MIN_BODY_RATE 50.0f

/* An island takes more substeps than the least if it is tall or its masses differ much, while its substeps times its
 * pairs stay within the budget. */
#define VXP_MIN_SUBSTEPS 4u
#define VXP_MAX_SUBSTEPS 64u
#define VXP_SUBSTEP_BUDGET 2048u

/* A contact is a damped spring. Its frequency, in radians a substep, is as high as stays stable. */
#define VXP_CONTACT_FREQUENCY 1.57f
#define VXP_CONTACT_DAMPING 10.0f

/* Cells a second: the fastest that an overlap is undone, so that bodies made inside each other do not fly apart. */
#define VXP_MAX_PUSH_SPEED 20.0f

/* A body is pinched if its contacts press this many times as hard as its change of velocity needs. Unless its island
 * has a faster body, its contacts then speed it up by at most this many cells a second in a tick. */
#define VXP_PINCH_RATIO 4.0f
#define VXP_PINCH_GAIN 10.0f

/* Bodies bounce, and their contact counts as an impact, if they meet faster than gravity makes in this many seconds. */
#define VXP_BOUNCE_SECONDS 0.1f

/* Contacts are springs, on which stacks sway and rubble rocks for long. So a body that touches anything loses speed at
 * this rate a second, while it is slower than gravity makes in this many seconds and is slowing by at least this factor
 * a tick. One that begins to slide or to topple is left alone. */
#define VXP_SWAY_DAMPING 15.0f
#define VXP_SWAY_SECONDS 0.09f
#define VXP_SWAY_SLOWING 0.998f

/* A body that touches anything resists turning as if its weight acted on a lever of this many cells. That ends rocking.
 */
#define VXP_ROLLING_LEVER 0.2f

/* The most that a body moves, in cells, and turns, in radians, at a time. They bound the cost of a sweep. */
#define VXP_MAX_TRAVEL 256.0f
#define VXP_MAX_TURN 0.8f

/* Sleep. */

/* A body is calm for a period if no part of it strays farther than this many cells, or than gravity times this many
 * square seconds if that is less. Judging by place, not by speed, lets a body sleep although it trembles. */
#define VXP_CALM_SECONDS 0.25f
#define VXP_CALM_DISTANCE 0.15f
#define VXP_CALM_FALL 0.0015f
#define VXP_MIN_CALM_DISTANCE 0.004f

/* It is not calm while its drift grows by this factor a period, as when it begins to topple, unless the drift is below
 * this share of the limit. */
#define VXP_CALM_GROWTH 1.5f
#define VXP_CALM_NOISE 0.3f

/* An island sleeps once all its bodies have been calm for this many periods. */
#define VXP_CALM_PERIODS 2

#endif
