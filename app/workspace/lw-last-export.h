#pragma once

#include "jobs/lw-export.h"

/* What Export Again repeats. */
typedef struct
{
  const LwFormat *format;
  LwSettings *settings;
  GHashTable *overrides; /* of the recipe, from an option's static name to its nullable value */
  char *voice;           /* the name of the one that was written; nullable */
  char *path;
  char *source; /* the file that named its clip; nullable */
  gboolean each_voice;
  GPtrArray *outputs; /* the paths that were written */
  char *speakers;     /* of the episode, for a render's colours; nullable */
} LwLastExport;

LwLastExport *
lw_last_export_new (const LwExport *export, GHashTable *overrides, const char *source);

/* Lets go of what @place holds, and has it share the nullable @self. */
void lw_last_export_set (LwLastExport **place, const LwLastExport *self);

/* @present as it is to be exported again. Returns %NULL if the user must be asked: the voice is
 * gone, the voices would have other files, or a file is one of the inputs. */
LwDocument *lw_last_export_dup_document (const LwLastExport *self, const LwDocument *present);

/* A name for @export, which has the voice's if it is of one among several. It is
 * never that of the source or the character. */
char *lw_export_suggest_name (const LwExport *export);
