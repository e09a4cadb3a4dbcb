#include "cli/lw-cli-splice.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "jobs/lw-splice-take.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

static gboolean
on_splice (const char *flag, const char *value, gpointer data, GError **error)
{
  GPtrArray *splices = ((LwFlags *) data)->splices;
  gboolean is_take = g_str_equal (flag, "--splice");

  if (is_take)
    g_ptr_array_add (splices, lw_settings_new (lw_splice_options));
  if (splices->len == 0)
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s goes after --splice FILE"), flag);

  return lw_settings_set (splices->pdata[splices->len - 1],
                          is_take ? "take" : flag + strlen ("--splice-"),
                          value != NULL ? value : "true", error);
}

void
lw_cli_splice_add_flags (LwFlags *flags)
{
  flags->splices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_settings_free);

  for (const LwOption *option = lw_splice_options; option->name != NULL; option++)
    {
      g_autofree char *name = g_strconcat ("splice-", option->name, NULL);
      GOptionEntry entry = {
        g_intern_string (name), 0,  G_OPTION_FLAG_FILENAME, G_OPTION_ARG_CALLBACK, on_splice,
        _ (option->help),       "S"
      };

      if (option->kind == LW_OPTION_FILE)
        {
          entry.long_name = "splice";
          entry.arg_description = "FILE";
        }
      else if (option->kind == LW_OPTION_BOOLEAN)
        {
          entry.flags = G_OPTION_FLAG_NO_ARG;
          entry.arg_description = NULL;
        }
      else if (option->kind == LW_OPTION_TEXT)
        {
          entry.arg_description = "LIST";
        }
      g_option_context_add_main_entries (flags->context, (GOptionEntry[]){ entry, { 0 } }, NULL);
    }
}

gboolean
lw_cli_splice_apply (const LwFlags *flags,
                     const LwCliOutput *output,
                     LwDocument **document,
                     char **sound,
                     LwNotes *notes,
                     GError **error)
{
  const char *model = g_str_equal (output->path, "-") ? "sound" : output->path;

  if (flags->splices->len == 0)
    return TRUE;

  /* The takes are matched by the neutral pose and the sides that the flags give this one. */
  if (!lw_cli_output_check (output, flags, *document, error)
      || !lw_cli_output_read_neutral (flags, *document, error))
    return FALSE;

  for (guint i = 0; i < flags->splices->len; i++)
    {
      const LwSettings *settings = flags->splices->pdata[i];
      LwDocument *spliced = lw_splice_take (*document, NULL, settings, model, NULL, notes, error);

      if (spliced == NULL)
        return FALSE;

      lw_document_unref (*document);
      *document = spliced;
      if (!lw_settings_get_boolean (settings, "sound"))
        continue;

      /* Each sound has those before it, so it takes the place of this run's first. */
      if (*sound == NULL)
        *sound = g_strdup (spliced->sound_path);
      else if (g_rename (spliced->sound_path, *sound) != 0)
        return lw_fail (error, LW_ERROR_PROGRAM, _ ("cannot write %s: %s"), *sound,
                        g_strerror (errno));
      lw_set_string (&spliced->sound_path, *sound);
    }

  if (*sound != NULL)
    {
      g_autofree char *name = g_filename_display_name (*sound);

      lw_notes_add (notes, _ ("the spliced sound is %s"), name);
    }

  return TRUE;
}
