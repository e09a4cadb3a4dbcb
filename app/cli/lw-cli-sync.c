#include <math.h>

#include "audio/lw-decode.h"
#include "cli/lw-cli-flags.h"
#include "cli/lw-cli.h"
#include "io/lw-json-writer.h"
#include "io/lw-number.h"
#include "jobs/lw-line-up.h"
#include "model/lw-i18n.h"

#define DECIMALS 3

static void
describe_as_json (GString *out, const LwSync *sync)
{
  LwJsonWriter json = { out };

  lw_json_begin (&json, NULL, '{');
  lw_json_put_number (&json, "offset", sync->offset, DECIMALS);
  lw_json_put_number (&json, "confidence", sync->confidence, DECIMALS);
  lw_json_end (&json, '}');
}

static void
describe_as_text (GString *out, const LwSync *sync)
{
  g_autoptr (GString) offset = g_string_new (NULL);

  if (!lw_sync_has_offset (sync))
    {
      g_string_append_printf (out, "%s\n", lw_sync_describe (sync));
      return;
    }

  lw_number_append (offset, sync->offset, DECIMALS);
  g_string_append_printf (
    out,
    _ (
      "Offset: %s s, to add to the track\nConfidence: %.0f%%. %s\nTo apply it, give “convert” the flag --shift=%s\n"),
    offset->str, fmin (floor (sync->confidence * 100), 99), lw_sync_describe (sync), offset->str);
}

static LwDocument *
combine (const LwInputs *inputs, LwNotes *notes)
{
  LwDocument *document;

  for (guint i = 0; i < inputs->sources->len; i++)
    lw_notes_extend (notes, ((const LwSource *) inputs->sources->pdata[i])->notes, NULL);

  document = lw_inputs_combine (inputs, notes);
  if (document->sound_offset != 0)
    lw_notes_add (
      notes, _ ("the project already moves the track by %.3f s; this offset is in place of that"),
      -document->sound_offset);

  return document;
}

static gboolean
report (const LwSync *sync, gboolean as_json, LwNotes *notes, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (as_json)
    describe_as_json (out, sync);
  else
    describe_as_text (out, sync);
  if (as_json && sync->verdict >= LW_SYNC_WEAK)
    lw_notes_add (notes, "%s", lw_sync_describe (sync));

  if (!lw_cli_print (out, error))
    return FALSE;

  lw_cli_print_notes (notes, NULL);
  return TRUE;
}

gboolean
lw_cli_sync (char **args, GError **error)
{
  gboolean as_json = FALSE;
  g_autofree char *voice = NULL;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &as_json,
                                     _ ("Print the offset and the confidence as JSON") },
                                   { "voice", 0, 0, G_OPTION_ARG_STRING, &voice,
                                     _ ("The speaker to match, by name or number"), _ ("NAME") },
                                   { 0 } };
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwInputs) inputs = NULL;
  g_autoptr (LwSound) sound = NULL;
  g_auto (LwFlags) flags = { 0 };
  LwSync sync;

  lw_flags_init (&flags, _ ("TRACK SOUND"),
                 _ ("Proposes the seconds to add to a track to line it up with a sound."));
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_flags_add_reading (&flags);
  lw_flags_add_language (&flags);

  if (!lw_flags_parse (&flags, args, error)
      || (inputs = lw_flags_read_inputs (&flags, error)) == NULL)
    return FALSE;
  if (inputs->sources->len == 0 || inputs->sound_path == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("name a cue or capture file, and a sound"));

  document = combine (inputs, notes);
  if (voice != NULL && !lw_settings_set (document->recipe, "voice", voice, error))
    return FALSE;

  sound = lw_sound_load (inputs->sound_path, NULL, error);
  if (sound == NULL)
    return FALSE;

  lw_notes_extend (notes, sound->notes, NULL);
  return lw_line_up (document, sound, &sync, notes, error) && report (&sync, as_json, notes, error);
}
