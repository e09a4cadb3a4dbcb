#pragma once

#include "model/lw-option.h"

/* Values for a list of options. They are checked on the way in, so the getters cannot fail. */
typedef struct _LwSettings LwSettings;

LwSettings *lw_settings_new (const LwOption *options);
LwSettings *lw_settings_copy (const LwSettings *self);
void lw_settings_free (LwSettings *self);

/* Adds another table. Its options replace earlier ones of the same name. */
void lw_settings_declare (LwSettings *self, const LwOption *options);
void lw_settings_forget (LwSettings *self, const char *name);
guint lw_settings_get_n_options (const LwSettings *self);
const LwOption *lw_settings_get_option (const LwSettings *self, guint index);
const LwOption *lw_settings_find_option (const LwSettings *self, const char *name);

/* A %NULL @value restores the initial one. */
gboolean lw_settings_set (LwSettings *self, const char *name, const char *value, GError **error);

/* The same, except that pairs join those that are set, so that their flag may be repeated. */
gboolean lw_settings_add (LwSettings *self, const char *name, const char *value, GError **error);

/* That for "NAME=VALUE". */
gboolean lw_settings_assign (LwSettings *self, const char *assignment, GError **error);

/* Whether a value was given, even one equal to the initial value. */
gboolean lw_settings_is_set (const LwSettings *self, const char *name);

/* Returns %NULL for an automatic option that is not set. The other getters then give zero. */
const char *lw_settings_get (const LwSettings *self, const char *name);
gboolean lw_settings_get_boolean (const LwSettings *self, const char *name);
double lw_settings_get_number (const LwSettings *self, const char *name);
LwRate lw_settings_get_rate (const LwSettings *self, const char *name);
gboolean lw_settings_equals (const LwSettings *self, const char *name, const char *value);

/* Whether both, which have the same options, were given the same values. */
gboolean lw_settings_equal (const LwSettings *self, const LwSettings *other);

/* Returns a table from each NAME to its VALUE. */
GHashTable *lw_settings_dup_pairs (const LwSettings *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LwSettings, lw_settings_free)
