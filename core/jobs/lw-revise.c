#include "jobs/lw-revise.h"

#include <math.h>

#include "audio/speech/lw-speech-result.h"
#include "bake/curves/lw-mix.h"
#include "face/lw-expression-stack.h"
#include "formats/lw-format.h"
#include "model/lw-string.h"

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
        mine = lw_document_find_voice (self->result, old->name);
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
  LwVoice *copy = lw_voice_copy (voice);

  for (guint number = 2; lw_document_find_voice (document, copy->name) != NULL; number++)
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
new_set (const GPtrArray *items)
{
  GHashTable *set = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < items->len; i++)
    g_hash_table_add (set, items->pdata[i]);

  return set;
}

/* Returns the events or clips to keep, borrowed. An edited one cannot be told from a new one, so
 * once a file's were edited, those made by hand go with them. */
static GPtrArray *
revise_items (Revision *self, const GPtrArray *mine, const GPtrArray *old, const GPtrArray *fresh)
{
  g_autoptr (GHashTable) present = new_set (mine);
  g_autoptr (GHashTable) before = new_set (old);
  g_autoptr (GHashTable) after = new_set (fresh);
  GPtrArray *kept = g_ptr_array_new ();
  gboolean were_edited = FALSE;

  for (guint i = 0; i < old->len; i++)
    were_edited |= !g_hash_table_contains (after, old->pdata[i])
                   && !g_hash_table_contains (present, old->pdata[i]);
  self->replaces_edits |= were_edited;

  for (guint i = 0; i < mine->len; i++)
    if (g_hash_table_contains (before, mine->pdata[i])
          ? g_hash_table_contains (after, mine->pdata[i])
          : !were_edited)
      g_ptr_array_add (kept, mine->pdata[i]);

  for (guint i = 0; i < fresh->len; i++)
    if (!g_hash_table_contains (before, fresh->pdata[i]))
      g_ptr_array_add (kept, fresh->pdata[i]);

  return kept;
}

static void
revise_events (Revision *self)
{
  g_autoptr (GPtrArray) kept =
    revise_items (self, self->present->events, self->before->events, self->after->events);

  g_ptr_array_set_size (self->result->events, 0);
  for (guint i = 0; i < kept->len; i++)
    g_ptr_array_add (self->result->events, lw_event_ref (kept->pdata[i]));
  lw_event_array_sort (self->result->events);
}

/* Expressions */

static void
revise_expression_clips (Revision *self)
{
  g_autoptr (GPtrArray) kept =
    revise_items (self, self->present->expression_clips, self->before->expression_clips,
                  self->after->expression_clips);

  g_ptr_array_set_size (self->result->expression_clips, 0);
  for (guint i = 0; i < kept->len; i++)
    g_ptr_array_add (self->result->expression_clips, lw_expression_layer_ref (kept->pdata[i]));
  lw_expression_clips_sort (self->result->expression_clips);
}

/* Takes out the rows for each asset of @rows that the files changed, and puts in any new ones.
 * Returns whether there were any. */
static gboolean
revise_rows (Revision *self, const GPtrArray *rows)
{
  gboolean has_changed = FALSE;

  for (guint i = 0; i < rows->len; i++)
    {
      const char *asset = ((const LwExpressionLayer *) rows->pdata[i])->asset;
      const LwExpressionLayer *old = lw_expression_stack_find (self->before, asset);
      const LwExpressionLayer *fresh = lw_expression_stack_find (self->after, asset);

      if (fresh == old)
        continue;

      has_changed = TRUE;
      self->replaces_edits |= lw_expression_stack_find (self->present, asset) != old;
      if (fresh != NULL)
        lw_expression_stack_put (self->result, fresh);
      else
        lw_expression_stack_set_weight (self->result, NULL, asset, 0, NULL, NULL);
    }

  return has_changed;
}

static void
revise_expression (Revision *self)
{
  gboolean has_changed =
    !lw_unit_weights_equal (&self->before->expression, &self->after->expression);

  has_changed |= revise_rows (self, self->before->expression_stack);
  has_changed |= revise_rows (self, self->after->expression_stack);
  if (!has_changed)
    return;

  lw_expression_stack_rebuild (self->result, NULL);
  if (lw_expression_is_composed (self->after))
    self->result->expression = self->after->expression;
  self->replaces_edits |=
    lw_expression_is_composed (self->present)
    && !lw_unit_weights_equal (&self->present->expression, &self->before->expression);
}

/* The rest */

static void
revise_sound (Revision *self)
{
  const LwDocument *after = self->after;
  gboolean is_other = self->present->sound_path == NULL
                      || g_strcmp0 (self->before->sound_path, after->sound_path) != 0;

  if (is_other && after->sound_path != NULL)
    lw_set_string (&self->result->sound_path, after->sound_path);
  if ((is_other && after->sound_path != NULL) || self->present->path == NULL)
    lw_set_string (&self->result->sound_name, after->sound_name);
}

/* What the first file says of the whole clip. */
static void
take_heading (LwDocument *result, const LwDocument *after)
{
  lw_set_string (&result->path, after->path);
  result->format = after->format;
  result->rate = after->rate;
  result->counts_frames = after->counts_frames;
  result->is_pose = after->is_pose;
  result->timecode = after->timecode;
}

/* An event or a clip that was placed past the files' end has lengthened the document. */
static double
find_end_of_items (const LwDocument *document)
{
  const GPtrArray *clips = document->expression_clips;
  double end = 0;

  for (guint i = 0; i < document->events->len; i++)
    end = MAX (end, ((const LwEvent *) document->events->pdata[i])->time);
  for (guint i = 0; i < clips->len; i++)
    end = MAX (end, ((const LwExpressionLayer *) clips->pdata[i])->span.end);

  return end;
}

static void
revise_duration (Revision *self)
{
  LwDocument *result = self->result;
  double own = self->present->duration;

  if (self->before->path != NULL)
    own = fmin (own, find_end_of_items (result));

  result->duration = MAX (self->after->duration, own);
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
  const char *digest;

  revise_voices (&self);
  revise_channels (&self);
  lw_document_inherit_sides (result, after);
  revise_events (&self);
  revise_expression (&self);
  revise_expression_clips (&self);
  revise_sound (&self);
  revise_duration (&self);

  /* Recovered work has a first file that is no longer among the files, and an expression
   * says nothing of the clip that it joins. */
  if (after->path != NULL && g_strcmp0 (after->format, lw_format_expression.id) != 0
      && (before->path != NULL || present->path == NULL))
    take_heading (result, after);
  if (after->neutral != before->neutral)
    {
      g_clear_pointer (&result->neutral, g_ptr_array_unref);
      result->neutral = after->neutral != NULL ? g_ptr_array_ref (after->neutral) : NULL;
    }

  if (after->corrections != before->corrections)
    {
      self.replaces_edits |= present->corrections != before->corrections;
      g_clear_pointer (&result->corrections, g_ptr_array_unref);
      result->corrections =
        after->corrections != NULL ? g_ptr_array_ref (after->corrections) : NULL;
    }

  g_array_set_size (result->files, 0);
  lw_document_inherit_files (result, after);

  g_hash_table_remove_all (result->kept);
  lw_document_inherit_kept (result, after);
  if (before->path == NULL)
    lw_document_inherit_kept (result, present);

  /* Cues that stay are still those of the sound that they were made from. */
  digest = lw_document_get_kept (present, LW_KEPT_SOUND_DIGEST);
  if (digest != NULL && present->voices->len > 0
      && g_ptr_array_find (result->voices, present->voices->pdata[0], NULL))
    lw_document_keep (result, LW_KEPT_SOUND_DIGEST, digest);

  *replaces_edits = self.replaces_edits;
  return result;
}
