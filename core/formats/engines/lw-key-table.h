#pragma once

#include "model/lw-channel.h"

/* Channels on one list of times and with one interpolation, as a glTF sampler needs them. */
typedef struct
{
  GPtrArray *columns; /* of LwChannel, each with just its own keys */
  GBytes *time_bytes;
  const double *times; /* from 0 to the clip's end; they still rise in single precision */
  gsize n_times;
  LwKeying keying;
} LwKeyTable;

typedef enum
{
  LW_STEPS_KEPT,     /* if every channel that moves is stepped */
  LW_STEPS_AS_PAIRS, /* the old value a millisecond before each switch, and the new one on it */
} LwSteps;

void lw_key_table_init (
  LwKeyTable *self, LwChannel *const *channels, guint n_channels, double length, LwSteps steps);
void lw_key_table_clear (LwKeyTable *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwKeyTable, lw_key_table_clear)
