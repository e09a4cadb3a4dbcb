#include "model/lw-shape-name.h"

#include "model/lw-rig.h"
#include "model/lw-table.h"
#include "model/lw-vocabulary.h"

#define MAX_SPELLING_BYTES 32

/* A few names mean something else among certain others. Of two, the later one here wins. */
typedef enum
{
  DIALECT_USUAL,
  DIALECT_RHUBARB, /* the letters are drawings, not vowels */
  DIALECT_VOWELS,  /* with an O or a U, the letters are sounds even beside a B */
  DIALECT_CC4,     /* EE is the vowel of “see” */
} Dialect;

typedef struct
{
  GHashTable *meanings; /* from a core to an LwShapeName that has no text */
  GStrv prefixes;
} Spellings;

static const LwShapeName unknown = { .units = { LW_ARKIT_NONE, LW_ARKIT_NONE } };

/* Writes the text up to @end in lower case and without separators. Returns whether it fits. */
static gboolean
make_core (const char *start, const char *end, char *core, gsize size)
{
  gsize length = 0;

  for (const char *c = start; c < end && length < size; c++)
    if (*c != '_' && *c != '-' && *c != '.' && *c != ' ' && *c != ',' && *c != '=')
      core[length++] = g_ascii_isupper (*c) ? *c - 'A' + 'a' : *c;

  core[MIN (length, size - 1)] = '\0';
  return length < size;
}

static const LwShapeName *
look_up (const Spellings *self, const char *start, const char *end)
{
  char core[MAX_SPELLING_BYTES];

  return make_core (start, end, core, sizeof core) ? g_hash_table_lookup (self->meanings, core)
                                                   : NULL;
}

static LwShapeName *
ensure_meaning (Spellings *self, const char *spelling, gssize length)
{
  g_autofree char *core = g_ascii_strdown (spelling, length);

  if (!g_hash_table_contains (self->meanings, core))
    g_hash_table_insert (self->meanings, g_strdup (core), g_memdup2 (&unknown, sizeof unknown));

  return g_hash_table_lookup (self->meanings, core);
}

static void
add_unit (Spellings *self, LwArkit unit)
{
  const char *name = lw_arkit_get_name (unit);
  gboolean is_right = g_str_has_suffix (name, "Right");
  gsize stem = strlen (name) - strlen (is_right ? "Right" : "Left");

  ensure_meaning (self, name, -1)->units[0] = unit;
  if (!is_right && !g_str_has_suffix (name, "Left"))
    return;

  ensure_meaning (self, name, stem + 1)->units[0] = unit;

  /* mouthSmile is both smiles, but a jaw does not go left and right at once. */
  if (strncmp (name, "jaw", stem) != 0 && strncmp (name, "mouth", stem) != 0)
    ensure_meaning (self, name, stem)->units[is_right] = unit;
}

static void
add_row (Spellings *self, const char *meant, char **spellings)
{
  LwViseme viseme = lw_viseme_from_name (meant);
  g_auto (GStrv) units = g_strsplit (viseme == LW_VISEME_UNKNOWN ? meant : "", " ", 2);

  for (guint i = 0; spellings[i] != NULL; i++)
    {
      gboolean is_part = *spellings[i] == '+';
      LwShapeName *meaning = ensure_meaning (self, spellings[i] + is_part, -1);

      meaning->rank = i + 1;
      meaning->is_part = is_part;
      if (viseme != LW_VISEME_UNKNOWN)
        meaning->visemes |= 1U << viseme;
      for (guint side = 0; units[side] != NULL; side++)
        meaning->units[side] = ensure_meaning (self, units[side], -1)->units[0];
    }
}

static const Spellings *
get_spellings (void)
{
  static Spellings self;
  static gsize loaded;

  if (g_once_init_enter (&loaded))
    {
      g_autoptr (GPtrArray) rows = lw_table_load_rows ("spellings.tsv");

      self.meanings = g_hash_table_new (g_str_hash, g_str_equal);
      for (LwArkit unit = 0; unit < LW_ARKIT_N; unit++)
        add_unit (&self, unit);

      for (guint i = 0; i < rows->len; i++)
        {
          char **row = rows->pdata[i];
          g_auto (GStrv) spellings = g_strsplit (row[1], " ", -1);

          if (g_str_equal (row[0], "prefix"))
            self.prefixes = g_steal_pointer (&spellings);
          else
            add_row (&self, row[0], spellings);
        }
      g_once_init_leave (&loaded, TRUE);
    }

  return &self;
}

/* Returns what follows @prefix in @text, or %NULL. */
static const char *
skip_prefix (const char *text, const char *prefix)
{
  gboolean floats = *prefix == '*';

  do
    {
      const char *wanted = prefix + floats;
      const char *c = text;

      for (; *wanted != '\0'; wanted++)
        if (*wanted == '#' && g_ascii_isdigit (*c))
          c += strspn (c, G_CSET_DIGITS);
        else if (*c == *wanted || (g_ascii_isupper (*c) && *c - 'A' + 'a' == *wanted))
          c++;
        else
          break;

      if (*wanted == '\0')
        return c;
    }
  while (floats && *text++ != '\0');

  return NULL;
}

/* Returns what follows the name of a deformer or a mesh, or %NULL. Blender's .L and .001 are not
 * the names of shapes. */
static const char *
skip_owner (const char *start, const char *end)
{
  for (const char *c = end; c > start; c--)
    if ((c[-1] == '.' || c[-1] == ':') && end - c >= 2 && !g_ascii_isdigit (*c)
        && g_ascii_strcasecmp (c, "left") != 0 && g_ascii_strcasecmp (c, "right") != 0)
      return c;

  return NULL;
}

/* Narrows @start and @end to the shape's own name, and returns its meaning. Prefixes come off only
 * until the rest is known, so that jaw.open and V_Open stay whole. */
static const LwShapeName *
parse (const char **start, const char **end)
{
  const Spellings *spellings = get_spellings ();
  const LwShapeName *meaning = NULL;

  /* Autodesk's Character Generator has Kiss_h, and t_AE_AA_h for the teeth. */
  if (*end - *start > 2 && strcmp (*end - 2, "_h") == 0)
    {
      const char *own = skip_owner (*start, *end) != NULL ? skip_owner (*start, *end) : *start;

      *end -= 2;
      *start = *end - own > 2 && skip_prefix (own, "t_") != NULL ? own + 2 : own;
    }

  for (const char *own = *start; own != NULL && meaning == NULL; own = skip_owner (*start, *end))
    {
      meaning = look_up (spellings, *start = own, *end);

      for (char **prefix = spellings->prefixes; *prefix != NULL && meaning == NULL; prefix++)
        {
          const char *rest = skip_prefix (*start, *prefix);

          if (rest != NULL && rest < *end)
            meaning = look_up (spellings, *start = rest, *end);
        }
    }

  return meaning != NULL ? meaning : &unknown;
}

/* The table's synonyms have a rank, and a name without its side has two units. */
static LwArkit
get_own_unit (const LwShapeName *meaning)
{
  return meaning != NULL && meaning->rank == 0 && meaning->units[1] == LW_ARKIT_NONE
           ? meaning->units[0]
           : LW_ARKIT_NONE;
}

LwArkit
lw_arkit_from_name (const char *name)
{
  const char *end = name + strlen (name);

  return get_own_unit (parse (&name, &end));
}

LwArkit
lw_arkit_from_bare_name (const char *name)
{
  return get_own_unit (look_up (get_spellings (), name, name + strlen (name)));
}

void
lw_shape_name_init (LwShapeName *self, const char *text)
{
  const LwTarget *numbered =
    lw_rig_find_target (lw_rig_get_preset ("microsoft", LW_MODEL_NATURAL), text);
  const char *start = text;
  const char *end = text + strlen (text);
  const LwShapeName *meaning = parse (&start, &end);

  /* An angle is no shape. */
  *self = meaning->units[0] < LW_ARKIT_N_WEIGHTS ? *meaning : unknown;
  self->text = text;
  self->core = g_malloc (end - start + 1);
  make_core (start, end, self->core, end - start + 1);

  for (LwViseme viseme = 0; numbered != NULL && viseme < LW_N_VISEMES; viseme++)
    if (numbered->weights[viseme] > 0)
      self->visemes |= 1U << viseme;
}

void
lw_shape_name_clear (LwShapeName *self)
{
  g_clear_pointer (&self->core, g_free);
}

gboolean
lw_shape_name_has_unit (const LwShapeName *self, LwArkit unit)
{
  return unit != LW_ARKIT_NONE && (self->units[0] == unit || self->units[1] == unit);
}

/* The letter of a @core such as "b" or "mouthb", or else 0. */
static char
get_letter (const char *core)
{
  const char *rest = g_str_has_prefix (core, "mouth") ? core + strlen ("mouth") : core;

  return strlen (rest) == 1 ? *rest : '\0';
}

static Dialect
guess_dialect (const LwShapeName *self)
{
  char letter = get_letter (self->core);

  if (g_str_has_suffix (self->text, "B_M_P") || g_str_has_suffix (self->text, "T_L_D_N"))
    return DIALECT_CC4;
  if (letter == 'o' || letter == 'u' || g_str_equal (self->core, "ou"))
    return DIALECT_VOWELS;

  return letter == 'b' || g_str_equal (self->text, "X") ? DIALECT_RHUBARB : DIALECT_USUAL;
}

static void
apply_dialect (LwShapeName *self, Dialect dialect)
{
  char letter = get_letter (self->core);
  LwViseme viseme = LW_VISEME_I;

  /* Among drawings, “mouth_A” is the drawing A. */
  if (dialect == DIALECT_RHUBARB && ((letter >= 'a' && letter <= 'h') || letter == 'x'))
    {
      self->core[0] = letter;
      self->core[1] = '\0';
    }

  if (dialect == DIALECT_RHUBARB && strlen (self->core) == 1)
    viseme = lw_vocabulary_get_viseme (LW_VOCABULARY_RHUBARB, self->core, LW_MODEL_NATURAL);
  else if (dialect != DIALECT_CC4 || !g_str_equal (self->core, "ee"))
    return;

  self->visemes = viseme != LW_VISEME_UNKNOWN ? 1U << viseme : 0;
  self->rank = 0;
}

GArray *
lw_shape_names_new (void)
{
  GArray *names = g_array_new (FALSE, FALSE, sizeof (LwShapeName));

  g_array_set_clear_func (names, (GDestroyNotify) lw_shape_name_clear);
  return names;
}

void
lw_shape_names_add (GArray *names, const char *text, gboolean has_dialect)
{
  LwShapeName name;

  lw_shape_name_init (&name, text);
  name.has_dialect = has_dialect;
  g_array_append_val (names, name);
}

void
lw_shape_names_settle_dialect (GArray *names)
{
  Dialect dialect = DIALECT_USUAL;

  for (guint i = 0; i < names->len; i++)
    {
      const LwShapeName *name = &g_array_index (names, LwShapeName, i);
      Dialect shown = name->has_dialect ? guess_dialect (name) : DIALECT_USUAL;

      dialect = MAX (dialect, shown);
    }

  for (guint i = 0; i < names->len; i++)
    if (g_array_index (names, LwShapeName, i).has_dialect)
      apply_dialect (&g_array_index (names, LwShapeName, i), dialect);
}

gboolean
lw_shape_name_is_rest (const LwShapeName *self)
{
  return self->visemes == 1U << LW_VISEME_SIL || g_str_equal (self->core, "neutral");
}
