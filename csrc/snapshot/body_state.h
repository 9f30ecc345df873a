/* The controller's part of a character's state: all of it that changes with time, packed for a network. It
 * names objects by their keys, so it suits any world that has them. */
#ifndef SF_SNAPSHOT_BODY_STATE_H
#define SF_SNAPSHOT_BODY_STATE_H

#include "snapshot/fields.h"

/* A state holds no more sensors than this, and as few contacts as it is told to. */
enum { SF_MAX_STATE_SENSORS = 256, SF_WITHOUT_REPORT = -1 };

typedef struct sf_body_state {
  sf_controller_copy copy;
  sf_contact contacts[SF_MAX_CONTACTS];
  sf_ref sensors[SF_MAX_STATE_SENSORS];
  int contact_count, sensor_count;
} sf_body_state;

/* It keeps the newest contacts. With SF_WITHOUT_REPORT it keeps none, and no displacements either. A
 * character's own step needs neither. */
void sf_write_body_state(sf_archive *archive, const sf_controller *c, int contact_limit);
/* This changes nothing, but takes the memory that storing will need. */
void sf_read_body_state(sf_archive *archive, sf_controller *c, sf_body_state *state);
void sf_store_body_state(sf_controller *c, sf_body_state *state);

#endif
