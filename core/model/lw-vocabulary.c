#include "model/lw-vocabulary.h"

#include "model/lw-i18n.h"
#include "model/lw-rig.h"
#include "model/lw-table.h"

#define MAX_SHAPE_BYTES 32

static const struct
{
  const char *id;
  const char *label;
  gboolean is_phonetic;
  gboolean keeps_case; /* "t" and "T" are different sounds */
} vocabularies[LW_N_VOCABULARIES] = {
  [LW_VOCABULARY_PRESTON_BLAIR] = { "preston_blair", N_ ("Preston Blair") },
  [LW_VOCABULARY_RHUBARB] = { "rhubarb", N_ ("Rhubarb") },
  [LW_VOCABULARY_FLEMING_DOBBS] = { "fleming_dobbs", N_ ("Fleming-Dobbs") },
  [LW_VOCABULARY_CMU39] = { "cmu39", N_ ("CMU phones"), TRUE },
  [LW_VOCABULARY_META] = { "meta", N_ ("Meta visemes") },
  [LW_VOCABULARY_MICROSOFT] = { "microsoft", N_ ("Microsoft visemes") },
  [LW_VOCABULARY_POLLY] = { "polly", N_ ("Polly visemes"), FALSE, TRUE },
  [LW_VOCABULARY_IPA] = { "ipa", N_ ("IPA phones"), TRUE, TRUE },
  [LW_VOCABULARY_SAMPA] = { "sampa", N_ ("SAMPA phones"), TRUE, TRUE },
  [LW_VOCABULARY_CUSTOM] = { "custom", N_ ("Own names") },
};

typedef struct
{
  const char *name;
  LwViseme visemes[LW_N_MODELS];
} Shape;

typedef struct
{
  GHashTable *shapes; /* from a name, in lower case unless case counts, to its Shape */
  const char *written[LW_N_MODELS][LW_N_VISEMES];
} Table;

static void
add_shape (const char *id, LwModel model, LwViseme viseme, const char *name, gpointer data)
{
  LwVocabulary vocabulary = lw_vocabulary_from_id (id);
  Table *table = (Table *) data + vocabulary;
  g_autofree char *key =
    vocabularies[vocabulary].keeps_case ? g_strdup (name) : g_ascii_strdown (name, -1);
  Shape *shape = g_hash_table_lookup (table->shapes, key);

  if (shape == NULL)
    {
      shape = g_new (Shape, 1);
      shape->name = g_intern_string (name);
      g_hash_table_insert (table->shapes, g_steal_pointer (&key), shape);
    }

  shape->visemes[model] = viseme;
  if (table->written[model][viseme] == NULL)
    table->written[model][viseme] = shape->name;
}

/* A drawn vocabulary is also a rig, which says how each viseme is written. The classic model
 * reads a shape as the first viseme that the rig sends to it. */
static void
apply_rig (Table *table, const LwRig *rig, LwModel model)
{
  for (guint i = 0; rig != NULL && i < rig->targets->len; i++)
    {
      const LwTarget *target = lw_rig_get_target (rig, i);
      g_autofree char *key = g_ascii_strdown (target->name, -1);
      Shape *shape = g_hash_table_lookup (table->shapes, key);

      for (LwViseme viseme = LW_N_VISEMES - 1; shape != NULL && viseme >= 0; viseme--)
        if (target->weights[viseme] > 0)
          {
            table->written[model][viseme] = shape->name;
            if (model == LW_MODEL_CLASSIC)
              shape->visemes[model] = viseme;
          }
    }
}

static const Table *
get_table (LwVocabulary self)
{
  static Table tables[LW_N_VOCABULARIES];
  static gsize loaded;

  if (g_once_init_enter (&loaded))
    {
      for (LwVocabulary v = 0; v < LW_N_VOCABULARIES; v++)
        tables[v].shapes = g_hash_table_new (g_str_hash, g_str_equal);
      lw_table_foreach ("shapes.tsv", add_shape, tables);

      for (LwVocabulary v = 0; v < LW_N_VOCABULARIES; v++)
        for (LwModel model = 0; model < LW_N_MODELS; model++)
          apply_rig (&tables[v], lw_rig_get_preset (vocabularies[v].id, model), model);
      g_once_init_leave (&loaded, TRUE);
    }

  return &tables[self];
}

static const Shape *
find_exact (LwVocabulary self, const char *name, gsize length)
{
  char key[MAX_SHAPE_BYTES];

  if (length >= sizeof key)
    return NULL;

  for (gsize i = 0; i < length; i++)
    key[i] = vocabularies[self].keeps_case ? name[i] : g_ascii_tolower (name[i]);
  key[length] = '\0';

  return g_hash_table_lookup (get_table (self)->shapes, key);
}

/* Phones carry marks that do not change the mouth: ARPAbet's stress digit, and IPA's and SAMPA's
 * stress, length and second vowel. */
static const Shape *
find_shape (LwVocabulary self, const char *name)
{
  gsize length = strlen (name);
  const Shape *shape;

  if (self == LW_VOCABULARY_CMU39 && length > 1 && strchr ("012", name[length - 1]))
    length--;

  shape = find_exact (self, name, length);
  if (shape != NULL || (self != LW_VOCABULARY_IPA && self != LW_VOCABULARY_SAMPA))
    return shape;

  if (g_str_has_prefix (name, "ˈ") || g_str_has_prefix (name, "ˌ") || *name == '"' || *name == '%')
    name = g_utf8_next_char (name);
  for (length = MIN (strlen (name), MAX_SHAPE_BYTES); shape == NULL && length > 0; length--)
    shape = find_exact (self, name, length);

  return shape;
}

const char *
lw_vocabulary_get_id (LwVocabulary self)
{
  return vocabularies[self].id;
}

const char *
lw_vocabulary_get_label (LwVocabulary self)
{
  return _ (vocabularies[self].label);
}

LwVocabulary
lw_vocabulary_from_id (const char *id)
{
  for (LwVocabulary v = 0; v < LW_N_VOCABULARIES; v++)
    if (g_ascii_strcasecmp (id, vocabularies[v].id) == 0)
      return v;

  return LW_VOCABULARY_CUSTOM;
}

gboolean
lw_vocabulary_is_phonetic (LwVocabulary self)
{
  return vocabularies[self].is_phonetic;
}

const char *
lw_vocabulary_spell (LwVocabulary self, const char *name)
{
  const Shape *shape = find_shape (self, name);
  g_autofree char *stressed = NULL;

  if (shape == NULL)
    return NULL;
  if (g_ascii_strcasecmp (shape->name, name) == 0)
    return shape->name;
  if (self != LW_VOCABULARY_CMU39)
    return g_intern_string (name);

  stressed = g_strconcat (shape->name, name + strlen (shape->name), NULL);
  return g_intern_string (stressed);
}

LwViseme
lw_vocabulary_get_viseme (LwVocabulary self, const char *name, LwModel model)
{
  const Shape *shape = find_shape (self, name);

  return shape != NULL ? shape->visemes[model] : LW_VISEME_UNKNOWN;
}

const char *
lw_vocabulary_get_shape (LwVocabulary self, LwViseme viseme, LwModel model)
{
  g_return_val_if_fail (viseme >= 0 && viseme < LW_N_VISEMES, NULL);

  return get_table (self)->written[model][viseme];
}

/* Rests are left out, since nearly every vocabulary knows them. */
static guint
count_known (LwVocabulary self, GHashTable *shapes)
{
  GHashTableIter iter;
  gpointer name;
  guint known = 0;

  g_hash_table_iter_init (&iter, shapes);
  while (g_hash_table_iter_next (&iter, &name, NULL))
    known += find_shape (self, name) != NULL && g_ascii_strcasecmp (name, "rest") != 0;

  return known;
}

LwVocabulary
lw_vocabulary_infer (GHashTable *shapes, LwVocabulary preferred)
{
  LwVocabulary best = preferred;
  guint most = count_known (preferred, shapes);

  /* The later ones would claim any name by its first letter; their readers ask for them. */
  for (LwVocabulary v = 0; v <= LW_VOCABULARY_META; v++)
    {
      guint known = count_known (v, shapes);

      if (known > most)
        {
          best = v;
          most = known;
        }
    }

  return most == 0 && g_hash_table_size (shapes) > 1 ? LW_VOCABULARY_CUSTOM : best;
}
