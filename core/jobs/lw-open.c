#include "jobs/lw-open.h"

#include "audio/lw-decode.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

LwInputs *
lw_inputs_new (void)
{
  LwInputs *self = g_new0 (LwInputs, 1);

  self->sources = lw_source_array_new ();
  self->unused_paths = g_ptr_array_new_with_free_func (g_free);
  self->notes = lw_notes_new ();

  return self;
}

LwInputs *
lw_inputs_copy (const LwInputs *self)
{
  LwInputs *copy = lw_inputs_new ();

  for (guint i = 0; i < self->sources->len; i++)
    g_ptr_array_add (copy->sources, lw_source_ref (self->sources->pdata[i]));
  for (guint i = 0; i < self->unused_paths->len; i++)
    g_ptr_array_add (copy->unused_paths, g_strdup (self->unused_paths->pdata[i]));
  copy->sound_path = g_strdup (self->sound_path);
  lw_notes_extend (copy->notes, self->notes, NULL);

  return copy;
}

void
lw_inputs_free (LwInputs *self)
{
  g_ptr_array_unref (self->sources);
  g_ptr_array_unref (self->unused_paths);
  g_ptr_array_unref (self->notes);
  g_free (self->sound_path);
  g_free (self);
}

gboolean
lw_is_take_sidecar (const char *path)
{
  static const char *const names[] = { "take.json",           "thumbnail.jpg",
                                       "frame_log.csv",       "audio_metadata.json",
                                       "video_metadata.json", NULL };

  return g_strv_contains (names, lw_path_get_last_part (path));
}

/* Fails with a usage error unless the format of some source has that option. */
static gboolean
check_option (const LwInputs *self, const char *name, GError **error)
{
  g_autoptr (LwSettings) settings = NULL;
  const LwSource *source = NULL;

  for (guint i = self->sources->len; i-- > 0;)
    {
      source = self->sources->pdata[i];
      if (lw_settings_find_option (source->settings, name) != NULL)
        return TRUE;
    }
  if (source == NULL)
    return TRUE;

  settings = lw_format_new_read_settings (source->format);
  lw_settings_set (settings, name, NULL, error);
  g_prefix_error (error, "%s: ", source->format->id);
  return FALSE;
}

static void
note_passed_over (LwInputs *self, const char *path, const char *reason)
{
  g_autofree char *name = g_filename_display_basename (path);

  g_ptr_array_add (self->unused_paths, g_strdup (path));
  lw_notes_add (self->notes, _ ("%s is not used: %s"), name, reason);
}

static gboolean
has_known_length (const char *path)
{
  double duration;

  return lw_sound_probe (path, FALSE, &duration, NULL) && duration >= 0;
}

/* Of two sounds, one that needs no video decoder is the better. */
static void
choose_sound (LwInputs *self, char **chosen, const char *path)
{
  gboolean is_better = *chosen == NULL || (!has_known_length (*chosen) && has_known_length (path));

  if (*chosen != NULL)
    note_passed_over (self, is_better ? *chosen : path, _ ("a document has one sound"));

  if (is_better)
    lw_set_string (chosen, path);
}

gboolean
lw_inputs_add (LwInputs *self,
               const char *const *paths,
               const LwFormat *format,
               GHashTable *options,
               GError **error)
{
  g_autofree char *sound = NULL;

  for (const char *const *path = paths; *path != NULL; path++)
    {
      g_autoptr (GError) failure = NULL;
      LwSource *source;

      if (lw_sound_is_likely (*path))
        {
          if (!lw_input_check_path (*path, NULL, error))
            return FALSE;
          choose_sound (self, &sound, *path);
          continue;
        }

      source = lw_source_read (*path, format, options, &failure);
      if (source != NULL)
        {
          g_ptr_array_add (self->sources, source);
        }
      else if (paths[1] != NULL && lw_is_take_sidecar (*path))
        {
          note_passed_over (self, *path, _ ("it only describes the take"));
        }
      else
        {
          g_propagate_error (error, g_steal_pointer (&failure));
          return FALSE;
        }
    }

  if (sound != NULL)
    {
      g_free (self->sound_path);
      self->sound_path = g_steal_pointer (&sound);
    }

  return TRUE;
}

LwInputs *
lw_inputs_read (const char *const *paths,
                const char *id,
                GHashTable *options,
                GHashTable *optional,
                GError **error)
{
  g_autoptr (LwInputs) self = lw_inputs_new ();
  const LwFormat *format = NULL;
  GHashTableIter iter;
  gpointer name;

  if (id != NULL && (format = lw_format_find_reader (id, error)) == NULL)
    return NULL;
  if (!lw_inputs_add (self, paths, format, options, error))
    return NULL;

  g_hash_table_iter_init (&iter, options);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    if ((optional == NULL || !g_hash_table_contains (optional, name))
        && !check_option (self, name, error))
      return NULL;

  return g_steal_pointer (&self);
}
