/* Brings an island's impulses toward their solution, for the targets that its points have. */
#ifndef SF_DYNAMICS_ITERATE_H
#define SF_DYNAMICS_ITERATE_H

#include "dynamics/plan.h"

void sf_iterate(const sf_plan *p, bool has_friction);
/* Iterates on only the constraints of this rank and later ones. Whatever error is left is then between
 * bodies, and does not take one into the level. */
void sf_give_last_word(const sf_plan *p, sf_rank rank, bool has_friction);

#endif
