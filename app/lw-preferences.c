#include "lw-preferences.h"

#include "face/lw-data-roots.h"
#include "lw-application-id.h"
#include "lw-config.h"

static GSettingsSchema *
find_schema (const char *folder)
{
  g_autoptr (GSettingsSchemaSource) source =
    g_settings_schema_source_new_from_directory (folder, NULL, FALSE, NULL);

  return source != NULL ? g_settings_schema_source_lookup (source, LW_APPLICATION_ID, FALSE) : NULL;
}

/* The build leaves the schema beside its programs, where it outranks an older, installed one.
 * Our own prefix comes next, since the desktop may not search it. */
static GSettings *
load (void)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;
  g_autoptr (GSettingsSchema) schema = folder != NULL ? find_schema (folder) : NULL;

  if (schema == NULL)
    schema = find_schema (LW_SCHEMADIR);

  return schema != NULL ? g_settings_new_full (schema, NULL, NULL)
                        : g_settings_new (LW_APPLICATION_ID);
}

GSettings *
lw_preferences_get (void)
{
  static GSettings *preferences;

  if (preferences == NULL)
    preferences = load ();

  return preferences;
}

char **
lw_preferences_dup_data_roots (void)
{
  g_auto (GStrv) added = g_settings_get_strv (lw_preferences_get (), "data-roots");

  return lw_data_roots_find ((const char *const *) added);
}

void
lw_preferences_place_data_root (const char *root, gboolean stays)
{
  g_auto (GStrv) old = g_settings_get_strv (lw_preferences_get (), "data-roots");
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();

  for (char **other = old; *other != NULL; other++)
    if (!g_str_equal (*other, root))
      g_ptr_array_add (roots, *other);
  if (stays)
    g_ptr_array_add (roots, (char *) root);

  g_ptr_array_add (roots, NULL);
  g_settings_set_strv (lw_preferences_get (), "data-roots", (const char *const *) roots->pdata);
}

void
lw_preferences_recall_language (LwSettings *speech)
{
  g_autofree char *code = g_settings_get_string (lw_preferences_get (), "transcript-language");

  /* An empty or unknown code is refused, which leaves the choice automatic. */
  lw_settings_set (speech, "language", code, NULL);
}

void
lw_preferences_remember_language (const LwSettings *speech)
{
  const char *code = lw_settings_get (speech, "language");

  g_settings_set_string (lw_preferences_get (), "transcript-language", code != NULL ? code : "");
}
