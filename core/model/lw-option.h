#pragma once

#include "model/lw-choice.h"
#include "model/lw-time.h"

typedef enum
{
  LW_OPTION_BOOLEAN,
  LW_OPTION_INTEGER,
  LW_OPTION_NUMBER,
  LW_OPTION_RATE, /* 24, 29.97 or 30000/1001 */
  LW_OPTION_CHOICE,
  LW_OPTION_TEXT,
  LW_OPTION_FILE,     /* a path, or one of the choices if there are any */
  LW_OPTION_PAIRS,    /* NAME=VALUE, separated by commas */
  LW_OPTION_LANGUAGE, /* a code, in any spelling, of one of the choices, which are lw_languages */
} LwOptionKind;

/* The part of the bake that an option of the recipe belongs to. A plan says which of them run. */
typedef enum
{
  LW_STAGE_VOICE = 1 << 0, /* who speaks, and what the shapes mean */
  LW_STAGE_RATE = 1 << 1,
  LW_STAGE_HOLD = 1 << 2,
  LW_STAGE_BLEND = 1 << 3,
  LW_STAGE_STYLE = 1 << 4,
  LW_STAGE_REPAIR = 1 << 5,
  LW_STAGE_CLEAN_UP = 1 << 6,
  LW_STAGE_SMOOTH = 1 << 7,
  LW_STAGE_LAG = 1 << 8,
  LW_STAGE_MERGE = 1 << 9,
  LW_STAGE_RIG = 1 << 10,
  LW_STAGE_CHARACTER = 1 << 11,
  LW_STAGE_MATCH = 1 << 12, /* of curves to the character's shapes */
  LW_STAGE_EXPRESSIONS = 1 << 13,
  LW_STAGE_CORRECT = 1 << 14, /* the correction layer */
  LW_STAGE_GESTURES = 1 << 15,
  LW_STAGE_BEATS = 1 << 16,  /* events that follow the speech */
  LW_STAGE_EVENTS = 1 << 17, /* those that are placed, read or picked */
  LW_STAGE_TRIM = 1 << 18,   /* of the rig's own shapes */
  LW_STAGE_CLAMP = 1 << 19,
  LW_STAGE_CUT = 1 << 20,
  LW_STAGE_THIN = 1 << 21,
} LwStage;

/* A set of them. */
typedef guint LwStages;

#define LW_ALL_STAGES ((LwStages) 2 * LW_STAGE_THIN - 1)

/* What a document must have for an option to make a difference. */
typedef enum
{
  LW_NEEDS_CUES = 1 << 0,
  LW_NEEDS_CURVES = 1 << 1,
  LW_NEEDS_GESTURES = 1 << 2,
  LW_NEEDS_VARIANTS = 1 << 3,
  LW_NEEDS_NO_CHARACTER = 1 << 4,
  LW_NEEDS_CHARACTER = 1 << 5,
  LW_NEEDS_PLAIN_CHARACTER = 1 << 6, /* one that is no VRM */
} LwNeeds;

/* One setting of a reader, the recipe or a writer. The flag, the dialog row and the saved setting
 * all come from it. Tables of options and of choices end with a zeroed entry. */
typedef struct
{
  const char *name;
  const char *label;
  const char *help;
  LwOptionKind kind;
  const char *initial; /* %NULL lets the option stay unset, which means "automatic" */
  double min;
  double max;
  const LwChoice *choices;
  LwRange slider; /* the useful part of a number's range, if it suits a slider */
  LwStage stage;
  LwNeeds needs;
  const char *placeholder; /* what being unset means, if not "automatic" */
} LwOption;

/* Returns @text in its one canonical spelling, or %NULL with a usage error that names the
 * allowed values. */
char *lw_option_parse (const LwOption *self, const char *text, GError **error);

/* The allowed values, in words. */
char *lw_option_describe_values (const LwOption *self);

/* The two halves of "NAME=VALUE", or %NULL with a usage error. */
GStrv lw_option_split_assignment (const char *text, GError **error);

/* A table from each NAME to its VALUE, or %NULL if @text is not such a list. */
GHashTable *lw_option_split_pairs (const char *text);

/* The text of a pairs option for a table of them, or %NULL if it is empty. */
char *lw_option_join_pairs (GHashTable *pairs);

/* Whether @value, which may be %NULL, is the path of a file rather than one of the choices. */
gboolean lw_option_names_file (const LwOption *self, const char *value);
