#include "bake/rig/lw-adjust.h"

#include <math.h>

#include "bake/curves/lw-channel-filter.h"
#include "bake/curves/lw-mix.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

#define MAX_GAIN 100

/* Each is NAN unless it is given. */
typedef struct
{
  double gain;
  double offset;
} Trim;

/* @trims maps each name, in order, to its Trim. */
static Trim *
ensure_trim (GTree *trims, const char *name)
{
  Trim *trim = g_tree_lookup (trims, name);

  if (trim == NULL)
    {
      trim = g_memdup2 (&(Trim){ NAN, NAN }, sizeof *trim);
      g_tree_insert (trims, g_strdup (name), trim);
    }

  return trim;
}

static gboolean
is_sane (double number)
{
  return number >= -MAX_GAIN && number <= MAX_GAIN;
}

static void
read_trim (const LwJson *json, Trim *trim)
{
  static const char *const known[] = { "gain", "offset", NULL };
  g_autofree char *others = lw_json_print_others (json, known);

  *trim = (Trim){ lw_json_read_number_or (json, "gain", NAN),
                  lw_json_read_number_or (json, "offset", NAN) };
  if (others != NULL)
    lw_json_fail (json, _ ("only “gain” and “offset” can be set"));
  if (fabs (trim->gain) > MAX_GAIN || fabs (trim->offset) > MAX_GAIN)
    lw_json_fail (json, _ ("expected numbers from %d to %d"), -MAX_GAIN, MAX_GAIN);
}

static gboolean
read_trim_file (GTree *trims, const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwJson root;

  if (input == NULL)
    return FALSE;

  root = lw_json_get_root (input);
  if (!lw_json_is_object (&root))
    {
      lw_json_fail (&root, _ ("expected an object"));
      return lw_input_finish (input, error);
    }

  for (LwJsonIter trim = { &root };
       lw_json_next (&trim) && lw_input_check_channels (input, 0, g_tree_nnodes (trims) + 1);)
    read_trim (&trim.value, ensure_trim (trims, lw_json_get_name (&trim.value)));

  return lw_input_finish (input, error);
}

static gboolean
read_trim_pairs (GTree *trims, const LwSettings *recipe, const char *option, GError **error)
{
  g_autoptr (GHashTable) pairs = lw_settings_dup_pairs (recipe, option);
  GHashTableIter iter;
  gpointer name, text;

  g_hash_table_iter_init (&iter, pairs);
  while (g_hash_table_iter_next (&iter, &name, &text))
    {
      Trim *trim = ensure_trim (trims, name);
      double *number = g_str_equal (option, "gain") ? &trim->gain : &trim->offset;

      if (!lw_number_parse (lw_span (text), number) || !is_sane (*number))
        return lw_fail (error, LW_ERROR_USAGE,
                        _ ("“%s” is not a value for %s; it takes SHAPE=NUMBER, from %d to %d"),
                        (const char *) text, option, -MAX_GAIN, MAX_GAIN);
    }

  return TRUE;
}

/* Of two entries that pick one shape, the higher counts. Longer patterns say more. */
#define RANK_OF_REGION 1
#define RANK_OF_NAME G_MAXUINT

static guint
get_rank (const LwTrack *track, const char *name)
{
  if (lw_channel_array_find (track->channels, name) >= 0)
    return RANK_OF_NAME;
  if (strpbrk (name, "*?") != NULL)
    return g_str_equal (name, "*") ? 0 : RANK_OF_REGION + strlen (name);

  for (LwRegion region = 0; region < LW_N_REGIONS; region++)
    if (g_ascii_strcasecmp (name, lw_region_get_id (region)) == 0)
      return RANK_OF_REGION;

  return RANK_OF_NAME;
}

static void
ensure_curve (LwTrack *track, const char *name)
{
  if (lw_channel_array_find (track->channels, name) < 0)
    g_ptr_array_add (track->channels, lw_mix_constant (name, LW_KEYS_LINEAR, 0, track->duration));
}

/* An offset lifts shapes that have no curve yet. */
static void
add_lifted_curves (LwTrack *track, const char *name)
{
  g_auto (LwChannelFilter) filter = lw_channel_filter_parse (name);

  if (get_rank (track, name) == RANK_OF_NAME)
    ensure_curve (track, name);
  else
    for (guint i = 0; track->rig != NULL && i < track->rig->targets->len; i++)
      if (lw_channel_filter_has (&filter, lw_rig_get_target (track->rig, i)->name))
        ensure_curve (track, lw_rig_get_target (track->rig, i)->name);
}

/* What the entries so far say of one curve. */
typedef struct
{
  Trim trim;
  guint gain_rank;
  guint offset_rank;
} Pick;

/* Returns whether @name picks any curve. */
static gboolean
pick_curves (const LwTrack *track, const char *name, const Trim *trim, Pick *picks)
{
  g_auto (LwChannelFilter) filter = lw_channel_filter_parse (name);
  guint rank = get_rank (track, name);
  int named = lw_channel_array_find (track->channels, name);
  gboolean picks_any = FALSE;

  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *curve = track->channels->pdata[i];

      if (rank == RANK_OF_NAME
            ? (int) i != named
            : curve->kind == LW_CHANNEL_POSE || !lw_channel_filter_has (&filter, curve->name))
        continue;

      picks_any = TRUE;
      if (!isnan (trim->gain) && rank >= picks[i].gain_rank)
        {
          picks[i].trim.gain = trim->gain;
          picks[i].gain_rank = rank;
        }
      if (!isnan (trim->offset) && rank >= picks[i].offset_rank)
        {
          picks[i].trim.offset = trim->offset;
          picks[i].offset_rank = rank;
        }
    }

  return picks_any;
}

static void
apply_trim (GPtrArray *channels, guint index, Trim trim)
{
  g_autoptr (LwChannel) trimmed = NULL;

  if (isnan (trim.gain) && isnan (trim.offset))
    return;

  trimmed = lw_mix_scale (channels->pdata[index], isnan (trim.gain) ? 1 : trim.gain,
                          isnan (trim.offset) ? 0 : trim.offset);
  lw_channel_array_replace (channels, index,
                            trimmed->kind == LW_CHANNEL_WEIGHT ? lw_mix_clamp (trimmed)
                                                               : lw_channel_ref (trimmed));
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer data)
{
  return strcmp (a, b);
}

LwAdjustments *
lw_adjustments_load (const LwSettings *recipe, GError **error)
{
  g_autoptr (GTree) trims = g_tree_new_full (compare_names, NULL, g_free, g_free);
  const char *path = lw_settings_get (recipe, "adjust");

  if ((path != NULL && !read_trim_file (trims, path, error))
      || !read_trim_pairs (trims, recipe, "gain", error)
      || !read_trim_pairs (trims, recipe, "offset", error))
    return NULL;

  return g_steal_pointer (&trims);
}

void
lw_adjustments_apply (LwAdjustments *self, LwTrack *track, LwNotes *notes)
{
  g_auto (LwNameList) absent = { 0 };
  g_autofree Pick *picks = NULL;

  for (GTreeNode *node = g_tree_node_first (self); node != NULL; node = g_tree_node_next (node))
    if (((const Trim *) g_tree_node_value (node))->offset > 0)
      add_lifted_curves (track, g_tree_node_key (node));

  picks = g_new (Pick, track->channels->len);
  for (guint i = 0; i < track->channels->len; i++)
    picks[i] = (Pick){ { NAN, NAN } };

  for (GTreeNode *node = g_tree_node_first (self); node != NULL; node = g_tree_node_next (node))
    if (!pick_curves (track, g_tree_node_key (node), g_tree_node_value (node), picks))
      lw_name_list_add (&absent, g_tree_node_key (node));
  for (guint i = 0; i < track->channels->len; i++)
    apply_trim (track->channels, i, picks[i].trim);

  if (absent.count > 0)
    lw_notes_add (notes, _ ("not adjusted, since this clip has no such curve: %s"),
                  lw_name_list_finish (&absent));
}

void
lw_clamp (GPtrArray *channels, LwClamping clamping, LwNotes *notes)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < channels->len && clamping != LW_CLAMP_NONE; i++)
    {
      LwChannel *channel = channels->pdata[i];
      LwChannel *clamped = clamping == LW_CLAMP_ALL || channel->kind == LW_CHANNEL_WEIGHT
                             ? lw_mix_clamp (channel)
                             : lw_channel_ref (channel);

      if (clamped != channel)
        g_string_append_printf (names, "%s%s", names->len > 0 ? C_ ("list", ", ") : "",
                                channel->name);
      lw_channel_array_replace (channels, i, clamped);
    }

  if (names->len > 0)
    lw_notes_add (notes, _ ("clamped to between 0 and 1: %s"), names->str);
}
