#include "model/lw-document.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-notes.h"
#include "model/lw-recipe.h"
#include "model/lw-speaker-name.h"

static void
clear_file (gpointer file)
{
  g_free (((LwDocumentFile *) file)->path);
}

static LwDocument *
document_new (LwSettings *recipe)
{
  LwDocument *self = g_atomic_rc_box_new0 (LwDocument);

  self->files = g_array_new (FALSE, FALSE, sizeof (LwDocumentFile));
  g_array_set_clear_func (self->files, clear_file);
  self->voices = g_ptr_array_new_with_free_func ((GDestroyNotify) lw_voice_unref);
  self->channels = lw_channel_array_new ();
  self->events = lw_event_array_new ();
  self->expression_stack = lw_expression_layer_array_new ();
  self->expression_clips = lw_expression_layer_array_new ();
  self->recipe = recipe;
  self->exports =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) lw_settings_free);
  self->kept =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ref_string_release);

  return self;
}

LwDocument *
lw_document_new (void)
{
  return document_new (lw_recipe_new ());
}

static void
copy_export (gpointer id, gpointer settings, gpointer copy)
{
  lw_document_set_export (copy, id, settings);
}

void
lw_document_set_exports (LwDocument *self, GHashTable *exports)
{
  g_hash_table_foreach (exports, copy_export, self);
}

LwDocument *
lw_document_copy (const LwDocument *self)
{
  LwDocument *copy = document_new (lw_settings_copy (self->recipe));

  copy->path = g_strdup (self->path);
  copy->format = self->format;
  lw_document_inherit_files (copy, self);
  copy->rate = self->rate;
  copy->duration = self->duration;
  copy->timecode = self->timecode;
  copy->counts_frames = self->counts_frames;
  copy->is_pose = self->is_pose;
  copy->has_reversed_shifts = self->has_reversed_shifts;
  copy->sound_name = g_strdup (self->sound_name);
  copy->sound_path = g_strdup (self->sound_path);
  copy->sound_offset = self->sound_offset;
  copy->video_path = g_strdup (self->video_path);
  copy->mouths_path = g_strdup (self->mouths_path);
  lw_document_set_exports (copy, self->exports);

  for (guint i = 0; i < self->voices->len; i++)
    g_ptr_array_add (copy->voices, lw_voice_ref (self->voices->pdata[i]));
  for (guint i = 0; i < self->channels->len; i++)
    g_ptr_array_add (copy->channels, lw_channel_ref (self->channels->pdata[i]));
  for (guint i = 0; i < self->events->len; i++)
    g_ptr_array_add (copy->events, lw_event_ref (self->events->pdata[i]));
  copy->expression = self->expression;
  for (guint i = 0; i < self->expression_stack->len; i++)
    g_ptr_array_add (copy->expression_stack,
                     lw_expression_layer_ref (self->expression_stack->pdata[i]));
  for (guint i = 0; i < self->expression_clips->len; i++)
    g_ptr_array_add (copy->expression_clips,
                     lw_expression_layer_ref (self->expression_clips->pdata[i]));
  if (self->corrections != NULL)
    copy->corrections = g_ptr_array_ref (self->corrections);
  if (self->cast != NULL)
    copy->cast = g_ptr_array_ref (self->cast);
  if (self->neutral != NULL)
    copy->neutral = g_ptr_array_ref (self->neutral);
  lw_document_inherit_kept (copy, self);

  return copy;
}

LwDocument *
lw_document_ref (const LwDocument *self)
{
  return g_atomic_rc_box_acquire ((LwDocument *) self);
}

static void
clear_document (gpointer data)
{
  LwDocument *self = data;

  g_free (self->path);
  g_array_unref (self->files);
  g_free (self->sound_name);
  g_free (self->sound_path);
  g_free (self->video_path);
  g_free (self->mouths_path);
  g_clear_pointer (&self->corrections, g_ptr_array_unref);
  g_clear_pointer (&self->cast, g_ptr_array_unref);
  g_hash_table_unref (self->exports);
  g_ptr_array_unref (self->voices);
  g_ptr_array_unref (self->channels);
  g_ptr_array_unref (self->events);
  g_ptr_array_unref (self->expression_stack);
  g_ptr_array_unref (self->expression_clips);
  g_clear_pointer (&self->neutral, g_ptr_array_unref);
  lw_settings_free (self->recipe);
  g_hash_table_unref (self->kept);
}

void
lw_document_unref (LwDocument *self)
{
  g_atomic_rc_box_release_full (self, clear_document);
}

void
lw_document_add_file (LwDocument *self, const char *path, LwFileRole role)
{
  /* A program may change its working folder before it exports. */
  g_autofree char *folder = g_path_is_absolute (path) ? g_strdup ("") : g_get_current_dir ();
  LwDocumentFile file = { g_build_filename (folder, path, NULL), role };

  g_array_append_val (self->files, file);
}

void
lw_document_inherit_files (LwDocument *self, const LwDocument *other)
{
  for (guint i = 0; i < other->files->len; i++)
    {
      const LwDocumentFile *file = &g_array_index (other->files, LwDocumentFile, i);

      lw_document_add_file (self, file->path, file->role);
    }
}

void
lw_document_set_recipe (LwDocument *self, const LwSettings *recipe)
{
  LwSettings *old = self->recipe;

  self->recipe = lw_settings_copy (recipe);
  lw_settings_free (old);
}

void
lw_document_set_export (LwDocument *self, const char *id, const LwSettings *settings)
{
  g_hash_table_insert (self->exports, (gpointer) g_intern_string (id), lw_settings_copy (settings));
}

void
lw_document_add_voice (LwDocument *self, LwVoice *voice)
{
  g_ptr_array_add (self->voices, voice);
  self->duration = MAX (self->duration, lw_voice_get_duration (voice));
}

void
lw_document_add_channel (LwDocument *self, LwChannel *channel)
{
  g_ptr_array_add (self->channels, channel);
  self->duration = MAX (self->duration, channel->times[channel->n_keys - 1]);
}

gboolean
lw_document_has_shifts (const LwDocument *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    if (lw_arkit_is_sideways_shift (((const LwChannel *) self->channels->pdata[i])->unit))
      return TRUE;

  return FALSE;
}

void
lw_document_inherit_sides (LwDocument *self, const LwDocument *other)
{
  for (guint i = 0; i < other->channels->len; i++)
    {
      const LwChannel *channel = other->channels->pdata[i];

      if (lw_arkit_is_sideways_shift (channel->unit)
          && g_ptr_array_find (self->channels, channel, NULL))
        self->has_reversed_shifts = other->has_reversed_shifts;
    }
}

void
lw_document_keep (LwDocument *self, const char *key, const char *text)
{
  g_hash_table_insert (self->kept, (gpointer) key, g_ref_string_new (text));
}

const char *
lw_document_get_kept (const LwDocument *self, const char *key)
{
  return g_hash_table_lookup (self->kept, key);
}

void
lw_document_inherit_kept (LwDocument *self, const LwDocument *other)
{
  GHashTableIter iter;
  gpointer key, text;

  g_hash_table_iter_init (&iter, other->kept);
  while (g_hash_table_iter_next (&iter, &key, &text))
    if (!g_hash_table_contains (self->kept, key))
      g_hash_table_insert (self->kept, key, g_ref_string_acquire (text));
}

gboolean
lw_document_uses_option (const LwDocument *self, const LwOption *option)
{
  const char *character = lw_settings_get (self->recipe, "character");
  LwNeeds has = 0;

  /* The parts of Repair count only while it is on. */
  if (option->stage == LW_STAGE_REPAIR && !g_str_equal (option->name, "repair")
      && !lw_settings_get_boolean (self->recipe, "repair"))
    return FALSE;

  if (self->voices->len > 0)
    has |= LW_NEEDS_CUES;
  if (self->channels->len > 0)
    has |= LW_NEEDS_CURVES;
  if (lw_settings_get_boolean (self->recipe, "gestures"))
    has |= LW_NEEDS_GESTURES;
  if (lw_document_get_kept (self, LW_KEPT_VARIANTS) != NULL
      || lw_settings_is_set (self->recipe, "events-file"))
    has |= LW_NEEDS_VARIANTS;

  has |= character != NULL ? LW_NEEDS_CHARACTER : LW_NEEDS_NO_CHARACTER;
  if (character != NULL
      && !g_regex_match_simple ("\\.vrm$", character, G_REGEX_CASELESS | G_REGEX_RAW, 0))
    has |= LW_NEEDS_PLAIN_CHARACTER;

  return (option->needs & ~has) == 0;
}

gboolean
lw_document_has_expressions (const LwDocument *self)
{
  return self->expression_clips->len > 0 || !lw_unit_weights_are_zero (&self->expression);
}

double
lw_document_get_start (const LwDocument *self)
{
  double start = self->voices->len == 0 && self->channels->len > 0 ? self->duration : 0;

  for (guint i = 0; i < self->channels->len; i++)
    {
      const LwChannel *channel = self->channels->pdata[i];

      start = MIN (start, channel->times[0]);
    }

  return start;
}

const LwChannel *
lw_document_get_rows (const LwDocument *self)
{
  for (guint i = 0; i < self->channels->len; i++)
    {
      const LwChannel *channel = self->channels->pdata[i];

      if (channel->keying == LW_KEYS_SAMPLED)
        return channel;
    }

  return NULL;
}

double
lw_document_get_sound_start (const LwDocument *self)
{
  if (!self->counts_frames && lw_document_get_rows (self) == NULL)
    return self->sound_offset;

  return 0 - lw_grid_round (LW_GRID (self->rate), -self->sound_offset, LW_ROUND_NEAREST);
}

LwRange
lw_document_get_crop (const LwDocument *self)
{
  LwRange crop = { lw_settings_get_number (self->recipe, "start"), self->duration };

  if (lw_settings_get_boolean (self->recipe, "from-first-frame"))
    crop.start = MAX (crop.start, lw_document_get_start (self));
  if (lw_settings_is_set (self->recipe, "end"))
    crop.end = MIN (crop.end, lw_settings_get_number (self->recipe, "end"));

  return crop;
}

const LwVoice *
lw_document_find_voice (const LwDocument *self, const char *name)
{
  for (guint i = 0; i < self->voices->len; i++)
    if (g_str_equal (((const LwVoice *) self->voices->pdata[i])->name, name))
      return self->voices->pdata[i];

  return NULL;
}

/* By its number, or else by its name in another letter case. */
static const LwVoice *
find_voice_loosely (const LwDocument *self, const char *wanted, GError **error)
{
  g_auto (LwNameList) names = { 0 };
  const LwVoice *similar = NULL;
  guint64 number;

  for (guint i = 0; i < self->voices->len; i++)
    {
      const LwVoice *voice = self->voices->pdata[i];

      if (similar == NULL && lw_speaker_names_match (voice->name, wanted))
        similar = voice;
      lw_name_list_add (&names, voice->name);
    }

  if (names.count == 0)
    g_set_error (error, LW_ERROR, LW_ERROR_USAGE,
                 _ ("there is no voice “%s”: the input has no cues"), wanted);
  else if (g_ascii_string_to_unsigned (wanted, 10, 1, self->voices->len, &number, NULL))
    return self->voices->pdata[number - 1];
  else if (similar == NULL)
    g_set_error (error, LW_ERROR, LW_ERROR_USAGE, _ ("there is no voice “%s”; the voices are %s"),
                 wanted, lw_name_list_finish (&names));

  return similar;
}

const LwVoice *
lw_document_get_active_voice (const LwDocument *self, GError **error)
{
  const char *wanted = lw_settings_get (self->recipe, "voice");

  if (wanted != NULL)
    {
      const LwVoice *named = lw_document_find_voice (self, wanted);

      return named != NULL ? named : find_voice_loosely (self, wanted, error);
    }

  for (guint i = 0; i < self->voices->len; i++)
    if (lw_voice_speaks (self->voices->pdata[i]))
      return self->voices->pdata[i];

  return self->voices->len > 0 ? self->voices->pdata[0] : NULL;
}
