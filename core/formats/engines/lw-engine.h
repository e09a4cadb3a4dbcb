#pragma once

#include "formats/lw-format.h"
#include "model/lw-i18n.h"

/* What the writers for engines share. */

extern const LwChoice lw_engine_namings[];

#define LW_OPTION_NAMING                                                                           \
  {                                                                                                \
    "naming", N_ ("Shape names"), N_ ("How the character’s blend shapes are spelled"),             \
      LW_OPTION_CHOICE, "auto", .choices = lw_engine_namings                                       \
  }
#define LW_OPTION_PREFIX                                                                           \
  {                                                                                                \
    "prefix", N_ ("Name prefix"),                                                                  \
      N_ ("Goes before every shape’s name, such as blendShape1. on a Maya rig"), LW_OPTION_TEXT,   \
      ""                                                                                           \
  }
#define LW_OPTION_RENAME                                                                           \
  {                                                                                                \
    "rename", N_ ("Other names"), N_ ("Exceptions, as CHANNEL=SHAPE"), LW_OPTION_PAIRS             \
  }
#define LW_OPTION_LOOP                                                                             \
  {                                                                                                \
    "loop", N_ ("Loop"), N_ ("Start again at the end"), LW_OPTION_BOOLEAN, "false"                 \
  }

/* The track's weights, under the character's names by the options above, each keyed at 0 and at
 * the end, at times that still rise in single precision. Fails if two would share a name, or if
 * nothing would move although the source does. */
GPtrArray *lw_engine_get_shapes (const LwWriting *writing, GError **error);

/* The track's events in order of time. An engine passes on only the name, so one that has none is
 * named by its type, and payloads get a note. */
GPtrArray *lw_engine_get_events (const LwWriting *writing);

/* The clip's length as the keys have it. */
double lw_engine_get_length (const LwWriting *writing);

/* Appends @before, then @number with the decimals that engines keep. */
void lw_engine_append (GString *out, const char *before, double number);
