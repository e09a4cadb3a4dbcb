#include "io/lw-json-records.h"

#include "model/lw-i18n.h"

static gboolean
is_record (const LwJson *json, const char *const *names)
{
  return lw_json_is_object (json) && lw_json_get_any_member (json, names).node != NULL;
}

static gboolean
is_list_of_records (const LwJson *json, const char *const *names)
{
  LwJson first = lw_json_is_array (json) ? lw_json_get_element (json, 0) : (LwJson){ 0 };

  return is_record (&first, names);
}

/* The first member of the root that is such a list, or else the root. */
static LwJson
find_records (LwInput *input, const char *const *names)
{
  LwJson root = lw_json_get_root (input);
  LwJson member = { input };
  JsonObjectIter iter;

  if (!lw_json_is_object (&root))
    return root;

  json_object_iter_init_ordered (&iter, json_node_get_object (root.node));
  while (json_object_iter_next_ordered (&iter, &member.name, &member.node))
    if (is_list_of_records (&member, names))
      return member;

  return root;
}

LwJson
lw_json_peek_record (LwInput *input, const char *const *names)
{
  LwJson found = lw_input_begins_as_json (input) ? find_records (input, names) : (LwJson){ input };

  if (is_list_of_records (&found, names))
    return (LwJson){ input, lw_json_get_element (&found, 0).node };

  return is_record (&found, names) ? found : (LwJson){ input };
}

LwJson
lw_json_read_records (LwInput *input, const char *const *names)
{
  LwJson found = find_records (input, names);
  g_autoptr (JsonArray) list = NULL;

  if (found.name != NULL && json_object_get_size (json_node_get_object (input->json)) > 1)
    lw_notes_add (input->notes, _ ("only the list “%s” is read"),
                  lw_span_excerpt (lw_span (found.name)).text);
  if (!lw_json_is_object (&found))
    return found;

  list = json_array_new ();
  json_array_add_element (list, json_node_ref (found.node));
  input->lone_record = json_node_init_array (json_node_alloc (), list);

  return (LwJson){ input, input->lone_record };
}
