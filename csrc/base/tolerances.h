/* The base tolerances. A file that needs one for a purpose of its own derives it from these, under a name
 * that says what it is for. None is a length in metres: each is relative to a size or to a coordinate, so
 * that a world behaves the same in any unit. */
#ifndef SF_BASE_TOLERANCES_H
#define SF_BASE_TOLERANCES_H

/* ---- Rounding: errors as fractions of the numbers that went into a result ---- */

/* After an operation or two. A double has nearly 16 digits. */
#define SF_ROUNDING 1e-15
/* After a support point and a few dot or cross products. */
#define SF_PRODUCT_ROUNDING (4 * SF_ROUNDING)
/* After a whole formula, such as a closest point or a projection onto a crease. */
#define SF_FORMULA_ROUNDING 1e-14
/* A pure number below this counts as zero. Dividing by it would leave only three good digits. */
#define SF_NEGLIGIBLE (1000 * SF_ROUNDING)
/* How far from 1 the length of a unit vector in a snapshot may be, after any number of operations. */
#define SF_UNIT_LENGTH_TOLERANCE 1e-6

/* ---- Angles, as sines ---- */

/* A direction at a smaller angle to a plane runs along that plane. */
#define SF_PARALLEL_SINE 1e-9
/* A normal that is tilted less than this from the horizontal belongs to a vertical wall. It is also the least
 * difference between two contact normals that is a real change of slope. */
#define SF_HORIZONTAL_SINE 1e-5

/* ---- Lengths, as fractions of a body's size. The examples are for a radius of 0.32 m. ---- */

/* The smallest detail of a shape that matters: 0.3 mm. Level files have noise of about this size. */
#define SF_DETAIL_FRACTION 1e-3
/* A gap within this is a touch, and only a deeper penetration is an overlap: 0.001 mm. */
#define SF_TOUCH_FRACTION 3e-6
/* A sweep's hit is refined to this: 1e-10 m. Many such errors together are still only a touch. */
#define SF_REFINE_FRACTION (SF_TOUCH_FRACTION / 10000)
/* A path that dips fewer than this many refinement tolerances into a piece misses it. That is why a body
 * does not catch on the seam between two flush faces. */
#define SF_GRAZE_TOLERANCES 10.0

#endif
