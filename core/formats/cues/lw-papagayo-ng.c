/* Papagayo-NG's .pg2, and its JSON export of a single voice. */

#include <math.h>

#include "formats/cues/lw-papagayo-project.h"
#include "formats/cues/lw-papagayo-script.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-readable.h"
#include "model/lw-limits.h"

/* The member that lists the items of each level. */
static const char *const level_names[LW_N_SCRIPT_LEVELS] = { "phrases", "words", "phonemes" };

static LwSniff
sniff (LwInput *input)
{
  return lw_json_root_has (input, "voices") || lw_json_root_has (input, "phrases") ? LW_SNIFF_YES
                                                                                   : LW_SNIFF_NO;
}

static double
read_frame (const LwJson *item, const char *name, LwRate rate)
{
  double frame = lw_json_read_number (item, name);

  if (frame != floor (frame))
    lw_notes_add (item->input->notes, _ ("frame numbers with a fraction are rounded down"));

  return lw_input_check_time (item->input, 0, lw_rate_get_time (rate, frame)) ? floor (frame) : 0;
}

static void
read_items (const LwJson *parent, LwScriptLevel level, LwVoice *voice, LwRate rate)
{
  LwJson list = lw_json_get_member (parent, level_names[level]);
  gboolean is_phoneme = level == LW_SCRIPT_PHONEMES;

  for (guint i = 0; i < lw_json_get_length (&list) && lw_input_ok (parent->input); i++)
    {
      LwJson item = lw_json_get_element (&list, i);
      LwJson tags = lw_json_get_member (&item, "tags");
      const char *text = lw_json_read_string (&item, "text");
      double first = read_frame (&item, is_phoneme ? "frame" : "start_frame", rate);
      double last = is_phoneme ? first : read_frame (&item, "end_frame", rate);

      if (is_phoneme && *text == '\0')
        lw_json_fail (&item, _ ("the cue has no shape"));

      lw_papagayo_add_item (voice, rate, level, g_strdup (text),
                            lw_json_is_array (&tags) ? lw_json_print (&tags) : NULL, first, last);
      if (!is_phoneme)
        read_items (&item, level + 1, voice, rate);
    }
}

static LwVoice *
read_voice (const LwJson *json, LwRate rate)
{
  LwVoice *voice =
    lw_voice_new (lw_json_read_string_or (json, "name", LW_FIRST_VOICE_NAME), "rest");

  voice->text = g_strdup (lw_json_read_string_or (json, "text", ""));
  read_items (json, LW_SCRIPT_PHRASES, voice, rate);

  return voice;
}

/* Papagayo-NG has been seen to export a project of 60 fps as one of 24. */
static LwRate
read_export_rate (const LwReading *reading, double fps)
{
  if (lw_settings_is_set (reading->settings, "true-fps"))
    return lw_reading_keep_rate (
      reading, lw_rate_get_fps (lw_settings_get_rate (reading->settings, "true-fps")));

  lw_notes_add_for (reading->input->notes, "true-fps",
                    _ ("the file says %g fps, but Papagayo-NG’s export can state the wrong rate"),
                    fps);
  return lw_reading_keep_rate (reading, fps);
}

static gboolean
read_ng (LwReading *reading)
{
  g_autoptr (GPtrArray) voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);
  LwJson root = lw_json_get_root (reading->input);
  LwJson list = lw_json_get_member (&root, "voices");
  const char *set = lw_json_read_string_or (&root, "phoneme_set", "preston_blair");
  double fps = lw_json_read_number (&root, "fps");
  LwRate rate = reading->document->rate =
    list.node != NULL ? lw_reading_keep_rate (reading, fps) : read_export_rate (reading, fps);
  double n_frames;

  reading->document->counts_frames = TRUE;
  reading->document->sound_name = g_strdup (lw_json_read_string_or (&root, "sound_path", NULL));

  if (list.node != NULL)
    {
      n_frames = ceil (lw_json_read_number_or (&root, "sound_duration", 0));
      for (guint i = 0; i < lw_json_get_length (&list) && lw_input_ok (reading->input); i++)
        {
          LwJson voice = lw_json_get_element (&list, i);

          g_ptr_array_add (voices, read_voice (&voice, rate));
        }
    }
  else
    {
      n_frames = read_frame (&root, "end_frame", rate) + 1;
      g_ptr_array_add (voices, read_voice (&root, rate));
    }

  return lw_input_ok (reading->input)
         && lw_papagayo_add_voices (reading, voices,
                                    g_ascii_strcasecmp (set, "CMU_39") == 0
                                      ? LW_VOCABULARY_CMU39
                                      : lw_vocabulary_from_id (set),
                                    lw_rate_get_time (rate, n_frames));
}

static void
write_items (LwJsonWriter *json,
             const LwVoice *voice,
             LwScriptLevel level,
             guint first,
             guint count,
             LwRate rate)
{
  lw_json_begin (json, level_names[level], '[');

  for (guint i = 0; i < count; i++)
    {
      const LwScriptItem *item = lw_voice_get_script_item (voice, level, first + i);
      gboolean is_phoneme = level == LW_SCRIPT_PHONEMES;

      (is_phoneme ? lw_json_begin_inline : lw_json_begin) (json, NULL, '{');
      lw_json_put_integer (json, "id", i);
      lw_json_put_string (json, "text", item->text);
      lw_json_put_integer (json, is_phoneme ? "frame" : "start_frame",
                           lw_papagayo_get_first_frame (item, rate));
      if (!is_phoneme)
        lw_json_put_integer (json, "end_frame", lw_papagayo_get_last_frame (item, rate));
      lw_json_put_raw (json, "tags", item->tags != NULL ? item->tags : "[]");
      if (!is_phoneme)
        write_items (json, voice, level + 1, item->first_child, item->n_children, rate);
      lw_json_end (json, '}');
    }

  lw_json_end (json, ']');
}

static void
write_used_phonemes (LwJsonWriter *json, const LwVoice *voice)
{
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);

  lw_json_begin_inline (json, "used_phonemes", '[');
  for (guint i = 0; i < voice->script[LW_SCRIPT_PHONEMES]->len; i++)
    {
      char *text = lw_voice_get_script_item (voice, LW_SCRIPT_PHONEMES, i)->text;

      if (g_hash_table_add (used, text))
        lw_json_put_string (json, NULL, text);
    }
  lw_json_end (json, ']');
}

static void
write_voice (LwJsonWriter *json, const LwVoice *voice, LwRate rate)
{
  guint n_phrases = voice->script[LW_SCRIPT_PHRASES]->len;
  gint64 first = 0;
  gint64 last = 0;

  if (n_phrases > 0)
    {
      first =
        lw_papagayo_get_first_frame (lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, 0), rate);
      last = lw_papagayo_get_last_frame (
        lw_voice_get_script_item (voice, LW_SCRIPT_PHRASES, n_phrases - 1), rate);
    }

  lw_json_begin (json, NULL, '{');
  lw_json_put_string (json, "name", voice->name);
  lw_json_put_integer (json, "start_frame", first);
  lw_json_put_integer (json, "end_frame", last);
  lw_json_put_string (json, "text", voice->text != NULL ? voice->text : "");
  lw_json_put_integer (json, "num_children",
                       (gint64) n_phrases + voice->script[LW_SCRIPT_WORDS]->len
                         + voice->script[LW_SCRIPT_PHONEMES]->len);
  write_items (json, voice, LW_SCRIPT_PHRASES, 0, n_phrases, rate);
  write_used_phonemes (json, voice);
  lw_json_end (json, '}');
}

/* The project has one set. Voices that are silent, or use only common names, look like the
 * default, so any other wins. */
static const char *
get_phoneme_set (const GPtrArray *voices)
{
  for (guint i = 0; i < voices->len; i++)
    {
      LwVocabulary vocabulary = ((const LwVoice *) voices->pdata[i])->vocabulary;

      if (vocabulary == LW_VOCABULARY_CMU39)
        return "CMU_39";
      if (vocabulary == LW_VOCABULARY_RHUBARB || vocabulary == LW_VOCABULARY_FLEMING_DOBBS)
        return lw_vocabulary_get_id (vocabulary);
    }

  return "preston_blair";
}

static gboolean
write_ng (LwWriting *writing, GError **error)
{
  g_auto (LwPapagayoProject) project = { 0 };
  LwJsonWriter json = { writing->out };

  if (!lw_papagayo_project_init (&project, writing, "speech", error))
    return FALSE;

  lw_json_begin (&json, NULL, '{');
  lw_json_put_integer (&json, "version", 2);
  lw_json_put_string (&json, "sound_path", project.sound);
  lw_json_put_integer (&json, "fps", lw_rate_get_fps (project.rate));
  lw_json_put_integer (&json, "sound_duration", project.n_frames);
  lw_json_put_integer (&json, "num_voices", project.voices->len);
  lw_json_put_string (&json, "phoneme_set", get_phoneme_set (project.voices));

  lw_json_begin (&json, "voices", '[');
  for (guint i = 0; i < project.voices->len; i++)
    write_voice (&json, project.voices->pdata[i], project.rate);
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');

  return lw_check_readable_tree (writing->out, error);
}

static const LwOption read_options[] = {
  { "true-fps", N_ ("True frame rate"), N_ ("The rate of a JSON export that states the wrong one"),
    LW_OPTION_RATE, NULL, LW_MIN_FPS, LW_MAX_FPS },
  { 0 },
};

static const LwOption write_options[] = { LW_OPTION_PAPAGAYO_VOCABULARY, LW_OPTION_SOUND, { 0 } };

const LwFormat lw_format_papagayo_ng = {
  .id = "papagayo-ng",
  .label = N_ ("Papagayo-NG project"),
  .suffixes = { ".pg2" },
  .group = LW_FORMAT_CUES,
  .sniff = sniff,
  .read = read_ng,
  .read_options = read_options,
  .write = write_ng,
  .write_options = write_options,
  .needs = { LW_PAYLOAD_CUES, .counts_frames = TRUE, .holds_every_voice = TRUE },
  .refine_needs = lw_papagayo_refine_needs,
  .usage = N_ ("Keep it beside its sound, and open it in Papagayo-NG. Every voice is written."),
};
