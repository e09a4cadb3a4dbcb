#include "bake/mouth/lw-shape-map.h"

#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-recipe.h"

static gboolean
fail_not_a_viseme (const char *name, GError **error)
{
  g_autoptr (GString) visemes = g_string_new (NULL);

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    g_string_append_printf (visemes, "%s%s", viseme > 0 ? ", " : "", lw_viseme_get_name (viseme));

  return lw_fail (error, LW_ERROR_USAGE, _ ("“%s” is not a viseme; map takes %s"), name,
                  visemes->str);
}

gboolean
lw_shape_map_init (LwShapeMap *self, const LwSettings *recipe, GError **error)
{
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (recipe, "map");
  GHashTableIter iter;
  gpointer shape, name;

  self->model = lw_recipe_get_model (recipe);
  self->own = g_hash_table_new (NULL, NULL);
  self->nn_is_l = FALSE;
  self->drawings = NULL;

  g_hash_table_iter_init (&iter, pairs);
  while (g_hash_table_iter_next (&iter, &shape, &name))
    {
      LwViseme viseme = lw_viseme_from_name (name);

      if (viseme == LW_VISEME_UNKNOWN)
        return fail_not_a_viseme (name, error);
      g_hash_table_insert (self->own, (gpointer) g_intern_string (shape), GINT_TO_POINTER (viseme));
    }

  return TRUE;
}

void
lw_shape_map_clear (LwShapeMap *self)
{
  g_clear_pointer (&self->own, g_hash_table_unref);
  g_clear_pointer (&self->drawings, lw_mouth_files_free);
}

/* The phones that drawings tell from the others of their viseme. */
static const struct
{
  const char *l[9];
  const char *w[5];
} drawn_phones[LW_N_VOCABULARIES] = {
  [LW_VOCABULARY_CMU39] = { { "L", "EL" }, { "W" } },
  [LW_VOCABULARY_IPA] = { { "l", "ɫ", "ɭ", "ʎ", "ɬ", "ɮ", "ʟ", "ȴ" }, { "w", "ɥ", "ʍ", "ɰ" } },
  [LW_VOCABULARY_ROMAJI] = { { NULL }, { "w" } },
  [LW_VOCABULARY_SAMPA] = { { "l", "L", "K", "5" }, { "w", "W", "H", "M\\" } },
};

/* A label may have a mark of stress before its phone, and any marks after. */
static gboolean
is_one_of (const char *label, const char *const *phones)
{
  while (*label != '\0' && g_utf8_strchr ("ˈˌ\"%'", -1, g_utf8_get_char (label)) != NULL)
    label = g_utf8_next_char (label);

  for (; *phones != NULL; phones++)
    if (g_str_has_prefix (label, *phones))
      return TRUE;

  return FALSE;
}

/* Whether @shape, which is of @viseme, is a phone that shares that with L but shows no tongue. */
static gboolean
is_n (const LwShapeMap *self, const LwVoice *voice, const char *shape, LwViseme viseme)
{
  return viseme == LW_VISEME_NN && self->model == LW_MODEL_NATURAL
         && lw_vocabulary_is_phonetic (voice->vocabulary)
         && !is_one_of (shape, drawn_phones[voice->vocabulary].l);
}

LwViseme
lw_shape_map_get (const LwShapeMap *self, const LwVoice *voice, const char *shape)
{
  gpointer own;
  LwViseme viseme;

  if (g_hash_table_lookup_extended (self->own, shape, NULL, &own))
    return GPOINTER_TO_INT (own);
  if (shape == voice->rest)
    return LW_VISEME_SIL;

  viseme = lw_vocabulary_get_viseme (voice->vocabulary, shape, self->model);
  return self->nn_is_l && is_n (self, voice, shape, viseme) ? LW_VISEME_DD : viseme;
}

LwViseme *
lw_shape_map_dup_visemes (const LwShapeMap *self, const LwVoice *voice)
{
  g_autoptr (GHashTable) first_uses = g_hash_table_new (NULL, NULL);
  LwViseme *visemes = g_new (LwViseme, voice->cues->len);

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const char *shape = lw_voice_get_cue (voice, i)->shape;
      const LwViseme *known = g_hash_table_lookup (first_uses, shape);

      visemes[i] = known != NULL ? *known : lw_shape_map_get (self, voice, shape);
      if (known == NULL)
        g_hash_table_insert (first_uses, (gpointer) shape, &visemes[i]);
    }

  return visemes;
}

gboolean
lw_shape_is_own_drawing (const char *shape, const LwVoice *voice, const LwMouthFiles *drawings)
{
  return drawings != NULL && shape != voice->rest
         && lw_mouth_files_find_extra (drawings, shape) != NULL
         && !lw_vocabulary_has (voice->vocabulary, shape);
}

gboolean
lw_shape_map_check (const LwShapeMap *self, const LwVoice *voice, GError **error)
{
  g_autofree LwViseme *visemes = lw_shape_map_dup_visemes (self, voice);
  g_auto (LwNameList) unknown = { 0 };

  for (guint i = 0; i < voice->cues->len; i++)
    if (visemes[i] == LW_VISEME_UNKNOWN
        && !lw_shape_is_own_drawing (lw_voice_get_cue (voice, i)->shape, voice, self->drawings))
      lw_name_list_add (&unknown, lw_voice_get_cue (voice, i)->shape);

  return unknown.count == 0
         || lw_fail (
           error, LW_ERROR_UNSUPPORTED,
           P_ (
             "the shape %s has no viseme; map it to one, under Own Shapes or with --map SHAPE=VISEME",
             "the shapes %s have no visemes; map each to one, under Own Shapes or with --map SHAPE=VISEME",
             unknown.count),
           lw_name_list_finish (&unknown));
}

const char *
lw_shape_map_get_phone_drawing (const LwShapeMap *self,
                                const LwVoice *voice,
                                const char *shape,
                                LwVocabulary vocabulary)
{
  LwViseme viseme;

  if (self->model != LW_MODEL_NATURAL || !lw_vocabulary_is_phonetic (voice->vocabulary)
      || (vocabulary != LW_VOCABULARY_PRESTON_BLAIR && vocabulary != LW_VOCABULARY_RHUBARB)
      || g_hash_table_contains (self->own, shape))
    return NULL;

  viseme = lw_shape_map_get (self, voice, shape);
  if (is_n (self, voice, shape, viseme))
    return lw_vocabulary_get_shape (vocabulary, LW_VISEME_DD, self->model);
  if (viseme == LW_VISEME_U && is_one_of (shape, drawn_phones[voice->vocabulary].w))
    return lw_vocabulary_spell (vocabulary, "WQ");

  return NULL;
}

LwVoice *
lw_shape_map_translate (const LwShapeMap *self,
                        const LwVoice *voice,
                        LwVocabulary vocabulary,
                        GError **error)
{
  gboolean is_same = voice->vocabulary == vocabulary;
  LwVoice *translated;

  if (!is_same && !lw_shape_map_check (self, voice, error))
    return NULL;

  translated = lw_voice_new_like (voice);
  if (!is_same)
    {
      translated->rest = lw_vocabulary_get_shape (vocabulary, LW_VISEME_SIL, self->model);
      g_hash_table_remove_all (translated->spellings);
    }

  for (guint i = 0; i < voice->cues->len; i++)
    {
      const LwCue *cue = lw_voice_get_cue (voice, i);
      const char *shape = lw_shape_is_own_drawing (cue->shape, voice, self->drawings)
                            ? cue->shape
                            : lw_shape_map_get_phone_drawing (self, voice, cue->shape, vocabulary);

      if (shape == NULL && (!is_same || g_hash_table_contains (self->own, cue->shape)))
        shape = lw_vocabulary_get_shape (vocabulary, lw_shape_map_get (self, voice, cue->shape),
                                         self->model);
      lw_voice_add_event (translated, cue->start, shape != NULL ? shape : cue->shape);
    }

  lw_voice_finish (translated, vocabulary, lw_voice_get_duration (voice));
  return translated;
}
