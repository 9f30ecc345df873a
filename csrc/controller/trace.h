/* Records a controller's sweeps for getTrace. */
#ifndef SF_CONTROLLER_TRACE_H
#define SF_CONTROLLER_TRACE_H

#include "controller/state.h"

/* `hit` is NULL for a miss. Call it only while the controller is traced. */
void sf_trace_sweep(sf_controller *c, sf_sweep_kind kind, vec3 foot, vec3 delta, const sf_hit *hit);
/* Notes on the latest sweep why a step failed. Returns false, for the caller to return. */
bool sf_refuse_step(sf_controller *c, sf_refusal refusal);

#endif
