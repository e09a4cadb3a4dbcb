#include "face/lw-bone-names.h"

#define MAX_NAMES 9

const char *const lw_bone_ids[LW_N_BONES] = { "neck", "head", "left-eye", "right-eye", "jaw" };

/* The likeliest first, as dup_core() leaves them. */
static const char *const usual_names[LW_N_BONES][MAX_NAMES] = {
  [LW_BONE_NECK] = { "neck", "necktwist01", "neckupper", "neck2", "neck01", "neck1", "spine004",
                     "首" },
  [LW_BONE_HEAD] = { "head", "spine006", "頭" },
  [LW_BONE_LEFT_EYE] = { "lefteye", "leye", "eyel", "eyeleft", "lfaceeye", "左目" },
  [LW_BONE_RIGHT_EYE] = { "righteye", "reye", "eyer", "eyeright", "rfaceeye", "右目" },
  [LW_BONE_JAW] = { "jawroot", "jawmaster", "jaw", "mjaw", "lowerjaw" },
};

/* What rigs put around a bone's own name, and the signs between its words. Converters number every
 * bone, but the number is a part of some names. */
#define TRIMMINGS                                                                                  \
  "^(?:.*[:|])?(?:mixamorig\\d*|bip\\d*|cc_base|def|org|facial(?:_c\\b|_c_)?|j_bip_c|j_adj)?|[ _.](?:jnt|joint|bone)$|[ _.-]"
#define NUMBER "_\\d+$"

static char *
dup_core (const GRegex *trimmings, const char *name)
{
  g_autofree char *lower = g_ascii_strdown (name, -1);

  return g_regex_replace_literal (trimmings, lower, -1, 0, "", 0, NULL);
}

/* Lower is better. Rigify's "ORG-" bones move no skin by themselves. */
static guint
rank (const char *name, const char *core, const char *unnumbered, LwBone bone)
{
  for (guint i = 0; i < MAX_NAMES && usual_names[bone][i] != NULL; i++)
    if (g_str_equal (core, usual_names[bone][i]) || g_str_equal (unnumbered, usual_names[bone][i]))
      return 2 * (i + MAX_NAMES * g_str_has_prefix (name, "ORG-"))
             + !g_str_equal (core, usual_names[bone][i]);

  return G_MAXUINT;
}

static gboolean
has_joints (const LwCharacter *character)
{
  for (guint i = 0; i < character->nodes->len; i++)
    if (lw_character_get_node (character, i)->is_joint)
      return TRUE;

  return FALSE;
}

void
lw_bone_names_find (const LwCharacter *character, int bones[LW_N_BONES])
{
  g_autoptr (GRegex) trimmings = g_regex_new (TRIMMINGS, 0, 0, NULL);
  g_autoptr (GRegex) numbered = g_regex_new (NUMBER "|" TRIMMINGS, 0, 0, NULL);
  gboolean is_skinned = has_joints (character);
  guint best[LW_N_BONES];

  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    {
      bones[bone] = -1;
      best[bone] = G_MAXUINT;
    }

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const LwNode *node = lw_character_get_node (character, i);
      gboolean is_bone = is_skinned ? node->is_joint : node->mesh < 0;
      g_autofree char *core = is_bone && node->is_shown ? dup_core (trimmings, node->name) : NULL;
      g_autofree char *unnumbered = core != NULL ? dup_core (numbered, node->name) : NULL;

      for (LwBone bone = 0; unnumbered != NULL && bone < LW_N_BONES; bone++)
        if (rank (node->name, core, unnumbered, bone) < best[bone])
          {
            best[bone] = rank (node->name, core, unnumbered, bone);
            bones[bone] = (int) i;
          }
    }
}

int
lw_bone_names_look_up (const LwCharacter *character, const char *name)
{
  int found = -1;
  int best = 0;

  for (guint i = 0; i < character->nodes->len; i++)
    {
      const LwNode *node = lw_character_get_node (character, i);
      int score = 1 + 2 * node->is_joint + g_str_equal (node->name, name);

      if (*name != '\0' && g_ascii_strcasecmp (node->name, name) == 0 && score > best)
        {
          found = (int) i;
          best = score;
        }
    }

  return found;
}
