#include "jobs/lw-revise.h"

#include "bake/lw-mix.h"

typedef struct
{
  const LwDocument *present;
  const LwDocument *before;
  const LwDocument *after;
  LwDocument *result;
  gboolean replaces_edits;
} Revision;

/* Voices */

/* Voices made from one reading share their words, even where there are none. */
static const LwVoice *
find_relative (const LwDocument *document, const LwVoice *voice)
{
  for (guint i = 0; i < document->voices->len; i++)
    if (((const LwVoice *) document->voices->pdata[i])->script[0] == voice->script[0])
      return document->voices->pdata[i];

  return NULL;
}

static const LwVoice *
find_namesake (const LwDocument *document, const char *name)
{
  for (guint i = 0; i < document->voices->len; i++)
    if (g_str_equal (((const LwVoice *) document->voices->pdata[i])->name, name))
      return document->voices->pdata[i];

  return NULL;
}

static gboolean
is_edited (const LwVoice *voice, const LwVoice *original)
{
  if (voice->script[0] != original->script[0] || voice->cues->len != original->cues->len)
    return TRUE;

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const LwCue *other = lw_voice_get_cue (original, i);

      if (cue->end != other->end || cue->shape != other->shape)
        return TRUE;
    }

  return FALSE;
}

/* Returns the place of the first voice to go, or else the end. */
static guint
remove_stale_voices (Revision *self)
{
  guint place = G_MAXUINT;

  for (guint i = 0; i < self->before->voices->len; i++)
    {
      const LwVoice *old = self->before->voices->pdata[i];
      const LwVoice *mine = find_relative (self->result, old);
      guint index;

      if (find_relative (self->after, old) != NULL)
        continue;

      if (mine == NULL)
        mine = find_namesake (self->result, old->name);
      self->replaces_edits |=
        mine == NULL || is_edited (mine, old) || !g_str_equal (mine->name, old->name);
      if (g_ptr_array_find (self->result->voices, mine, &index))
        {
          g_ptr_array_remove_index (self->result->voices, index);
          place = MIN (place, index);
        }
    }

  return MIN (place, self->result->voices->len);
}

static LwVoice *
name_apart (const LwVoice *voice, const LwDocument *document)
{
  LwVoice *copy = lw_voice_new_like (voice);

  g_array_append_vals (copy->cues, voice->cues->data, voice->cues->len);
  for (guint number = 2; find_namesake (document, copy->name) != NULL; number++)
    {
      g_free (copy->name);
      copy->name = g_strdup_printf ("%s (%u)", voice->name, number);
    }

  return copy;
}

static void
revise_voices (Revision *self)
{
  guint place = remove_stale_voices (self);

  for (guint i = 0; i < self->after->voices->len; i++)
    if (find_relative (self->before, self->after->voices->pdata[i]) == NULL)
      g_ptr_array_insert (self->result->voices, place++,
                          name_apart (self->after->voices->pdata[i], self->result));

  /* The chosen voice may have gone with its file. */
  if (lw_document_get_active_voice (self->result, NULL) == NULL)
    lw_settings_set (self->result->recipe, "voice", NULL, NULL);
}

/* Curves and events */

static const LwChannel *
find_channel (const LwDocument *document, const char *name)
{
  int index = lw_channel_array_find (document->channels, name);

  return index >= 0 ? document->channels->pdata[index] : NULL;
}

static void
revise_channels (Revision *self)
{
  g_ptr_array_set_size (self->result->channels, 0);

  for (guint i = 0; i < self->present->channels->len; i++)
    {
      const LwChannel *mine = self->present->channels->pdata[i];
      const LwChannel *old = find_channel (self->before, mine->name);
      const LwChannel *fresh = find_channel (self->after, mine->name);
      const LwChannel *chosen = fresh == old ? mine : fresh;

      self->replaces_edits |= chosen != mine && mine != old;
      if (chosen != NULL)
        g_ptr_array_add (self->result->channels, lw_channel_ref (chosen));
    }

  for (guint i = 0; i < self->after->channels->len; i++)
    {
      const LwChannel *fresh = self->after->channels->pdata[i];

      if (fresh != find_channel (self->before, fresh->name)
          && find_channel (self->present, fresh->name) == NULL)
        g_ptr_array_add (self->result->channels, lw_channel_ref (fresh));
    }
}

static GHashTable *
new_event_set (const LwDocument *document)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < document->events->len; i++)
    g_hash_table_add (set, document->events->pdata[i]);

  return set;
}

/* An edited event cannot be told from a new one, so once a file's events were edited, those made
 * by hand go with them. */
static void
revise_events (Revision *self)
{
  g_autoptr (GHashTable) present = new_event_set (self->present);
  g_autoptr (GHashTable) before = new_event_set (self->before);
  g_autoptr (GHashTable) after = new_event_set (self->after);
  GPtrArray *events = self->result->events;
  gboolean were_edited = FALSE;

  for (guint i = 0; i < self->before->events->len; i++)
    were_edited |= !g_hash_table_contains (after, self->before->events->pdata[i])
                   && !g_hash_table_contains (present, self->before->events->pdata[i]);
  self->replaces_edits |= were_edited;

  g_ptr_array_set_size (events, 0);
  for (guint i = 0; i < self->present->events->len; i++)
    {
      const LwEvent *mine = self->present->events->pdata[i];

      if (g_hash_table_contains (before, mine) ? g_hash_table_contains (after, mine) : !were_edited)
        g_ptr_array_add (events, lw_event_ref (mine));
    }

  for (guint i = 0; i < self->after->events->len; i++)
    if (!g_hash_table_contains (before, self->after->events->pdata[i]))
      g_ptr_array_add (events, lw_event_ref (self->after->events->pdata[i]));
  lw_event_array_sort (events);
}

/* The rest */

static void
set_text (char **field, const char *text)
{
  g_free (*field);
  *field = g_strdup (text);
}

static void
revise_sound (Revision *self)
{
  const LwDocument *after = self->after;
  gboolean is_other = self->present->sound_path == NULL
                      || g_strcmp0 (self->before->sound_path, after->sound_path) != 0;

  if (is_other && after->sound_path != NULL)
    set_text (&self->result->sound_path, after->sound_path);
  if ((is_other && after->sound_path != NULL) || self->present->path == NULL)
    set_text (&self->result->sound_name, after->sound_name);
}

/* What the first file says of the whole clip. */
static void
take_heading (LwDocument *result, const LwDocument *after)
{
  set_text (&result->path, after->path);
  result->format = after->format;
  result->rate = after->rate;
  result->counts_frames = after->counts_frames;
  result->is_pose = after->is_pose;
  result->timecode = after->timecode;
}

static void
revise_duration (Revision *self)
{
  LwDocument *result = self->result;

  result->duration =
    MAX (self->after->duration, self->before->path == NULL ? self->present->duration : 0);
  for (guint i = 0; i < result->voices->len; i++)
    result->duration = MAX (result->duration, lw_voice_get_duration (result->voices->pdata[i]));
  for (guint i = 0; i < result->channels->len; i++)
    {
      const LwChannel *channel = result->channels->pdata[i];

      result->duration = MAX (result->duration, channel->times[channel->n_keys - 1]);
    }
}

LwDocument *
lw_document_revise (const LwDocument *present,
                    const LwDocument *before,
                    const LwDocument *after,
                    gboolean *replaces_edits)
{
  LwDocument *result = lw_document_copy (present);
  Revision self = { present, before, after, result };

  revise_voices (&self);
  revise_channels (&self);
  revise_events (&self);
  revise_sound (&self);
  revise_duration (&self);

  /* Recovered work has a first file that is no longer among the files. */
  if (after->path != NULL && (before->path != NULL || present->path == NULL))
    take_heading (result, after);
  if (after->neutral != before->neutral)
    {
      g_clear_pointer (&result->neutral, g_ptr_array_unref);
      result->neutral = after->neutral != NULL ? g_ptr_array_ref (after->neutral) : NULL;
    }

  g_hash_table_remove_all (result->kept);
  lw_document_inherit_kept (result, after);
  if (before->path == NULL)
    lw_document_inherit_kept (result, present);

  *replaces_edits = self.replaces_edits;
  return result;
}
