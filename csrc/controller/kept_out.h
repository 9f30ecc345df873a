/* Whether the solver has already kept dynamic colliders out of a controller in this tick. */
#ifndef SF_CONTROLLER_KEPT_OUT_H
#define SF_CONTROLLER_KEPT_OUT_H

#include "controller/state.h"

/* True if that holds for all these objects. They need not push the body then, and a sweep in the frame of one
 * that tumbles could only find false hits. */
bool sf_were_kept_out(const sf_controller *c, const sf_ref_list *objects);

#endif
