#include "jobs/lw-export.h"

#include "audio/lw-decode.h"
#include "bake/curves/lw-mix.h"
#include "bake/rig/lw-character-rig.h"
#include "edit/lw-align.h"
#include "face/lw-character-cache.h"
#include "formats/capture/lw-frames.h"
#include "formats/engines/lw-gltf-character.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

char *
lw_export_name_after (const char *source, const LwFormat *format)
{
  g_autofree char *stem = lw_format_dup_stem (source);

  return g_strconcat (stem, format->suffixes[0], NULL);
}

gboolean
lw_settings_name_file (const LwSettings *settings, const char *path)
{
  for (guint i = 0; i < lw_settings_get_n_options (settings); i++)
    {
      const LwOption *option = lw_settings_get_option (settings, i);

      if (option->kind == LW_OPTION_FILE && lw_settings_is_set (settings, option->name)
          && lw_path_is_same_file (lw_settings_get (settings, option->name), path))
        return TRUE;
    }

  return FALSE;
}

static void
override (LwSettings *settings, const LwSettings *overrides)
{
  for (guint i = 0; i < lw_settings_get_n_options (overrides); i++)
    {
      const char *name = lw_settings_get_option (overrides, i)->name;

      if (lw_settings_is_set (overrides, name))
        lw_settings_set (settings, name, lw_settings_get (overrides, name), NULL);
    }
}

void
lw_export_override_recipe (LwDocument *document, const LwSettings *recipe)
{
  override (document->recipe, recipe);
}

LwSettings *
lw_export_merge_settings (const LwDocument *document,
                          const LwFormat *format,
                          const LwSettings *overrides)
{
  const LwSettings *saved = g_hash_table_lookup (document->exports, format->id);
  LwSettings *settings =
    saved != NULL ? lw_settings_copy (saved) : lw_settings_new (format->write_options);

  override (settings, overrides);
  return settings;
}

gboolean
lw_export_check_rig (const LwFormat *format, const LwSettings *recipe, GError **error)
{
  const char *rig = lw_settings_get (recipe, "retarget");

  if (rig != NULL && format->bake.rig != NULL && !g_str_equal (rig, format->bake.rig))
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds only the %s rig, not %s"), format->id,
                    format->bake.rig, rig);
  if (rig != NULL && format->group == LW_FORMAT_CUES)
    return lw_fail (error, LW_ERROR_USAGE, _ ("%s holds cues, which have no rig to retarget to"),
                    format->id);

  return TRUE;
}

static gboolean
takes_any_rig (const LwFormat *format)
{
  return format->bake.rig == NULL && format->bake.default_rig == NULL
         && !lw_format_holds_cues (format);
}

/* Engines take the names of the character's shapes, and other formats at most its rig. */
static gboolean
takes_characters_shapes (const LwExport *self)
{
  return self->format->group == LW_FORMAT_ENGINE && takes_any_rig (self->format)
         && lw_settings_is_set (self->document->recipe, "character");
}

gboolean
lw_export_follows_character (const LwFormat *format, const LwSettings *recipe)
{
  return lw_settings_is_set (recipe, "character") && !lw_settings_is_set (recipe, "retarget")
         && takes_any_rig (format);
}

gboolean
lw_export_offers_option (const LwFormat *format, const LwSettings *recipe, const char *name)
{
  return !g_str_equal (format->id, "gltf") || !lw_settings_is_set (recipe, "character")
         || !g_strv_contains (lw_gltf_stand_in_options, name);
}

/* A project opens with any finite value, since edits can pile up to one that no reader takes. */
static gboolean
check_values (const GPtrArray *channels, GError **error)
{
  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      LwExtent extent = lw_channel_get_extent (channel);

      if (!lw_value_is_sane (extent.min) || !lw_value_is_sane (extent.max))
        return lw_fail (error, LW_ERROR_LIMIT,
                        _ ("the curve “%s” has a value that is too large to export"),
                        lw_span_excerpt (lw_span (channel->name)).text);
    }

  return TRUE;
}

static gboolean
check_request (const LwExport *self, GError **error)
{
  const LwDocument *document = self->document;

  if (document->voices->len == 0 && document->channels->len == 0 && document->events->len == 0
      && !lw_document_has_expressions (document))
    return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("there are no cues or curves to export"));

  return lw_export_check_rig (self->format, document->recipe, error)
         && check_values (document->channels, error);
}

static gboolean
check_size (const LwExport *self, double n_keys, GError **error)
{
  return n_keys * self->format->bytes_per_key <= LW_MAX_EXPORT_BYTES
         || lw_fail (
           error, LW_ERROR_LIMIT,
           _ ("the export would pass the limit of 4 GiB; lower its frame rate, or export a part"));
}

/* A format with every frame in it can be judged before anything is baked. */
static double
count_frame_values (const LwExport *self)
{
  const LwDocument *document = self->document;
  LwRate rate = lw_settings_get_rate (document->recipe, "out-fps");
  const LwChannel *first = document->channels->len > 0 ? document->channels->pdata[0] : NULL;
  LwRange crop = lw_document_get_crop (document);
  double n_frames =
    (crop.end - crop.start) * lw_rate_get_fps (lw_rate_is_set (rate) ? rate : document->rate);

  if (!lw_rate_is_set (rate) && first != NULL && first->keying == LW_KEYS_SAMPLED)
    n_frames = MIN (n_frames, first->n_keys);

  return n_frames * MAX (self->format->min_columns, document->channels->len);
}

LwSound *
lw_load_sound_for_bake (const LwDocument *document, LwNotes *notes, GCancellable *cancellable)
{
  g_autoptr (GError) error = NULL;
  LwSound *sound;

  if (!lw_settings_get_boolean (document->recipe, "gestures")
      && !lw_settings_get_boolean (document->recipe, "events"))
    return NULL;

  sound =
    document->sound_path != NULL ? lw_sound_load (document->sound_path, cancellable, &error) : NULL;
  if (error != NULL)
    lw_notes_add (notes, "%s", error->message);
  if (sound == NULL)
    lw_notes_add (notes,
                  _ ("with no sound to follow, stresses are taken from how wide the mouth opens"));

  return sound;
}

static gboolean
has_weights (const GPtrArray *channels)
{
  return lw_channel_array_has_kind (channels, LW_CHANNEL_WEIGHT);
}

/* A format with a rig of its own, such as VRM Animation, suits its characters best in that. */
static gboolean
ask_for_characters_rig (const LwExport *self, LwBakeRequest *request, GError **error)
{
  const LwDocument *document = self->document;
  g_autoptr (LwCharacter) character = NULL;

  if (!lw_export_follows_character (self->format, document->recipe))
    return TRUE;

  character = lw_character_load_cached (lw_settings_get (document->recipe, "character"), error);
  if (character != NULL)
    request->default_rig = lw_character_pick_rig_for (character, document->channels);

  return character != NULL;
}

static LwTrack *
bake (const LwExport *self, LwNotes *notes, GCancellable *cancellable, GError **error)
{
  LwBakeRequest request = self->format->bake;
  g_autoptr (LwSound) sound = NULL;
  g_autoptr (LwTrack) track = NULL;

  if (!request.thins && !check_size (self, count_frame_values (self), error))
    return NULL;

  if (!ask_for_characters_rig (self, &request, error))
    return NULL;

  sound = self->sound != NULL ? lw_sound_ref (self->sound)
                              : lw_load_sound_for_bake (self->document, notes, cancellable);
  request.sound = sound;
  request.is_for_character = takes_characters_shapes (self);
  track = lw_bake (self->document, &request, notes, error);
  if (track != NULL && !has_weights (track->channels)
      && (track->voice != NULL ? lw_voice_speaks (track->voice)
                               : has_weights (self->document->channels))
      && (track->channels->len == 0 || lw_settings_is_set (self->document->recipe, "rig-shapes")))
    {
      g_set_error (
        error, LW_ERROR, LW_ERROR_UNSUPPORTED,
        _ (
          "nothing in this file would move: the chosen shapes and channels leave none of the source’s"));
      return NULL;
    }

  return track != NULL && check_size (self, lw_track_count_keys (track), error)
           ? g_steal_pointer (&track)
           : NULL;
}

static gboolean
uses_character (const LwExport *self, const char *name)
{
  return takes_characters_shapes (self)
         || (g_str_equal (name, "character")
             && lw_export_follows_character (self->format, self->document->recipe));
}

static gboolean
has_effect (const LwExport *self, const char *name)
{
  static const char *const of_curves[] = { "coarticulate", "cue-amount", "retarget", "rig-shapes",
                                           "adjust",       "gain",       "offset",   "channels",
                                           "gestures",     NULL };
  static const char *const of_events[] = { "events", "events-file", "event", NULL };
  static const char *const of_blending[] = { "style",     "intensity",   "jaw-gain",
                                             "lips-gain", "tongue-gain", NULL };
  static const char *const of_cues[] = { "min-hold", "fill-rests", "step", NULL };
  gboolean writes_cues = lw_format_holds_cues (self->format)
                         || lw_settings_is_set (self->settings, "sprite")
                         || lw_settings_is_set (self->settings, "sprites");
  gboolean has_voice = self->document->voices->len > 0;

  if (g_str_has_prefix (name, "character"))
    return !writes_cues && uses_character (self, name);
  if (g_str_equal (name, "gestures") && self->format->group == LW_FORMAT_ENGINE)
    return !self->format->shows_drawings;
  if (g_strv_contains (of_events, name))
    return self->format->group != LW_FORMAT_CUES;
  if (g_strv_contains (of_cues, name))
    return writes_cues || has_voice;
  if (writes_cues
      && (g_strv_contains (of_curves, name)
          || (has_voice && (g_strv_contains (of_blending, name) || g_str_equal (name, "smooth")))))
    return FALSE;
  if (g_str_has_suffix (name, "epsilon"))
    return lw_format_thins (self->format);

  return lw_document_uses_option (self->document, name);
}

static void
note_idle_options (const LwExport *self, LwNotes *notes)
{
  const LwSettings *recipe = self->document->recipe;
  g_auto (LwNameList) idle = { 0 };

  for (guint i = 0; i < lw_settings_get_n_options (recipe); i++)
    {
      const LwOption *option = lw_settings_get_option (recipe, i);

      if (!lw_settings_equals (recipe, option->name, option->initial)
          && !has_effect (self, option->name))
        lw_name_list_add (&idle, option->name);
    }

  if (idle.count > 0)
    lw_notes_add (notes, _ ("with this source and format, these settings change nothing: %s"),
                  lw_name_list_finish (&idle));
}

/* @track is nullable. */
static gboolean
write_file (const LwExport *self,
            const LwTrack *track,
            LwExportSummary *summary,
            LwNotes *notes,
            GCancellable *cancellable,
            GError **error)
{
  gboolean is_named = self->path != NULL && !g_str_equal (self->path, "-");
  g_autofree char *stem =
    is_named ? lw_format_dup_stem (self->path) : lw_document_dup_origin_stem (self->document);
  g_autofree char *name = g_filename_display_name (stem);
  g_autoptr (LwOutput) output = NULL;
  LwRange crop = lw_document_get_crop (self->document);
  LwExportSummary written = { .duration = crop.end - crop.start };
  LwWriting writing;

  output = self->path != NULL ? lw_output_open (self->path, cancellable, error)
                              : lw_output_new_discarding ();
  if (output == NULL)
    return FALSE;

  if (track != NULL)
    written = (LwExportSummary){ track->channels->len, lw_track_count_keys (track), track->duration,
                                 track->error };

  writing = (LwWriting){ self->document, track,    self->settings,
                         name,           output,   lw_output_get_text (output),
                         notes,          &written, self->path };
  if (!self->format->write (&writing, error) || !lw_output_commit (output, error))
    return FALSE;

  if (summary != NULL)
    *summary = written;

  return TRUE;
}

gboolean
lw_export (const LwExport *self,
           LwExportSummary *summary,
           LwNotes *notes,
           GCancellable *cancellable,
           GError **error)
{
  g_autoptr (LwDocument) document = NULL;
  g_autoptr (LwTrack) track = NULL;
  LwExport aligned = *self;

  if (self->format->group == LW_FORMAT_PROJECT)
    return write_file (self, NULL, summary, notes, cancellable, error);

  document = self->format->holds_one_pose ? lw_document_ref (self->document)
                                          : lw_document_align_to_sound (self->document, notes);
  aligned.document = document;
  if (!check_request (&aligned, error))
    return FALSE;
  if (self->format->group != LW_FORMAT_CUES
      && (track = bake (&aligned, notes, cancellable, error)) == NULL)
    return FALSE;
  note_idle_options (&aligned, notes);

  return write_file (&aligned, track, summary, notes, cancellable, error);
}
