#include "bake/rig/lw-adjust.h"

#include "bake/curves/lw-mix.h"
#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "io/lw-number.h"
#include "model/lw-i18n.h"

#define MAX_GAIN 100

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
      trim = g_memdup2 (&(Trim){ 1, 0 }, sizeof *trim);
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
  g_autofree char *others =
    lw_json_is_object (json) ? lw_json_print_others (json->node, known) : NULL;

  *trim =
    (Trim){ lw_json_read_number_or (json, "gain", 1), lw_json_read_number_or (json, "offset", 0) };
  if (others != NULL)
    lw_json_fail (json, _ ("only “gain” and “offset” can be set"));
  if (!is_sane (trim->gain) || !is_sane (trim->offset))
    lw_json_fail (json, _ ("expected numbers from %d to %d"), -MAX_GAIN, MAX_GAIN);
}

static gboolean
read_trim_file (GTree *trims, const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  JsonObjectIter iter;
  const char *name;
  LwJson root;

  if (input == NULL)
    return FALSE;

  root = lw_json_get_root (input);
  if (!lw_json_is_object (&root))
    {
      lw_json_fail (&root, _ ("expected an object"));
      return lw_input_finish (input, error);
    }

  json_object_iter_init_ordered (&iter, json_node_get_object (root.node));
  while (json_object_iter_next_ordered (&iter, &name, NULL)
         && lw_input_check_channels (input, 0, g_tree_nnodes (trims) + 1))
    {
      LwJson trim = lw_json_get_member (&root, name);

      read_trim (&trim, ensure_trim (trims, name));
    }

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

/* Returns whether there was anything to trim. */
static gboolean
apply_trim (LwTrack *track, const char *name, const Trim *trim)
{
  int index = lw_channel_array_find (track->channels, name);
  g_autoptr (LwChannel) trimmed = NULL;

  if (index < 0 && trim->offset <= 0)
    return FALSE;

  if (index < 0)
    {
      index = track->channels->len;
      g_ptr_array_add (track->channels, lw_mix_constant (name, LW_KEYS_LINEAR, 0, track->duration));
    }

  trimmed = lw_mix_scale (track->channels->pdata[index], trim->gain, trim->offset);
  lw_channel_array_replace (track->channels, index,
                            trimmed->kind == LW_CHANNEL_WEIGHT ? lw_mix_clamp (trimmed)
                                                               : lw_channel_ref (trimmed));
  return TRUE;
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

  for (GTreeNode *node = g_tree_node_first (self); node != NULL; node = g_tree_node_next (node))
    if (!apply_trim (track, g_tree_node_key (node), g_tree_node_value (node)))
      lw_name_list_add (&absent, g_tree_node_key (node));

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
