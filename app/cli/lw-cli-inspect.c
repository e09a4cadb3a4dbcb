#include "cli/lw-cli-expression.h"
#include "cli/lw-cli-flags.h"
#include "cli/lw-cli-inspect-model.h"
#include "cli/lw-cli.h"
#include "face/lw-character-file.h"
#include "io/lw-json-events.h"
#include "jobs/lw-align-words.h"
#include "model/lw-correction.h"
#include "model/lw-i18n.h"

#define TIME_DECIMALS 4
#define VALUE_DECIMALS 6

static const char *const kind_names[] = {
  [LW_CHANNEL_WEIGHT] = "weight", [LW_CHANNEL_RADIANS] = "angle", [LW_CHANNEL_DEGREES] = "angle",
  [LW_CHANNEL_POSE] = "pose",     [LW_CHANNEL_NUMBER] = "number",
};

static void
put_timed (LwJsonWriter *json, double start, double end, const char *text)
{
  lw_json_begin_inline (json, NULL, '[');
  lw_json_put_number (json, NULL, start, TIME_DECIMALS);
  lw_json_put_number (json, NULL, end, TIME_DECIMALS);
  lw_json_put_string (json, NULL, text);
  lw_json_end (json, ']');
}

static void
put_voice (LwJsonWriter *json, const LwVoice *voice)
{
  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", voice->name);
  lw_json_put_string (json, "vocabulary", lw_vocabulary_get_id (voice->vocabulary));

  lw_json_begin (json, "cues", '[');
  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);

      put_timed (json, cue->start, cue->end, cue->shape);
    }
  lw_json_end (json, ']');

  lw_json_begin (json, "words", '[');
  for (guint i = 0; i < voice->script[LW_SCRIPT_WORDS]->len; i++)
    {
      const LwScriptItem *word = lw_voice_get_script_item (voice, LW_SCRIPT_WORDS, i);

      put_timed (json, word->start, word->end, word->text);
    }
  lw_json_end (json, ']');
  lw_json_end (json, '}');
}

static void
put_channel (LwJsonWriter *json, const LwChannel *channel)
{
  LwExtent extent = lw_channel_get_extent (channel);

  lw_json_begin_inline (json, NULL, '{');
  lw_json_put_string (json, "name", channel->name);
  lw_json_put_string (json, "kind", kind_names[channel->kind]);
  if (lw_channel_is_angle (channel))
    lw_json_put_string (json, "unit", channel->kind == LW_CHANNEL_RADIANS ? "radians" : "degrees");
  lw_json_put_integer (json, "keys", channel->n_keys);
  lw_json_put_number (json, "min", extent.min, VALUE_DECIMALS);
  lw_json_put_number (json, "max", extent.max, VALUE_DECIMALS);
  lw_json_put_number (json, "peak_time", lw_channel_get_peak_time (channel), TIME_DECIMALS);
  lw_json_end (json, '}');
}

static char *
dup_sound_name (const LwDocument *document)
{
  if (document->sound_name != NULL)
    return g_strdup (document->sound_name);

  return document->sound_path != NULL ? g_filename_display_basename (document->sound_path) : NULL;
}

static void
put_expressions (LwJsonWriter *json, const LwDocument *document)
{
  lw_cli_put_units (json, "expression", &document->expression);

  lw_json_begin (json, "expression_clips", '[');
  for (guint i = 0; i < document->expression_clips->len; i++)
    {
      const LwExpressionLayer *clip = document->expression_clips->pdata[i];

      lw_json_begin_inline (json, NULL, '[');
      lw_json_put_number (json, NULL, clip->span.start, 6);
      lw_json_put_number (json, NULL, clip->span.end, 6);
      lw_json_put_string (json, NULL, clip->label);
      lw_json_end (json, ']');
    }
  lw_json_end (json, ']');
}

static void
append_expressions (GString *out, const LwDocument *document)
{
  guint n_clips = document->expression_clips->len;
  guint n_units = 0;

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    n_units += document->expression.of[unit] != 0;

  if (n_units > 0)
    g_string_append_printf (
      out, P_ ("Expression: %u face unit\n", "Expression: %u face units\n", n_units), n_units);
  if (n_clips > 0)
    g_string_append_printf (out, P_ ("%u expression clip\n", "%u expression clips\n", n_clips),
                            n_clips);
}

static void
put_corrections (LwJsonWriter *json, const LwDocument *document)
{
  g_autoptr (GPtrArray) corrections = lw_document_list_corrections (document);

  lw_json_begin (json, "corrections", '[');
  for (guint i = 0; i < corrections->len; i++)
    put_channel (json, corrections->pdata[i]);
  lw_json_end (json, ']');
}

static void
append_channels (GString *out, const char *title, const GPtrArray *channels)
{
  if (channels->len > 0)
    g_string_append_printf (out, "\n%-32s %-7s %8s %9s %9s\n", title, _ ("Kind"), _ ("Keys"),
                            _ ("Min"), _ ("Max"));

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwExtent extent = lw_channel_get_extent (channel);

      g_string_append_printf (out, "%-32s %-7s %8zu %9.4f %9.4f\n",
                              lw_span_excerpt (lw_span (channel->name)).text,
                              kind_names[channel->kind], channel->n_keys, extent.min, extent.max);
    }
}

static void
describe_as_json (GString *out, const LwDocument *document, const LwNotes *notes)
{
  g_autofree char *sound = dup_sound_name (document);
  g_autofree char *found =
    document->sound_path != NULL ? g_filename_display_name (document->sound_path) : NULL;
  LwJsonWriter json = { out };

  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "format", document->format);
  if (document->rate.denominator == 1)
    lw_json_put_integer (&json, "fps", document->rate.numerator);
  else
    lw_json_put_number (&json, "fps", lw_rate_get_fps (document->rate), TIME_DECIMALS);
  lw_json_put_number (&json, "start", lw_document_get_start (document), TIME_DECIMALS);
  lw_json_put_number (&json, "duration", document->duration, TIME_DECIMALS);
  lw_json_put_string (&json, "audio", sound);
  lw_json_put_string (&json, "audio_path", found);

  lw_json_begin (&json, "voices", '[');
  for (guint i = 0; i < document->voices->len; i++)
    put_voice (&json, document->voices->pdata[i]);
  lw_json_end (&json, ']');

  lw_json_begin (&json, "channels", '[');
  for (guint i = 0; i < document->channels->len; i++)
    put_channel (&json, document->channels->pdata[i]);
  lw_json_end (&json, ']');

  lw_json_put_events (&json, "events", document->events);
  if (lw_document_has_expressions (document))
    put_expressions (&json, document);
  if (lw_document_has_corrections (document))
    put_corrections (&json, document);

  lw_json_put_notes (&json, "notes", notes);
  lw_json_end (&json, '}');
}

static void
describe_as_text (GString *out, const LwDocument *document)
{
  g_autofree char *sound = dup_sound_name (document);
  g_autoptr (GPtrArray) corrections = lw_document_list_corrections (document);

  g_string_append_printf (out, _ ("%s, %.3f s at %g fps\n"),
                          _ (lw_format_find_reader (document->format, NULL)->label),
                          document->duration, lw_rate_get_fps (document->rate));
  if (sound != NULL)
    g_string_append_printf (
      out, document->sound_path != NULL ? _ ("Sound: %s\n") : _ ("Sound: %s (not found)\n"), sound);

  for (guint i = 0; i < document->voices->len; i++)
    {
      const LwVoice *voice = document->voices->pdata[i];

      g_string_append_printf (
        out, P_ ("Voice “%s”: %u cue (%s)\n", "Voice “%s”: %u cues (%s)\n", voice->cues->len),
        lw_span_excerpt (lw_span (voice->name)).text, voice->cues->len,
        lw_vocabulary_get_label (voice->vocabulary));
    }

  append_channels (out, _ ("Channel"), document->channels);
  append_channels (out, _ ("Corrections"), corrections);
  append_expressions (out, document);
  if (document->events->len > 0)
    g_string_append_printf (out, P_ ("%u event\n", "%u events\n", document->events->len),
                            document->events->len);
}

static gboolean
describe_inputs (
  GString *out, const LwFlags *flags, gboolean as_json, LwNotes *notes, GError **error)
{
  g_autoptr (LwInputs) inputs = lw_flags_read_inputs (flags, error);
  g_autoptr (LwDocument) document = NULL;

  if (inputs == NULL)
    return FALSE;
  if (inputs->sources->len == 0)
    {
      g_autofree char *name = g_filename_display_name (flags->files[0]);

      return lw_fail (error, LW_ERROR_UNSUPPORTED,
                      _ ("%s: this is a sound, not a cue or capture file"), name);
    }

  /* A file that is named alone is described as it is. */
  if (inputs->sound_path != NULL && !lw_inputs_align_words (inputs, NULL, error))
    return FALSE;

  for (guint i = 0; i < inputs->sources->len; i++)
    lw_notes_extend (notes, ((const LwSource *) inputs->sources->pdata[i])->notes, NULL);
  document = lw_inputs_combine (inputs, notes);

  if (as_json)
    describe_as_json (out, document, notes);
  else
    describe_as_text (out, document);

  return TRUE;
}

static gboolean
names_one_model (const LwFlags *flags)
{
  return flags->files != NULL && flags->files[1] == NULL && flags->from == NULL
         && lw_character_is_likely (flags->files[0]);
}

gboolean
lw_cli_inspect (char **args, GError **error)
{
  gboolean as_json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &as_json, _ ("Print JSON, with every cue") }, { 0 }
  };
  g_autoptr (GString) out = g_string_new (NULL);
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_auto (LwFlags) flags = { 0 };

  lw_flags_init (&flags, _ ("FILE"), _ ("Says what a cue file, a capture or a 3D model holds."));
  g_option_context_add_main_entries (flags.context, entries, NULL);
  lw_flags_add_reading (&flags);
  lw_flags_add_language (&flags);

  if (!lw_flags_parse (&flags, args, error))
    return FALSE;

  if (names_one_model (&flags) ? !lw_cli_describe_model (out, flags.files[0], as_json, notes, error)
                               : !describe_inputs (out, &flags, as_json, notes, error))
    return FALSE;

  if (!lw_cli_print (out, error))
    return FALSE;
  if (!as_json)
    lw_cli_print_notes (notes, NULL);

  return TRUE;
}
