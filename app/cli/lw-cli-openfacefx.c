/* OpenFaceFX's two commands, as other spellings of convert. */

#include "cli/lw-cli.h"
#include "model/lw-i18n.h"

/* @to is a flag of convert, then whatever goes before the value. A writer's option that the chosen
 * writer lacks is passed over, as it is by OpenFaceFX. */
static const struct
{
  const char *from;
  const char *to;
  gboolean is_switch;
  gboolean names_format;
} aliases[] = {
  { "--out", "--output=" },
  { "--format", "--from=", .names_format = TRUE },
  { "--cue-format", "--to=", .names_format = TRUE },
  { "--timecode-col", "--read=time-column=" },
  { "--cue-fps", "--out-fps=" },
  { "--retarget-shapes", "--rig-shapes=" },
  { "--cue-sound", "--prefer=sound=" },
  { "--no-dat-preston-blair", "--prefer=moho:vocabulary=rhubarb", .is_switch = TRUE },
  { "--rhubarb-shapes", "--prefer=shapes=" },
  { "--anim-path", "--prefer=unity:path=" },
  { "--anim-naming", "--prefer=naming=" },
  { "--godot-node", "--prefer=godot:node=" },
  { "--live2d-param", "--prefer=live2d-motion:parameter=" },
};

static const char *
translate_format (const char *name, GError **error)
{
  static const char *const names[][2] = {
    { "tsv", "rhubarb-tsv" }, { "xml", "rhubarb-xml" }, { "json-cues", "rhubarb-json" },
    { "dat", "moho" },        { "pgo", "papagayo" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_str_equal (name, names[i][0]))
      return names[i][1];

  g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
               _ ("“%s” is not a cue format; those are tsv, xml, json-cues, dat, pgo"), name);
  return NULL;
}

/* Adds the argument at *@cursor in convert's spelling, and moves past it and any value. */
static gboolean
translate (char ***cursor, GPtrArray *args, GError **error)
{
  const char *argument = *(*cursor)++;
  gsize length = strcspn (argument, "=");

  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    {
      const char *value = "";

      if (strlen (aliases[i].from) != length || strncmp (argument, aliases[i].from, length) != 0)
        continue;

      if (argument[length] == '=')
        value = argument + length + 1;
      else if (!aliases[i].is_switch && (value = *(*cursor)++) == NULL)
        return lw_fail (error, LW_ERROR_USAGE, _ ("%s needs a value"), argument);
      if (aliases[i].names_format && (value = translate_format (value, error)) == NULL)
        return FALSE;

      g_ptr_array_add (args, g_strconcat (aliases[i].to, value, NULL));
      return TRUE;
    }

  g_ptr_array_add (args, g_strdup (argument));
  return TRUE;
}

static void
print_aliases (const char *const *defaults)
{
  g_print (_ ("This is convert with %s, and it takes OpenFaceFX’s flags too:\n"), defaults[0]);
  for (gsize i = 0; i < G_N_ELEMENTS (aliases); i++)
    g_print ("  %s%s\n", aliases[i].from, aliases[i].is_switch ? "" : " VALUE");
  g_print ("\n");
}

static gboolean
run (char **args, const char *const *defaults, GError **error)
{
  g_autoptr (GPtrArray) translated = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (g_strv_contains ((const char *const *) args, "--help"))
    print_aliases (defaults);

  g_ptr_array_add (translated, g_strdup (*args++));
  for (const char *const *flag = defaults; *flag != NULL; flag++)
    g_ptr_array_add (translated, g_strdup (*flag));

  while (*args != NULL)
    if (!translate (&args, translated, error))
      return FALSE;

  return lw_cli_convert ((char **) translated->pdata, error);
}

gboolean
lw_cli_from_cues (char **args, GError **error)
{
  static const char *const defaults[] = {
    "--model=classic",
    "--no-coarticulate",
    "--hide-sound-folder",
    "--prefer-read=first-frame=1",
    "--prefer=papagayo:first-frame=1",
    "--prefer=moho:vocabulary=preston_blair",
    NULL,
  };

  return run (args, defaults, error);
}

gboolean
lw_cli_from_csv (char **args, GError **error)
{
  static const char *const defaults[] = { "--clamp-all", "--from-first-frame", "--no-swap-sides",
                                          "--plain-smooth", NULL };

  return run (args, defaults, error);
}
