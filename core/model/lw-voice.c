#include "model/lw-voice.h"

#include "model/lw-infer-vocabulary.h"
#include "model/lw-search.h"

static void
clear_script_item (gpointer data)
{
  LwScriptItem *item = data;

  g_free (item->text);
  g_free (item->tags);
}

static LwVoice *
voice_new (const char *name, const char *rest)
{
  LwVoice *self = g_atomic_rc_box_new0 (LwVoice);

  self->name = g_strdup (name);
  self->rest = g_intern_string (rest);
  self->cues = g_array_new (FALSE, FALSE, sizeof (LwCue));
  self->spellings = g_hash_table_new (NULL, NULL);
  self->locks = lw_ranges_new ();
  self->doubts = lw_ranges_new ();

  return self;
}

LwVoice *
lw_voice_new (const char *name, const char *rest)
{
  LwVoice *self = voice_new (name, rest);

  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    {
      self->script[level] = g_array_new (FALSE, FALSE, sizeof (LwScriptItem));
      g_array_set_clear_func (self->script[level], clear_script_item);
    }

  return self;
}

static void
copy_spelling (gpointer shape, gpointer spelling, gpointer spellings)
{
  g_hash_table_insert (spellings, shape, spelling);
}

LwVoice *
lw_voice_new_like (const LwVoice *other)
{
  LwVoice *self = voice_new (other->name, other->rest);

  self->text = g_strdup (other->text);
  self->vocabulary = other->vocabulary;
  g_array_append_vals (self->locks, other->locks->data, other->locks->len);
  g_array_append_vals (self->doubts, other->doubts->data, other->doubts->len);
  g_hash_table_foreach (other->spellings, copy_spelling, self->spellings);
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    self->script[level] = g_array_ref (other->script[level]);

  return self;
}

LwVoice *
lw_voice_copy (const LwVoice *other)
{
  LwVoice *self = lw_voice_new_like (other);

  g_array_append_vals (self->cues, other->cues->data, other->cues->len);
  return self;
}

LwVoice *
lw_voice_ref (const LwVoice *self)
{
  return g_atomic_rc_box_acquire ((LwVoice *) self);
}

static void
clear_voice (gpointer data)
{
  LwVoice *self = data;

  g_free (self->name);
  g_free (self->text);
  g_array_unref (self->cues);
  g_array_unref (self->locks);
  g_array_unref (self->doubts);
  g_hash_table_unref (self->spellings);
  for (LwScriptLevel level = 0; level < LW_N_SCRIPT_LEVELS; level++)
    g_array_unref (self->script[level]);
}

void
lw_voice_unref (LwVoice *self)
{
  g_atomic_rc_box_release_full (self, clear_voice);
}

gboolean
lw_voice_add_event (LwVoice *self, double time, const char *shape)
{
  LwCue cue = { .start = time > 0 ? time : 0, .shape = g_intern_string (shape) };
  gboolean loses_shape = FALSE;
  guint kept = self->cues->len;

  for (; kept > 0 && lw_voice_get_cue (self, kept - 1)->start >= cue.start; kept--)
    {
      const char *replaced = lw_voice_get_cue (self, kept - 1)->shape;

      loses_shape |= replaced != self->rest && replaced != cue.shape;
    }

  if (kept < self->cues->len)
    g_array_set_size (self->cues, kept);
  g_array_append_val (self->cues, cue);

  return loses_shape;
}

void
lw_voice_add_script_item (LwVoice *self, LwScriptLevel level, LwScriptItem item)
{
  GArray *parents = level > 0 ? self->script[level - 1] : NULL;

  if (parents != NULL && parents->len > 0)
    g_array_index (parents, LwScriptItem, parents->len - 1).n_children++;

  item.first_child = level + 1 < LW_N_SCRIPT_LEVELS ? self->script[level + 1]->len : 0;
  item.n_children = 0;
  g_array_append_val (self->script[level], item);
}

void
lw_voice_set_text_from_phrases (LwVoice *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->script[LW_SCRIPT_PHRASES]->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "\n" : "",
                            lw_voice_get_script_item (self, LW_SCRIPT_PHRASES, i)->text);

  g_free (self->text);
  self->text = g_string_free (text, text->len == 0);
}

void
lw_voice_set_rest (LwVoice *self, const char *rest)
{
  const char *old = self->rest;

  self->rest = g_intern_string (rest);
  for (guint i = 0; i < self->cues->len; i++)
    if (lw_voice_get_cue (self, i)->shape == old)
      g_array_index (self->cues, LwCue, i).shape = self->rest;
}

LwVocabulary
lw_voice_infer_vocabulary (const LwVoice *self, LwVocabulary preferred)
{
  g_autoptr (GHashTable) shapes = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->cues->len; i++)
    g_hash_table_add (shapes, (gpointer) lw_voice_get_cue (self, i)->shape);

  return lw_infer_vocabulary (shapes, preferred);
}

/* @known spares looking up the same few names in the vocabulary for every cue. */
static const char *
spell (LwVoice *self, GHashTable *known, const char *written)
{
  const char *shape = g_hash_table_lookup (known, written);

  if (shape == NULL)
    {
      const char *proper = lw_vocabulary_spell (self->vocabulary, written);

      shape = proper != NULL ? proper : written;
      g_hash_table_insert (known, (gpointer) written, (gpointer) shape);
    }

  if (shape != written)
    g_hash_table_insert (self->spellings, (gpointer) shape, (gpointer) written);

  return shape;
}

void
lw_voice_finish (LwVoice *self, LwVocabulary vocabulary, double duration)
{
  g_autoptr (GHashTable) known = g_hash_table_new (NULL, NULL);
  guint n_cues = 0;
  LwCue *cues;

  self->vocabulary = vocabulary;
  if (self->cues->len == 0 || lw_voice_get_cue (self, 0)->start > 0)
    g_array_prepend_vals (self->cues, &(LwCue){ .shape = self->rest }, 1);

  cues = &g_array_index (self->cues, LwCue, 0);
  for (guint i = 0; i < self->cues->len; i++)
    {
      LwCue cue = { cues[i].start, duration, spell (self, known, cues[i].shape) };

      if (cue.start >= duration || (n_cues > 0 && cues[n_cues - 1].shape == cue.shape))
        continue;
      if (n_cues > 0)
        cues[n_cues - 1].end = cue.start;
      cues[n_cues++] = cue;
    }

  g_array_set_size (self->cues, n_cues);
}

double
lw_voice_get_duration (const LwVoice *self)
{
  return self->cues->len > 0 ? lw_voice_get_cue (self, self->cues->len - 1)->end : 0;
}

gboolean
lw_voice_speaks (const LwVoice *self)
{
  for (guint i = 0; i < self->cues->len; i++)
    if (lw_vocabulary_get_viseme (self->vocabulary, lw_voice_get_cue (self, i)->shape,
                                  LW_MODEL_NATURAL)
        != LW_VISEME_SIL)
      return TRUE;

  return FALSE;
}

guint
lw_voice_find_cue (const LwVoice *self, double time)
{
  guint after = LW_ARRAY_SEARCH_AFTER (self->cues, LwCue, start, time);

  return after > 0 ? after - 1 : 0;
}
