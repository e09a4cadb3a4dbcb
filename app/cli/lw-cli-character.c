#include "cli/lw-cli-flags.h"
#include "cli/lw-cli.h"
#include "face/lw-character-writer.h"
#include "face/lw-data-roots.h"
#include "face/makehuman/lw-human-build.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

static gboolean
parse_standards (const char *list, guint *standards, GError **error)
{
  LwSpan rest = lw_span (list);

  for (*standards = 0; rest.length > 0;)
    {
      LwSpan id = lw_span_trim (lw_span_cut (&rest, ','));
      LwStandard standard = 0;

      while (standard < LW_N_STANDARDS && !lw_span_is (id, lw_standard_get_id (standard)))
        standard++;

      if (standard == LW_N_STANDARDS)
        return lw_fail (error, LW_ERROR_USAGE,
                        _ ("--targets takes microsoft, meta and arkit, not “%s”"),
                        lw_span_excerpt (id).text);
      *standards |= 1U << standard;
    }

  return TRUE;
}

static gboolean
check_roots (char **roots, GError **error)
{
  for (char **root = roots; root != NULL && *root != NULL; root++)
    {
      g_autofree char *name = g_filename_display_name (*root);

      if (!g_file_test (*root, G_FILE_TEST_IS_DIR))
        return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s: there is no such folder"), name);
    }

  return TRUE;
}

static gboolean
check_output (const char *output, GError **error)
{
  return (output != NULL && lw_path_has_suffix (output, ".glb"))
         || lw_fail (error, LW_ERROR_USAGE, _ ("name a .glb file to write, with -o"));
}

/* "--root A B" leaves B among the plain arguments. */
static char **
gather_roots (char **flagged, char **plain)
{
  g_autoptr (GStrvBuilder) roots = g_strv_builder_new ();

  if (flagged == NULL)
    return lw_data_roots_find (NULL);

  g_strv_builder_addv (roots, (const char **) flagged);
  if (plain != NULL)
    g_strv_builder_addv (roots, (const char **) plain);

  return g_strv_builder_end (roots);
}

static gboolean
print_report (const LwAssets *assets, const LwCharacter *character, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  g_string_append_printf (
    out, lw_assets_has_face_units (assets) ? _ ("%s: installed\n") : _ ("%s: not installed\n"),
    lw_standard_get_pack (LW_STANDARD_ARKIT));

  for (guint i = 0; i < character->meshes->len; i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (character, i);

      g_string_append_printf (out, P_ ("%s: %u target\n", "%s: %u targets\n", mesh->morphs->len),
                              mesh->name, mesh->morphs->len);
    }

  return lw_cli_print (out, error);
}

static gboolean
build (char **roots, guint standards, char **children, const char *output, GError **error)
{
  g_autoptr (LwAssets) assets = lw_assets_scan ((const char *const *) roots, NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwSkinning) skinning = NULL;
  g_autoptr (LwCharacter) character =
    lw_human_build (assets, standards, (const char *const *) children, &skinning, notes, error);

  if (character == NULL || !lw_character_save (character, skinning, output, NULL, error))
    return FALSE;

  lw_cli_print_notes (notes, NULL);
  return print_report (assets, character, error);
}

gboolean
lw_cli_character (char **args, GError **error)
{
  g_auto (GStrv) flagged_roots = NULL;
  g_auto (GStrv) roots = NULL;
  g_auto (GStrv) children = NULL;
  g_autofree char *targets = NULL;
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "root", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &flagged_roots,
      _ ("A data folder; the first that has a file wins (default: those of MPFB)"), _ ("DIR") },
    { "targets", 0, 0, G_OPTION_ARG_STRING, &targets,
      _ ("Any of microsoft,meta,arkit (default: all three)"), _ ("SETS") },
    { "child", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &children,
      _ ("Teeth, eyes, clothes or the like to fit; may be repeated"), _ ("FILE.mhclo") },
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, _ ("The file to write"), _ ("OUT.glb") },
    { 0 },
  };
  g_auto (LwFlags) flags = { 0 };
  guint standards = (1U << LW_N_STANDARDS) - 1;

  lw_flags_init (&flags, NULL,
                 _ ("Writes a MakeHuman body and its children as a GLB with named morph targets."));
  g_option_context_add_main_entries (flags.context, entries, NULL);

  if (!lw_flags_parse (&flags, args, error) || !check_output (output, error)
      || (targets != NULL && !parse_standards (targets, &standards, error)))
    return FALSE;
  if (flagged_roots == NULL && flags.files != NULL)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("name each data folder with --root, and each child with --child"));

  roots = gather_roots (flagged_roots, flags.files);
  return check_roots (roots, error) && build (roots, standards, children, output, error);
}
