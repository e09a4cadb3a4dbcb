#pragma once

#include "formats/lw-format.h"
#include "model/lw-i18n.h"

/* What the writers for engines share. */

/* The members of LwWriterNeeds that they all have. */
#define LW_ENGINE_NEEDS .precision = LW_TIMES_FLOAT, .is_for_engine = TRUE, .takes_angles = TRUE

extern const LwChoice lw_engine_namings[];

#define LW_OPTION_NAMING(...)                                                                      \
  {                                                                                                \
    "naming", N_ ("Shape names"), N_ ("How the character’s blend shapes are spelled"),             \
      LW_OPTION_CHOICE, "auto", .choices = lw_engine_namings, __VA_ARGS__                          \
  }
#define LW_OPTION_PREFIX(...)                                                                      \
  {                                                                                                \
    "prefix", N_ ("Name prefix"),                                                                  \
      N_ ("Goes before every shape’s name, such as blendShape1. on a Maya rig"), LW_OPTION_TEXT,   \
      "", __VA_ARGS__                                                                              \
  }
#define LW_OPTION_RENAME(...)                                                                      \
  {                                                                                                \
    "rename", N_ ("Rename"), N_ ("Curves whose shape has another name"), LW_OPTION_PAIRS,          \
      __VA_ARGS__                                                                                  \
  }
#define LW_OPTION_LOOP                                                                             \
  {                                                                                                \
    "loop", N_ ("Loop"), N_ ("Start again at the end"), LW_OPTION_BOOLEAN, "false"                 \
  }

gboolean lw_engine_is_shape (const LwChannel *channel);

/* The track's channels that @is_wanted accepts, under the character's names by the options above,
 * each keyed at 0 and at the end, at times that still rise in single precision. Fails if two would
 * share a name. */
GPtrArray *lw_engine_name_channels (const LwWriting *writing,
                                    gboolean (*is_wanted) (const LwChannel *),
                                    GError **error);

/* Any @channel under @name, keyed as above. */
LwChannel *
lw_engine_span_clip (const LwWriting *writing, const LwChannel *channel, const char *name);

/* Says that @channels are what the file holds. Fails if none moves although the source does. */
gboolean
lw_engine_finish_channels (const LwWriting *writing, const GPtrArray *channels, GError **error);

/* The same for a file that needs at least one. */
gboolean lw_engine_finish_some_channels (const LwWriting *writing,
                                         const GPtrArray *channels,
                                         GError **error);

/* The text of @option, or %NULL if it is unset or empty. */
const char *lw_engine_get_optional (const LwSettings *settings, const char *option);

/* The track's events in order of time. An engine passes on only the name, so one that has none is
 * named by its type, and payloads get a note. */
GPtrArray *lw_engine_get_events (const LwWriting *writing);

/* Fails if there are events and @option, which names what receives them, is empty. */
gboolean lw_engine_check_receiver (const LwWriting *writing, const char *option, GError **error);

/* Sets @time to the moment of the track that the "time" option names, which must be set and counts
 * from the start of the document. Fails if that is outside the track. */
gboolean lw_engine_get_pose_time (const LwWriting *writing, double *time, GError **error);

/* The clip's length as the keys have it. */
double lw_engine_get_length (const LwWriting *writing);

/* Appends @before, then @number with the decimals that engines keep. */
void lw_engine_append (GString *out, const char *before, double number);
