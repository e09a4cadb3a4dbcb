#include <stdio.h>

#include "cli/lw-cli-signals.h"
#include "cli/lw-cli.h"
#include "model/lw-i18n-setup.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

static const struct
{
  const char *name;
  gboolean (*run) (char **args, GError **error);
  const char *summary;
} commands[] = {
  { "convert", lw_cli_convert, N_ ("Convert cues or captures to another format") },
  { "batch", lw_cli_batch, N_ ("Convert many files, or whole folders") },
  { "recognize", lw_cli_recognize, N_ ("Make cues from a recording, with or without its text") },
  { "sync", lw_cli_sync, N_ ("Propose the offset between a track and a sound") },
  { "inspect", lw_cli_inspect, N_ ("Say what a file holds") },
  { "formats", lw_cli_formats, N_ ("List the formats and their options") },
  { "expression", lw_cli_expression, N_ ("List, show, save or mix expressions") },
  { "character", lw_cli_character, N_ ("Write a MakeHuman body as a GLB with face shapes") },
  { "from-cues", lw_cli_from_cues, N_ ("Convert cues as OpenFaceFX does, with its flags") },
  { "from-csv", lw_cli_from_csv, N_ ("Convert a capture as OpenFaceFX does, with its flags") },
};

static gboolean
is_read_option (const char *name)
{
  for (const LwFormat *const *format = lw_formats; *format != NULL; format++)
    for (const LwOption *option = (*format)->read_options; option != NULL && option->name != NULL;
         option++)
      if (g_str_equal (option->name, name))
        return TRUE;

  return FALSE;
}

/* Whether the nullable @option is a switch that acts until it is turned off. */
static gboolean
is_on_unasked (const LwOption *option)
{
  return option != NULL && option->kind == LW_OPTION_BOOLEAN
         && g_strcmp0 (option->initial, "false") != 0;
}

void
lw_cli_print_notes (const LwNotes *notes, const char *file)
{
  static const char *const flags[] = { "fps",        "encoding", "method",  "language",
                                       "dictionary", "sounds",   "no-text", NULL };
  g_autofree char *name = file != NULL ? g_filename_display_name (file) : NULL;
  g_autoptr (LwSettings) recipe = lw_recipe_new ();

  for (guint i = 0; i < notes->len; i++)
    {
      const LwNote *note = lw_notes_get (notes, i);
      const char *option = note->option;

      fprintf (stderr, _ ("note: %s%s%s"), name ? name : "", name ? ": " : "", note->text);
      if (option == NULL)
        fputc ('\n', stderr);
      else if (is_on_unasked (lw_settings_find_option (recipe, option)))
        fprintf (stderr, " [--no-%s]\n", option);
      else if (lw_settings_find_option (recipe, option) || g_strv_contains (flags, option))
        fprintf (stderr, " [--%s]\n", option);
      else
        fprintf (stderr, " [--%s %s=…]\n", is_read_option (option) ? "read" : "write", option);
    }
}

gboolean
lw_cli_print (const GString *text, GError **error)
{
  g_autoptr (LwOutput) output = lw_output_open ("-", NULL, error);

  if (output == NULL)
    return FALSE;

  g_string_append_len (lw_output_get_text (output), text->str, text->len);
  return lw_output_commit (output, error);
}

/* GLib would turn quotation marks into "?" in the C locale. */
static void
print_utf8 (const char *text)
{
  fputs (text, stdout);
}

static void
print_usage (FILE *stream)
{
  fputs (_ ("Usage: lipwright-cli COMMAND [ARGUMENT…]\n\n"), stream);
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-10s %s\n", commands[i].name, _ (commands[i].summary));
  fputs (_ ("\n“lipwright-cli COMMAND --help” lists a command’s flags.\n"), stream);
}

static int
run (gsize command, char **args)
{
  g_autofree char *program = g_strconcat ("lipwright-cli ", commands[command].name, NULL);
  g_autoptr (GError) error = NULL;

  g_set_prgname (program);
  lw_cli_catch_signals ();
  if (commands[command].run (args, &error))
    return LW_EXIT_OK;

  fprintf (stderr, "lipwright-cli: %s\n", error->message);
  return g_error_matches (error, LW_ERROR, LW_ERROR_USAGE) ? LW_EXIT_USAGE : LW_EXIT_FAILED;
}

int
main (int argc, char **argv)
{
  const char *name = argc > 1 ? argv[1] : "";

  lw_i18n_setup_program ();
  g_set_print_handler (print_utf8);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (name, commands[i].name))
      return run (i, argv + 1);

  if (g_str_equal (name, "--version"))
    {
      puts ("lipwright-cli " LW_VERSION);
      return LW_EXIT_OK;
    }

  if (g_str_equal (name, "--help") || g_str_equal (name, "-h") || g_str_equal (name, "help"))
    {
      print_usage (stdout);
      return LW_EXIT_OK;
    }

  if (argc > 1)
    fprintf (stderr, _ ("lipwright-cli: there is no command “%s”\n\n"), name);
  print_usage (stderr);
  return LW_EXIT_USAGE;
}
