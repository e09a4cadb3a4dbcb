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

/* The text of a pairs option for a table of them, or %NULL if it is empty. */
char *lw_option_join_pairs (GHashTable *pairs);

/* Values for a list of options. They are checked on the way in, so the getters cannot fail. */
typedef struct _LwSettings LwSettings;

LwSettings *lw_settings_new (const LwOption *options);
LwSettings *lw_settings_copy (const LwSettings *self);
void lw_settings_free (LwSettings *self);

/* Adds another table. Its options replace earlier ones of the same name. */
void lw_settings_declare (LwSettings *self, const LwOption *options);
guint lw_settings_get_n_options (const LwSettings *self);
const LwOption *lw_settings_get_option (const LwSettings *self, guint index);
const LwOption *lw_settings_find_option (const LwSettings *self, const char *name);

/* A %NULL @value restores the initial one. */
gboolean lw_settings_set (LwSettings *self, const char *name, const char *value, GError **error);

/* Takes "NAME=VALUE". */
gboolean lw_settings_assign (LwSettings *self, const char *assignment, GError **error);

/* Whether a value was given, even one equal to the initial value. */
gboolean lw_settings_is_set (const LwSettings *self, const char *name);

/* Returns %NULL for an automatic option that is not set. The other getters then give zero. */
const char *lw_settings_get (const LwSettings *self, const char *name);
gboolean lw_settings_get_boolean (const LwSettings *self, const char *name);
double lw_settings_get_number (const LwSettings *self, const char *name);
LwRate lw_settings_get_rate (const LwSettings *self, const char *name);
gboolean lw_settings_equals (const LwSettings *self, const char *name, const char *value);

/* Returns a table from each NAME to its VALUE. */
GHashTable *lw_settings_dup_pairs (const LwSettings *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSettings, lw_settings_free)
