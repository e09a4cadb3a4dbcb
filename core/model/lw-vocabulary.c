#include "model/lw-vocabulary.h"

#include "model/lw-i18n.h"
#include "model/lw-rig.h"
#include "model/lw-silence.h"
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
  [LW_VOCABULARY_ROMAJI] = { "romaji", N_ ("Japanese phones"), TRUE, TRUE },
  [LW_VOCABULARY_SAMPA] = { "sampa", N_ ("SAMPA phones"), TRUE, TRUE },
  [LW_VOCABULARY_VOWELS] = { "vowels", N_ ("Five vowels") },
  [LW_VOCABULARY_CUSTOM] = { "custom", N_ ("Custom names") },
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

/* An IPA letter that has no row of its own looks like the phone that a transcript makes of it. */
static void
add_ipa_letters (Table *tables)
{
  g_autoptr (GPtrArray) rows = lw_table_load_rows ("ipa-phones.tsv");

  for (guint i = 0; i < rows->len; i++)
    {
      char **row = rows->pdata[i];
      const char *language = row[0], *letters = row[1];
      g_autofree char *phone = g_ascii_strdown (row[2], -1);
      const Shape *shape = g_hash_table_lookup (tables[LW_VOCABULARY_CMU39].shapes, phone);

      /* Capitals are eSpeak NG's own names. */
      if (*language != '*' || shape == NULL || strpbrk (letters, G_CSET_A_2_Z) != NULL
          || g_hash_table_contains (tables[LW_VOCABULARY_IPA].shapes, letters))
        continue;

      for (LwModel model = 0; model < LW_N_MODELS; model++)
        add_shape ("ipa", model, shape->visemes[LW_MODEL_NATURAL], letters, tables);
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
      add_ipa_letters (tables);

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

static gboolean
is_spelled_by_letters (LwVocabulary self)
{
  return self == LW_VOCABULARY_IPA || self == LW_VOCABULARY_SAMPA;
}

/* Marks of stress, length, tone and quality do not change the mouth. */
static const char *
skip_marks (LwVocabulary self, const char *text)
{
  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);
      GUnicodeType type = g_unichar_type (c);

      if (self == LW_VOCABULARY_SAMPA && c == '_' && text[1] != '\0')
        text++;
      else if (self == LW_VOCABULARY_SAMPA
                 ? c >= 128 || strchr ("\"%:~='`\\", *text) == NULL
                 : c != ':' && type != G_UNICODE_MODIFIER_LETTER
                     && type != G_UNICODE_MODIFIER_SYMBOL && !g_unichar_ismark (c))
        break;
    }

  return text;
}

/* Finds the longest phone that begins @text, and moves past it and its marks. */
static const Shape *
cut_phone (LwVocabulary self, const char **text)
{
  const char *start = skip_marks (self, *text);
  gunichar parts[G_UNICHAR_MAX_DECOMPOSITION_LENGTH];
  const Shape *shape = NULL;
  gsize length = strnlen (start, MAX_SHAPE_BYTES);
  char plain[6];

  while (length > 0 && (shape = find_exact (self, start, length)) == NULL)
    length--;

  /* A letter may come composed with its mark, as "ã" does. */
  if (shape == NULL && self == LW_VOCABULARY_IPA && *start != '\0')
    {
      g_unichar_fully_decompose (g_utf8_get_char (start), FALSE, parts, G_N_ELEMENTS (parts));
      shape = find_exact (self, plain, g_unichar_to_utf8 (parts[0], plain));
      length = g_utf8_next_char (start) - start;
    }

  *text = skip_marks (self, start + length);
  return shape;
}

/* ARPAbet marks stress with a digit, and romaji length with a colon. A label of IPA or SAMPA is
 * taken by its first phone. */
static const Shape *
find_shape (LwVocabulary self, const char *name)
{
  const char *marks = self == LW_VOCABULARY_CMU39 ? "012" : self == LW_VOCABULARY_ROMAJI ? ":" : "";
  gsize length = strlen (name);
  const Shape *shape;

  if (length > 1 && strchr (marks, name[length - 1]))
    length--;

  shape = find_exact (self, name, length);
  return shape == NULL && is_spelled_by_letters (self) ? cut_phone (self, &name) : shape;
}

static gboolean
is_vowel (const Shape *shape)
{
  return shape != NULL && shape->visemes[LW_MODEL_NATURAL] >= LW_VISEME_AA;
}

gboolean
lw_vocabulary_has (LwVocabulary self, const char *name)
{
  const Shape *first;

  if (!is_spelled_by_letters (self))
    return find_shape (self, name) != NULL;

  /* A diphthong is one phone too. */
  first = cut_phone (self, &name);
  return first != NULL
         && (*name == '\0'
             || (is_vowel (first) && is_vowel (cut_phone (self, &name)) && *name == '\0'));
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
  const Shape *shape = find_exact (self, name, strlen (name));

  if (shape == NULL && lw_shape_is_silence (name))
    return LW_VISEME_SIL;
  if (shape == NULL)
    shape = find_shape (self, name);

  return shape != NULL ? shape->visemes[model] : LW_VISEME_UNKNOWN;
}

const char *
lw_vocabulary_get_shape (LwVocabulary self, LwViseme viseme, LwModel model)
{
  g_return_val_if_fail (viseme >= 0 && viseme < LW_N_VISEMES, NULL);

  return get_table (self)->written[model][viseme];
}
