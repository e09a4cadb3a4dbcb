#pragma once

#include "jobs/lw-open.h"

/* A command's flags. Options from core's tables become flags of the same name, so that a flag and
 * a dialog row cannot disagree. */
typedef struct
{
  GOptionContext *context;
  char **files;
  char *from;
  GHashTable *read;   /* reader options, by name */
  GPtrArray *write;   /* writer options, as NAME=VALUE */
  LwSettings *recipe; /* %NULL unless lw_flags_add_recipe() was called */
} LwFlags;

void lw_flags_init (LwFlags *self, const char *parameters, const char *summary);
void lw_flags_clear (LwFlags *self);

/* --from, --read, --fps and --encoding. */
void lw_flags_add_reading (LwFlags *self);

/* --write, and a flag for every option of the recipe. */
void lw_flags_add_recipe (LwFlags *self);

/* Every failure is a usage error. */
gboolean lw_flags_parse (LwFlags *self, char **args, GError **error);

/* Reads the files that were named. */
LwInputs *lw_flags_read_inputs (const LwFlags *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFlags, lw_flags_clear)
