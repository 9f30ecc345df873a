#include "controller/trace.h"

#include "world/refs.h"

/* A game may make any number of moves between two steps. */
enum { MAX_TRACE_ENTRIES = 4096 };

void sf_trace_sweep(sf_controller *c, sf_sweep_kind kind, vec3 foot, vec3 delta, const sf_hit *hit) {
  sf_trace_entry *entry = c->trace.count < MAX_TRACE_ENTRIES ? sf_array_push(&c->trace) : NULL;
  if (entry != NULL) {
    *entry = (sf_trace_entry){.kind = kind, .from = foot, .delta = delta, .fraction = 1};
    if (hit != NULL) {
      entry->object = sf_ref_to(sf_hit_object(hit));
      entry->fraction = hit->fraction;
      entry->at = hit->at;
    }
  }
}

bool sf_refuse_step(sf_controller *c, sf_refusal refusal) {
  if (c->is_traced && c->trace.count > 0) {
    c->trace.items[c->trace.count - 1].refusal = refusal;
  }
  return false;
}
