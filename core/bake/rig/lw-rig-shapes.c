#include "bake/rig/lw-rig-shapes.h"

#include "bake/curves/lw-mix.h"
#include "io/lw-json.h"
#include "model/lw-i18n.h"

/* The list's own spelling of @name, or %NULL. */
static const char *
find_shape (const GPtrArray *shapes, const char *name)
{
  LwArkit unit = lw_arkit_from_name (name);
  const char *similar = NULL;

  for (guint i = 0; i < shapes->len; i++)
    {
      const char *shape = shapes->pdata[i];

      if (g_str_equal (shape, name))
        return shape;
      if (similar == NULL
          && (g_ascii_strcasecmp (shape, name) == 0
              || (unit != LW_ARKIT_NONE && lw_arkit_from_name (shape) == unit)))
        similar = shape;
    }

  return similar;
}

static const char *
find_fallback (const LwTrack *track,
               const GPtrArray *shapes,
               const LwChannel *channel,
               double *factor)
{
  static const struct
  {
    const char *rig;
    const char *missing;
    const char *instead;
    double factor;
  } fallbacks[] = {
    { "rhubarb", "G", "A", 1 },
    { "rhubarb", "H", "C", 1 },
    { "rhubarb", "X", "A", 1 },
    { "arkit", "tongueOut", "jawOpen", 0.2 },
  };
  const char *name =
    channel->unit != LW_ARKIT_NONE ? lw_arkit_get_name (channel->unit) : channel->name;

  for (gsize i = 0; i < G_N_ELEMENTS (fallbacks); i++)
    if (lw_rig_is (track->rig, fallbacks[i].rig) && g_strcmp0 (name, fallbacks[i].missing) == 0)
      {
        *factor = fallbacks[i].factor;
        return find_shape (shapes, fallbacks[i].instead);
      }

  return NULL;
}

void
lw_rig_shapes_apply (const GPtrArray *shapes, LwTrack *track, LwGrid grid, LwNotes *notes)
{
  g_autoptr (GPtrArray) all = track->channels;
  g_auto (LwNameList) lost = { 0 };

  track->channels = lw_channel_array_new ();

  for (guint i = 0; i < all->len; i++)
    {
      const LwChannel *channel = all->pdata[i];
      const char *shape =
        channel->kind == LW_CHANNEL_WEIGHT ? find_shape (shapes, channel->name) : channel->name;
      double factor = 1;

      if (shape == NULL && lw_channel_is_idle (channel))
        continue;

      if (shape == NULL && (shape = find_fallback (track, shapes, channel, &factor)) != NULL)
        lw_notes_add (notes, _ ("the character has no “%s”, so “%s” stands in for it"),
                      channel->name, shape);

      if (shape != NULL)
        lw_channel_array_add_to (track->channels, shape, channel, factor, grid);
      else
        lw_name_list_add (&lost, channel->name);
    }

  if (lost.count > 0)
    lw_notes_add_for (notes, "rig-shapes", _ ("left out, since the character lacks them: %s"),
                      lw_name_list_finish (&lost));
}

GPtrArray *
lw_rig_shapes_load (const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  g_autoptr (GPtrArray) shapes = g_ptr_array_new_with_free_func (g_free);
  LwJson list;

  if (input == NULL)
    return NULL;

  list = lw_json_get_root (input);
  for (guint i = 0; i < lw_json_get_length (&list) && lw_input_check_channels (input, 0, i + 1);
       i++)
    {
      LwJson name = lw_json_get_element (&list, i);

      g_ptr_array_add (shapes, g_strdup (lw_json_get_string (&name)));
    }

  return lw_input_finish (input, error) ? g_steal_pointer (&shapes) : NULL;
}
