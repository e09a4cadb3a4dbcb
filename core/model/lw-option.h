#pragma once

#include "model/lw-time.h"

typedef enum
{
  LW_OPTION_BOOLEAN,
  LW_OPTION_INTEGER,
  LW_OPTION_NUMBER,
  LW_OPTION_RATE, /* 24, 29.97 or 30000/1001 */
  LW_OPTION_CHOICE,
  LW_OPTION_TEXT,
  LW_OPTION_FILE,  /* a path, or one of the choices if there are any */
  LW_OPTION_PAIRS, /* NAME=VALUE, separated by commas */
} LwOptionKind;

/* What a document must have for an option of the recipe to make a difference. */
typedef enum
{
  LW_NEEDS_CUES = 1 << 0,
  LW_NEEDS_CURVES = 1 << 1,
  LW_NEEDS_GESTURES = 1 << 2,
  LW_NEEDS_VARIANTS = 1 << 3,
} LwNeeds;

typedef struct
{
  const char *value;
  const char *label;
} LwChoice;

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
