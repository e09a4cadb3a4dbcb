#include "face/lw-shape-name.h"

#include "model/lw-rig.h"
#include "model/lw-vocabulary.h"

/* Spellings are lists of cores, likeliest first. A + marks a part. They come from Oculus, VRChat,
 * VRM, VRoid, Character Creator, MMD, Preston Blair and Autodesk's Character Generator. */

static const char *const viseme_spellings[LW_N_VISEMES] = {
  [LW_VISEME_SIL] = "sil silence rest",
  [LW_VISEME_PP] = "pp bmp mbp mpb +mpbup +mpbdown explosive",
  [LW_VISEME_FF] = "ff fv dentallip",
  [LW_VISEME_TH] = "th",
  [LW_VISEME_DD] = "dd tldn nltdr tdi lipopen",
  [LW_VISEME_KK] = "kk kghng kg gk lipopen",
  [LW_VISEME_CH] = "ch chj shch sh affricate",
  [LW_VISEME_SS] = "ss sz s lipopen",
  [LW_VISEME_NN] = "nn tldn nltdr l tdi lipopen",
  [LW_VISEME_RR] = "rr r er",
  [LW_VISEME_AA] = "aa a ah mtha moutha あ aeaa ai vopen",
  [LW_VISEME_E] = "e ee eh mthe mouthe え ae axe vwide",
  [LW_VISEME_I] = "i ih mthi mouthi い ii iy tdi vwide",
  [LW_VISEME_O] = "o oh mtho moutho お aoa tighto",
  [LW_VISEME_U] = "u ou uu mthu mouthu う woo uwu oo vtight",
};

static const struct
{
  LwArkit unit;
  LwArkit other;
  const char *spellings;
} unit_spellings[] = {
  { LW_ARKIT_EYE_BLINK_LEFT, LW_ARKIT_NONE,
    "blinkleft blinkl eyeclosel leyeclose ウィンク２ ウィンク" },
  { LW_ARKIT_EYE_BLINK_RIGHT, LW_ARKIT_NONE,
    "blinkright blinkr eyecloser reyeclose ｳｨﾝｸ２右 ウィンク２右 ウィンク右" },
  { LW_ARKIT_EYE_BLINK_LEFT, LW_ARKIT_EYE_BLINK_RIGHT,
    "blink eyesblink eyesclosed eyeclose まばたき" },
  { LW_ARKIT_EYE_LOOK_UP_LEFT, LW_ARKIT_EYE_LOOK_UP_RIGHT, "lookup eyeslookup" },
  { LW_ARKIT_EYE_LOOK_DOWN_LEFT, LW_ARKIT_EYE_LOOK_DOWN_RIGHT, "lookdown eyeslookdown" },
  { LW_ARKIT_EYE_LOOK_OUT_LEFT, LW_ARKIT_EYE_LOOK_IN_RIGHT, "lookleft" },
  { LW_ARKIT_EYE_LOOK_IN_LEFT, LW_ARKIT_EYE_LOOK_OUT_RIGHT, "lookright" },
  { LW_ARKIT_EYE_WIDE_LEFT, LW_ARKIT_NONE, "leyeopen" },
  { LW_ARKIT_EYE_WIDE_RIGHT, LW_ARKIT_NONE, "reyeopen" },
  { LW_ARKIT_EYE_SQUINT_LEFT, LW_ARKIT_NONE, "lsquint" },
  { LW_ARKIT_EYE_SQUINT_RIGHT, LW_ARKIT_NONE, "rsquint" },
  { LW_ARKIT_BROW_INNER_UP, LW_ARKIT_NONE,
    "+browinnerupl +browinnerupr +browinnerupleft +browinnerupright +browraiseinnerl "
    "+browraiseinnerr +lbrowup +rbrowup" },
  { LW_ARKIT_BROW_OUTER_UP_LEFT, LW_ARKIT_NONE, "browraiseouterl llbrowup" },
  { LW_ARKIT_BROW_OUTER_UP_RIGHT, LW_ARKIT_NONE, "browraiseouterr rrbrowup" },
  { LW_ARKIT_BROW_DOWN_LEFT, LW_ARKIT_NONE, "browdropl +lbrowdown +llbrowdown" },
  { LW_ARKIT_BROW_DOWN_RIGHT, LW_ARKIT_NONE, "browdropr +rbrowdown +rrbrowdown" },
  { LW_ARKIT_CHEEK_PUFF, LW_ARKIT_NONE,
    "+cheekpuffl +cheekpuffr +cheekpuffleft +cheekpuffright +lblow +rblow" },
  { LW_ARKIT_JAW_OPEN, LW_ARKIT_NONE, "mouthopen" },
  { LW_ARKIT_JAW_FORWARD, LW_ARKIT_NONE, "jawfront" },
  { LW_ARKIT_JAW_LEFT, LW_ARKIT_NONE, "ljaw" },
  { LW_ARKIT_JAW_RIGHT, LW_ARKIT_NONE, "rjaw" },
  { LW_ARKIT_MOUTH_PUCKER, LW_ARKIT_NONE, "kiss" },
  { LW_ARKIT_MOUTH_SMILE_LEFT, LW_ARKIT_NONE, "lsmileclose" },
  { LW_ARKIT_MOUTH_SMILE_RIGHT, LW_ARKIT_NONE, "rsmileclose" },
  { LW_ARKIT_MOUTH_FROWN_LEFT, LW_ARKIT_NONE, "lmouthsad" },
  { LW_ARKIT_MOUTH_FROWN_RIGHT, LW_ARKIT_NONE, "rmouthsad" },
};

/* What tools put around a shape's own name. */
static const GRegex *
get_wrapping (void)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (
      &regex, g_regex_new (/* A deformer or a mesh, but not the shape before Blender's side. */
                           "^(.*[.:](?=\\D.)(?!(left|right)$)|blendshape\\d*\\.)?"
                           "(.*fcl_|ak_\\d+_|aa_vi_\\d+_|a\\d\\d_|t_(?=.*_h$)"
                           /* A bare “Wide” could be anything, so that keeps its V. */
                           "|viseme_?|(vrc_)?v_(?!(open|wide|tight)$)|vrc_)?"
                           "|(?-i:_h)$",
                           G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL));

  return regex;
}

static char *
dup_core (const char *name)
{
  g_autofree char *bare = g_regex_replace_literal (get_wrapping (), name, -1, 0, "", 0, NULL);
  GString *core = g_string_new (NULL);

  for (const char *c = bare != NULL && *bare != '\0' ? bare : name; *c != '\0'; c++)
    if (strchr ("_-. ,=", *c) == NULL)
      g_string_append_c (core, g_ascii_tolower (*c));

  return g_string_free (core, FALSE);
}

/* The letter of a @core such as "b" or "mouthb", or else 0. */
static char
get_letter (const char *core)
{
  const char *rest = g_str_has_prefix (core, "mouth") ? core + strlen ("mouth") : core;

  return strlen (rest) == 1 ? *rest : '\0';
}

static gboolean
find_spelling (LwShapeName *self, const char *spellings)
{
  gsize length = strlen (self->core);

  for (guint rank = 1; *spellings != '\0'; rank++)
    {
      gboolean is_part = *spellings == '+';
      const char *word = spellings + is_part;
      gsize word_length = strcspn (word, " ");

      if (word_length == length && strncmp (word, self->core, length) == 0)
        {
          self->rank = rank;
          self->is_part = is_part;
          return TRUE;
        }
      spellings = word + word_length + (word[word_length] == ' ');
    }

  return FALSE;
}

static guint
find_visemes (LwShapeName *self, const char *name, LwDialect dialect)
{
  const LwTarget *numbered =
    lw_rig_find_target (lw_rig_get_preset ("microsoft", LW_MODEL_NATURAL), name);
  guint visemes = 0;

  if (dialect == LW_DIALECT_CC4 && g_str_equal (self->core, "ee"))
    return 1U << LW_VISEME_I;
  if (dialect == LW_DIALECT_RHUBARB && strlen (self->core) == 1)
    {
      LwViseme drawn =
        lw_vocabulary_get_viseme (LW_VOCABULARY_RHUBARB, self->core, LW_MODEL_NATURAL);

      return drawn != LW_VISEME_UNKNOWN ? 1U << drawn : 0;
    }

  for (LwViseme viseme = 0; viseme < LW_N_VISEMES; viseme++)
    if (numbered != NULL ? numbered->weights[viseme] > 0
                         : find_spelling (self, viseme_spellings[viseme]))
      visemes |= 1U << viseme;

  return visemes;
}

static LwArkit
find_unit (const char *core, const char *ending)
{
  g_autofree char *name = g_strconcat (core, ending, NULL);
  LwArkit unit = lw_arkit_from_name (name);

  return unit < LW_ARKIT_N_WEIGHTS ? unit : LW_ARKIT_NONE;
}

static void
find_units (LwShapeName *self)
{
  const char *side = g_str_has_suffix (self->core, "l") ? "eft" : "ight";

  self->units[0] = find_unit (self->core, "");
  if (self->units[0] == LW_ARKIT_NONE)
    self->units[0] = find_unit (self->core, side);

  for (gsize i = 0; self->units[0] == LW_ARKIT_NONE && i < G_N_ELEMENTS (unit_spellings); i++)
    if (find_spelling (self, unit_spellings[i].spellings))
      {
        self->units[0] = unit_spellings[i].unit;
        self->units[1] = unit_spellings[i].other;
      }

  /* mouthSmile is both smiles, but a jaw does not go left and right at once. */
  if (self->units[0] == LW_ARKIT_NONE && !g_str_equal (self->core, "jaw")
      && !g_str_equal (self->core, "mouth"))
    {
      self->units[0] = find_unit (self->core, "left");
      self->units[1] = find_unit (self->core, "right");
    }
}

LwDialect
lw_dialect_guess (const char *name, LwDialect so_far)
{
  g_autofree char *core = dup_core (name);
  char letter = get_letter (core);

  if (so_far == LW_DIALECT_CC4 || g_str_has_suffix (name, "B_M_P")
      || g_str_has_suffix (name, "T_L_D_N"))
    return LW_DIALECT_CC4;
  if (so_far == LW_DIALECT_VOWELS || letter == 'o' || letter == 'u' || g_str_equal (core, "ou"))
    return LW_DIALECT_VOWELS;

  return letter == 'b' || g_str_equal (name, "X") ? LW_DIALECT_RHUBARB : so_far;
}

void
lw_shape_name_init (LwShapeName *self, const char *name, LwDialect dialect)
{
  char letter;

  *self = (LwShapeName){ dup_core (name), .units = { LW_ARKIT_NONE, LW_ARKIT_NONE } };

  /* Among drawings, “mouth_A” is the drawing A. */
  letter = dialect == LW_DIALECT_RHUBARB ? get_letter (self->core) : '\0';
  if ((letter >= 'a' && letter <= 'h') || letter == 'x')
    {
      self->core[0] = letter;
      self->core[1] = '\0';
    }

  self->visemes = find_visemes (self, name, dialect);
  if (self->visemes == 0)
    find_units (self);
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
