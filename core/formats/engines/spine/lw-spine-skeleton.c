#include "formats/engines/spine/lw-spine-skeleton.h"

#include "io/lw-json-writer.h"
#include "io/lw-json.h"
#include "model/lw-i18n.h"

/* A region with no size loads as NaN wide. */
#define REGION_SIZE 64

static gboolean
check_slot (const LwJson *root, const char *wanted)
{
  LwJson slots = lw_json_get_member (root, "slots");
  g_auto (LwNameList) others = { 0 };

  for (guint i = 0; i < lw_json_get_length (&slots); i++)
    {
      LwJson slot = lw_json_get_element (&slots, i);
      const char *name = lw_json_read_string (&slot, "name");

      if (g_str_equal (name, wanted))
        return TRUE;
      lw_name_list_add (&others, name);
    }

  return others.count > 0 ? lw_json_fail (&slots, _ ("there is no slot “%s”, only %s"), wanted,
                                          lw_name_list_finish (&others))
                          : lw_json_fail (&slots, _ ("the skeleton has no slots"));
}

typedef struct
{
  const char *name;
  LwJson attachments; /* of the mouth's slot; its node is %NULL if there are none */
} Skin;

static void
add_skin (GArray *skins, const char *name, const LwJson *slots, const char *slot)
{
  Skin skin = { name };

  /* Unlike lw_json_get_member(), Spine minds the case. */
  for (LwJsonIter member = { slots }; lw_json_is_object (slots) && lw_json_next (&member);)
    if (lw_json_is_object (&member.value) && g_str_equal (lw_json_get_name (&member.value), slot))
      skin.attachments = member.value;

  skin.attachments.parent = NULL;
  g_array_append_val (skins, skin);
}

/* Skins are a list since 3.8, and were an object before. */
static GArray *
list_skins (const LwJson *json, const char *slot)
{
  GArray *skins = g_array_new (FALSE, FALSE, sizeof (Skin));

  if (lw_json_is_object (json))
    {
      for (LwJsonIter skin = { json }; lw_json_next (&skin);)
        add_skin (skins, lw_json_get_name (&skin.value), &skin.value, slot);
      return skins;
    }

  for (guint i = 0; i < lw_json_get_length (json); i++)
    {
      LwJson skin = lw_json_get_element (json, i);
      LwJson slots = lw_json_get_member (&skin, "attachments");

      add_skin (skins, lw_json_read_string_or (&skin, "name", ""), &slots, slot);
    }

  return skins;
}

/* An animation names an attachment by its key in the skin, not by its inner name or path. */
static void
add_from_skins (GPtrArray *names, const LwJson *json, const char *slot)
{
  g_autoptr (GArray) skins = list_skins (json, slot);

  for (guint i = 0; i < skins->len; i++)
    for (LwJsonIter member = { &g_array_index (skins, Skin, i).attachments };
         lw_json_next (&member);)
      g_ptr_array_add (names, g_strdup (lw_json_get_name (&member.value)));
}

GPtrArray *
lw_spine_skeleton_read_attachments (LwInput *input, const char *slot)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  LwJson root;
  LwJson skins;

  if (!lw_json_root_has (input, "bones"))
    {
      lw_input_fail (input, 0,
                     _ ("this is not a Spine skeleton in JSON; export one from Spine as JSON"));
      return NULL;
    }

  root = lw_json_get_root (input);
  skins = lw_json_get_member (&root, "skins");
  if (check_slot (&root, slot))
    add_from_skins (names, &skins, slot);
  if (names->len == 0)
    lw_json_fail (&skins, _ ("no skin has an attachment for the slot “%s”"), slot);

  return lw_input_ok (input) ? g_steal_pointer (&names) : NULL;
}

static gboolean *
find_shown (const GPtrArray *names, const LwChannel *mouth)
{
  gboolean *shows = g_new0 (gboolean, names->len);

  for (gsize key = 0; key < mouth->n_keys; key++)
    shows[(guint) mouth->values[key]] = TRUE;

  return shows;
}

/* The set of the names of its attachments, which is empty if there is no @skin. */
static GHashTable *
collect_attachments (const Skin *skin)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  if (skin != NULL)
    for (LwJsonIter member = { &skin->attachments }; lw_json_next (&member);)
      g_hash_table_add (names, (gpointer) lw_json_get_name (&member.value));

  return names;
}

void
lw_spine_skeleton_note_gaps (
  LwInput *input, const char *slot, const GPtrArray *names, const LwChannel *mouth, LwNotes *notes)
{
  LwJson root = lw_json_get_root (input);
  LwJson json = lw_json_get_member (&root, "skins");
  g_autoptr (GArray) skins = list_skins (&json, slot);
  g_autofree gboolean *shows = find_shown (names, mouth);
  g_auto (LwNameList) mouthless = { 0 };
  g_autoptr (GHashTable) shared = NULL;
  const Skin *fallback = NULL;

  /* A runtime looks in this one for whatever the chosen skin lacks. */
  for (guint i = 0; i < skins->len; i++)
    if (g_str_equal (g_array_index (skins, Skin, i).name, "default"))
      fallback = &g_array_index (skins, Skin, i);
  shared = collect_attachments (fallback);

  for (guint i = 0; i < skins->len; i++)
    {
      const Skin *skin = &g_array_index (skins, Skin, i);
      g_autoptr (GHashTable) own = collect_attachments (skin);
      g_auto (LwNameList) missing = { 0 };

      for (guint j = 0; j < names->len; j++)
        if (shows[j] && !g_hash_table_contains (own, names->pdata[j])
            && !g_hash_table_contains (shared, names->pdata[j]))
          lw_name_list_add (&missing, names->pdata[j]);

      /* Skins of hats or shoes are worn along with others, and there may be dozens. */
      if (missing.count > 0 && skin->attachments.node != NULL)
        lw_notes_add (notes,
                      P_ ("the skin “%s” lacks %u keyed mouth, and shows none in its place: %s",
                          "the skin “%s” lacks %u keyed mouths, and shows none in their place: %s",
                          missing.count),
                      skin->name, missing.count, lw_name_list_finish (&missing));
      else if (missing.count > 0 && skin != fallback)
        lw_name_list_add (&mouthless, skin->name);
    }

  if (mouthless.count > 0)
    lw_notes_add (notes, _ ("these skins have no mouths of their own, and need another skin’s: %s"),
                  lw_name_list_finish (&mouthless));
}

/* Only the drawings that show, since a runtime wants an image for every attachment. */
static void
put_regions (LwJsonWriter *json, const GPtrArray *names, const LwChannel *mouth)
{
  g_autofree gboolean *shows = find_shown (names, mouth);

  for (guint i = 0; i < names->len; i++)
    if (shows[i])
      {
        lw_json_begin_inline (json, names->pdata[i], '{');
        lw_json_put_integer (json, "width", REGION_SIZE);
        lw_json_put_integer (json, "height", REGION_SIZE);
        lw_json_end (json, '}');
      }
}

void
lw_spine_skeleton_print (GString *out,
                         const char *version,
                         const char *slot,
                         const GPtrArray *names,
                         const LwChannel *mouth)
{
  LwJsonWriter json = { out };

  lw_json_begin (&json, NULL, '{');
  lw_json_begin_inline (&json, "skeleton", '{');
  lw_json_put_string (&json, "spine", version);
  lw_json_end (&json, '}');
  lw_json_put_raw (&json, "bones", "[{\"name\": \"root\"}]");

  lw_json_begin_inline (&json, "slots", '[');
  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "name", slot);
  lw_json_put_string (&json, "bone", "root");
  lw_json_put_string (&json, "attachment", names->pdata[(guint) mouth->values[0]]);
  lw_json_end (&json, '}');
  lw_json_end (&json, ']');

  lw_json_begin (&json, "skins", '[');
  lw_json_begin (&json, NULL, '{');
  lw_json_put_string (&json, "name", "default");
  lw_json_begin (&json, "attachments", '{');
  lw_json_begin (&json, slot, '{');
  put_regions (&json, names, mouth);
  lw_json_end (&json, '}');
  lw_json_end (&json, '}');
  lw_json_end (&json, '}');
  lw_json_end (&json, ']');
  lw_json_end (&json, '}');
}
