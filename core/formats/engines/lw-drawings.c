#include "formats/engines/lw-drawings.h"

#include "bake/rig/lw-retarget.h"
#include "face/lw-drawing-names.h"
#include "model/lw-sort.h"

/* Which drawing shows each shape. */
typedef struct
{
  LwVocabulary vocabulary;
  LwModel model;
  GHashTable *drawings; /* from an interned shape to an index into the names */
} Art;

static void
art_clear (Art *self)
{
  g_clear_pointer (&self->drawings, g_hash_table_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Art, art_clear)

/* The set of mouths that knows most of the user's @shapes, and then most of the art's @names. */
static void
choose_vocabulary (Art *self, const GList *shapes, const GPtrArray *names)
{
  static const LwVocabulary drawn[] = { LW_VOCABULARY_RHUBARB, LW_VOCABULARY_PRESTON_BLAIR,
                                        LW_VOCABULARY_FLEMING_DOBBS, LW_VOCABULARY_META };
  guint64 best = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (drawn); i++)
    {
      g_autoptr (GHashTable) drawings = lw_drawing_names_match (names, drawn[i]);
      guint64 score = g_hash_table_size (drawings);

      for (const GList *shape = shapes; shape != NULL; shape = shape->next)
        if (lw_vocabulary_spell (drawn[i], shape->data) != NULL)
          score += names->len + 1;

      if (i == 0 || score > best)
        {
          art_clear (self);
          self->vocabulary = drawn[i];
          self->drawings = g_steal_pointer (&drawings);
          best = score;
        }
    }
}

void
lw_drawings_refine_needs (LwWriterNeeds *needs, const LwSettings *settings, const GPtrArray *names)
{
  g_autoptr (GHashTable) chosen = lw_settings_dup_pairs (settings, "drawings");
  g_autoptr (GList) shapes = lw_list_sorted_keys (chosen);
  g_auto (Art) art = { 0 };

  choose_vocabulary (&art, shapes, names);
  needs->payload = LW_PAYLOAD_DRAWINGS;
  needs->vocabulary = art.vocabulary;
}

static char *
dup_list (const GPtrArray *names)
{
  g_auto (LwNameList) list = { 0 };

  for (guint i = 0; i < names->len; i++)
    lw_name_list_add (&list, names->pdata[i]);

  return g_strdup (lw_name_list_finish (&list));
}

/* The interned name of the user's drawing for @shape, if that is of no set of mouths; or %NULL. */
static const char *
find_extra (const LwWriting *writing, const char *shape)
{
  const LwMouthFiles *files = writing->plan->shapes.drawings;

  return lw_shape_is_own_drawing (shape, lw_track_get_voice (writing->track), files)
           ? lw_mouth_files_find_extra (files, shape)
           : NULL;
}

/* The index of the name that is @extra, or else of one that ends with that word; or -1. */
static int
find_named (const GPtrArray *names, const char *extra)
{
  int found = -1;

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = names->pdata[i];
      const char *end = name + strlen (name) - MIN (strlen (name), strlen (extra));

      if (g_ascii_strcasecmp (end, extra) != 0)
        continue;
      if (end == name)
        return i;
      if (found < 0
          && (!g_ascii_isalnum (end[-1]) || (g_ascii_islower (end[-1]) && g_ascii_isupper (*end))))
        found = i;
    }

  return found;
}

/* The art shows each of the user's own drawings by its name, unless they have chosen otherwise. */
static void
add_extras (Art *self, const LwWriting *writing, const GPtrArray *names)
{
  const LwVoice *voice = lw_track_get_voice (writing->track);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const char *shape = lw_voice_get_cue (voice, i)->shape;
      const char *extra = find_extra (writing, shape);
      gpointer index;

      if (extra == NULL)
        continue;
      if (!g_hash_table_lookup_extended (self->drawings, extra, NULL, &index))
        index = GINT_TO_POINTER (find_named (names, extra));
      g_hash_table_insert (self->drawings, (gpointer) shape, index);
    }
}

static gboolean
art_init (
  Art *self, const LwWriting *writing, const GPtrArray *names, const char *where, GError **error)
{
  g_autoptr (GHashTable) chosen = lw_settings_dup_pairs (writing->settings, "drawings");
  g_autoptr (GList) shapes = lw_list_sorted_keys (chosen);

  self->model = writing->plan->shapes.model;
  choose_vocabulary (self, shapes, names);

  for (const GList *each = shapes; each != NULL; each = each->next)
    {
      const char *extra = find_extra (writing, each->data);
      const char *shape =
        extra != NULL ? extra : lw_vocabulary_spell (self->vocabulary, each->data);
      const char *name = g_hash_table_lookup (chosen, each->data);
      guint index;

      if (shape == NULL)
        return lw_fail (error, LW_ERROR_USAGE,
                        _ ("“%s” in drawings is not one of the %s mouth shapes"),
                        (const char *) each->data, lw_vocabulary_get_label (self->vocabulary));
      if (!g_ptr_array_find_with_equal_func ((GPtrArray *) names, name, g_str_equal, &index))
        {
          g_autofree char *list = dup_list (names);

          return lw_fail (error, LW_ERROR_UNSUPPORTED, _ ("%s: there is no drawing “%s”, only %s"),
                          where, name, list);
        }

      g_hash_table_insert (self->drawings, (gpointer) shape, GUINT_TO_POINTER (index));
    }

  add_extras (self, writing, names);
  return TRUE;
}

/* The mouth that looks most like @viseme, for art without it. The six basic ones have none. */
static LwViseme
get_stand_in (LwViseme viseme)
{
  switch (viseme)
    {
    case LW_VISEME_SIL:
    case LW_VISEME_FF:
      return LW_VISEME_PP;
    case LW_VISEME_NN:
      return LW_VISEME_E;
    case LW_VISEME_RR:
      return LW_VISEME_O;
    case LW_VISEME_TH:
    case LW_VISEME_DD:
    case LW_VISEME_KK:
    case LW_VISEME_CH:
    case LW_VISEME_I:
      return LW_VISEME_SS;
    default:
      return LW_VISEME_UNKNOWN;
    }
}

/* A viseme may have several shapes, such as U and WQ; the first drawing of any serves. */
static int
find_for_viseme (const Art *self, LwViseme viseme)
{
  GHashTableIter iter;
  gpointer shape, index;
  int first = -1;

  g_hash_table_iter_init (&iter, self->drawings);
  while (viseme != LW_VISEME_UNKNOWN && g_hash_table_iter_next (&iter, &shape, &index))
    if (lw_vocabulary_get_viseme (self->vocabulary, shape, self->model) == viseme
        && (first < 0 || GPOINTER_TO_INT (index) < first))
      first = GPOINTER_TO_INT (index);

  return first;
}

/* Returns the index of the drawing for @shape, or -1. */
static int
find_drawing (const Art *self, const char *shape, LwNameList *replaced)
{
  LwViseme viseme = lw_vocabulary_get_viseme (self->vocabulary, shape, self->model);
  gpointer own;
  int index;

  if (g_hash_table_lookup_extended (self->drawings, shape, NULL, &own))
    return GPOINTER_TO_INT (own);

  index = find_for_viseme (self, viseme);
  if (index >= 0)
    return index;

  lw_name_list_add (replaced, shape);
  return find_for_viseme (self, get_stand_in (viseme));
}

static LwChannel *
draw (const Art *self, const LwWriting *writing, const LwVoice *cues, LwNameList *missing)
{
  g_auto (LwNameList) replaced = { 0 };
  g_auto (LwKeyBuffer) keys = { 0 };
  g_autoptr (LwChannel) steps = NULL;
  double end = lw_voice_get_duration (cues);

  /* The mouth rests once the cues are over, which a crop may not wait for. */
  gboolean is_cut_short = writing->plan->map.source.end < writing->plan->span.end
                          && end > writing->track->duration - LW_SAME_TIME;

  end = MIN (end, writing->track->duration);
  for (guint i = 0; i < cues->cues->len + (!is_cut_short || cues->cues->len == 0); i++)
    {
      LwCue cue = i < cues->cues->len ? *lw_voice_get_cue (cues, i)
                                      : (LwCue){ .start = end, .shape = cues->rest };
      int index = find_drawing (self, cue.shape, &replaced);

      if (index < 0)
        lw_name_list_add (missing, cue.shape);
      lw_key_buffer_add (&keys, cue.start, index);
    }

  if (replaced.count > 0 && missing->count == 0)
    lw_notes_add (writing->notes, _ ("the nearest basic mouth stands in for %s"),
                  lw_name_list_finish (&replaced));

  steps = lw_key_buffer_finish (&keys, "mouth", LW_CHANNEL_NUMBER, LW_KEYS_STEPPED);
  return lw_engine_span_clip (writing, steps, steps->name);
}

LwChannel *
lw_drawings_to_channel (const LwWriting *writing,
                        const GPtrArray *names,
                        const char *where,
                        GError **error)
{
  g_auto (Art) art = { 0 };
  g_auto (LwNameList) missing = { 0 };
  g_autoptr (LwChannel) channel = NULL;
  g_autofree char *list = NULL;

  g_return_val_if_fail (names->len > 0, NULL);

  if (!art_init (&art, writing, names, where, error))
    return NULL;

  /* No key is thinned away from a mouth that only switches. */
  writing->summary->error = 0;
  channel = draw (&art, writing, lw_track_get_voice (writing->track), &missing);
  if (missing.count == 0)
    return g_steal_pointer (&channel);

  list = dup_list (names);
  g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
               _ ("%s: nothing shows the mouth %s among %s; add to drawings (SHAPE=NAME)"), where,
               lw_name_list_finish (&missing), list);
  return NULL;
}

void
lw_drawings_add_chosen (const LwSettings *settings, GPtrArray *names)
{
  g_autoptr (GHashTable) chosen = lw_settings_dup_pairs (settings, "drawings");
  g_autoptr (GList) shapes = lw_list_sorted_keys (chosen);

  for (const GList *shape = shapes; shape != NULL; shape = shape->next)
    {
      const char *name = g_hash_table_lookup (chosen, shape->data);

      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, g_strdup (name));
    }
}

void
lw_drawings_add_extras (const LwWriting *writing, GPtrArray *names)
{
  const LwVoice *voice = lw_track_get_voice (writing->track);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const char *extra = find_extra (writing, lw_voice_get_cue (voice, i)->shape);

      if (extra != NULL && find_named (names, extra) < 0)
        g_ptr_array_add (names, g_strdup (extra));
    }
}

gboolean
lw_drawings_carry (const LwWriting *writing, const LwChannel *channel)
{
  return channel->unit != LW_ARKIT_NONE
           ? lw_arkit_is_speech (channel->unit)
           : lw_rig_match_channel (writing->track->rig, channel) != NULL;
}
