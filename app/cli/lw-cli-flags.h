#pragma once

#include "jobs/lw-open.h"

/* A command's flags. Options from core's tables become flags of the same name, so that a flag and
 * a dialog row cannot disagree. */
typedef struct
{
  GOptionContext *context;
  char **files;
  char *from;
  GHashTable *read;     /* reader options, by name */
  GHashTable *optional; /* those of them that no reader need have */
  GPtrArray *write;     /* writer options, as NAME=VALUE */
  GPtrArray *preferred; /* those that the writer need not have, as [FORMAT:]NAME=VALUE */
  char *neutral;
  char **expressions;
  GPtrArray *expression_rows; /* these two are filled by lw_flags_read_expressions() */
  GPtrArray *expression_paths;
  char **mouth_arguments;
  GPtrArray *mouths;  /* those, once parsed; nullable */
  GPtrArray *splices; /* of LwSettings, in the order given */
  LwSettings *recipe; /* %NULL unless lw_flags_add_recipe() was called */
  LwSettings *speech; /* %NULL unless lw_flags_add_speech() was called */
} LwFlags;

void lw_flags_init (LwFlags *self, const char *parameters, const char *summary);
void lw_flags_clear (LwFlags *self);

/* --from, --read, --fps and --encoding. */
void lw_flags_add_reading (LwFlags *self);

/* --language and --dictionary, for the readers of timed words. */
void lw_flags_add_language (LwFlags *self);

/* Just --fps and --encoding, with the help for each. */
void
lw_flags_add_rate_and_encoding (LwFlags *self, const char *rate_help, const char *encoding_help);

/* A flag for every option of @speech, which it takes. */
void lw_flags_add_speech (LwFlags *self, LwSettings *speech);

/* --write, --neutral, --expression, --mouths, and a flag for every option of the recipe. */
void lw_flags_add_recipe (LwFlags *self);

/* Every failure is a usage error. */
gboolean lw_flags_parse (LwFlags *self, char **args, GError **error);

/* Reads the files that were named. */
LwInputs *lw_flags_read_inputs (const LwFlags *self, GError **error);

LwSettings *
lw_flags_make_write_settings (const LwFlags *self, const LwFormat *format, GError **error);

/* Reads the file of --neutral. Sets @neutral to its channels, or to %NULL if there is none. */
gboolean lw_flags_read_neutral (const LwFlags *self, GPtrArray **neutral, GError **error);

gboolean lw_flags_read_expressions (LwFlags *self, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LwFlags, lw_flags_clear)
