/* Marks what is reachable, as a garbage collector does. References are known by the names of their
 * members wherever they stand, since extensions name theirs as glTF itself does. */

#include "io/gltf/lw-gltf-usage.h"

#define NO_LIST LW_GLTF_N_LISTS

/* Every number in such a member, at any depth, is an index into the list. */
static const struct
{
  const char *member;
  LwGltfList list;
} references[] = {
  { "node", LW_GLTF_NODES },
  { "nodes", LW_GLTF_NODES },
  { "children", LW_GLTF_NODES },
  { "joints", LW_GLTF_NODES },
  { "ids", LW_GLTF_NODES }, /* MSFT_lod has both kinds */
  { "ids", LW_GLTF_MATERIALS },
  { "mesh", LW_GLTF_MESHES },
  { "skin", LW_GLTF_SKINS },
  { "material", LW_GLTF_MATERIALS },
  { "attributes", LW_GLTF_ACCESSORS },
  { "targets", LW_GLTF_ACCESSORS },
  { "indices", LW_GLTF_ACCESSORS },
  { "inverseBindMatrices", LW_GLTF_ACCESSORS },
  { "input", LW_GLTF_ACCESSORS },
  { "output", LW_GLTF_ACCESSORS },
  { "texture", LW_GLTF_TEXTURES },
  { "textureProperties", LW_GLTF_TEXTURES },
  { "source", LW_GLTF_IMAGES },
  { "thumbnailImage", LW_GLTF_IMAGES },
  { "specularImages", LW_GLTF_IMAGES },
  { "bufferView", LW_GLTF_VIEWS },
  { "buffer", LW_GLTF_BUFFERS },
};

typedef struct
{
  const LwGltfFile *file;
  GHashTable *used;
  GQueue unvisited; /* of JsonNode, so that a long chain of nodes takes no stack */
} Search;

/* A wrong index leads nowhere. Reporting it is for whoever needs the item. */
static void
mark (Search *self, LwGltfList list, JsonNode *value)
{
  const char *text = json_node_get_string (value);
  double index = text != NULL ? g_ascii_strtod (text, NULL) : json_node_get_double (value);
  JsonNode *item;

  if (!(index >= 0 && index < lw_gltf_file_count (self->file, list)))
    return;

  item = lw_json_get_element (&self->file->lists[list], (guint) index).node;
  if (item != NULL && g_hash_table_add (self->used, item))
    g_queue_push_tail (&self->unvisited, item);
}

static void visit (Search *self, JsonNode *node, LwGltfList list);

static void
visit_member (Search *self, const char *name, JsonNode *node)
{
  LwJson member = { self->file->input, node };

  if (g_str_equal (name, "extras"))
    return;

  /* A material's use of a texture, such as "normalTexture": { "index": 0 }. */
  if (g_str_has_suffix (name, "Texture") && lw_json_has (&member, "index"))
    visit (self, lw_json_get_member (&member, "index").node, LW_GLTF_TEXTURES);

  /* A sparse accessor's "indices" is an object with a view of its own. */
  for (gsize i = 0; i < G_N_ELEMENTS (references) && !lw_json_has (&member, "bufferView"); i++)
    if (g_ascii_strcasecmp (name, references[i].member) == 0)
      visit (self, node, references[i].list);

  visit (self, node, NO_LIST);
}

/* Takes the numbers in @node for indices into @list, or with NO_LIST looks for references. */
static void
visit (Search *self, JsonNode *node, LwGltfList list)
{
  if (node == NULL)
    return;

  if (JSON_NODE_HOLDS_ARRAY (node))
    {
      JsonArray *array = json_node_get_array (node);

      for (guint i = 0; i < json_array_get_length (array); i++)
        visit (self, json_array_get_element (array, i), list);
    }
  else if (JSON_NODE_HOLDS_OBJECT (node))
    {
      JsonObjectIter iter;
      const char *name;
      JsonNode *member;

      json_object_iter_init (&iter, json_node_get_object (node));
      while (json_object_iter_next (&iter, &name, &member))
        if (list == NO_LIST)
          visit_member (self, name, member);
        else
          visit (self, member, list);
    }
  else if (list != NO_LIST && JSON_NODE_HOLDS_VALUE (node))
    {
      mark (self, list, node);
    }
}

GHashTable *
lw_gltf_find_used (const LwGltfFile *file)
{
  static const char *const roots[] = { "scenes", "animations", "extensions" };
  Search self = { file, g_hash_table_new (NULL, NULL), G_QUEUE_INIT };

  for (gsize i = 0; i < G_N_ELEMENTS (roots); i++)
    visit (&self, lw_json_get_member (&file->root, roots[i]).node, NO_LIST);

  /* A file with no scenes shows all of its nodes. */
  if (lw_gltf_file_count (file, LW_GLTF_SCENES) == 0)
    visit (&self, file->lists[LW_GLTF_NODES].node, NO_LIST);

  while (!g_queue_is_empty (&self.unvisited))
    visit (&self, g_queue_pop_head (&self.unvisited), NO_LIST);

  return self.used;
}
