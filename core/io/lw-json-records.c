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

/* For a place that is to outlive its parent. */
static LwJson
without_parent (LwJson json)
{
  json.parent = NULL;
  return json;
}

/* The first member of the root that is such a list, or else the root. */
static LwJson
find_records (LwInput *input, const char *const *names)
{
  LwJson root = lw_json_get_root (input);

  for (LwJsonIter member = { &root }; lw_json_is_object (&root) && lw_json_next (&member);)
    if (is_list_of_records (&member.value, names))
      return without_parent (member.value);

  return root;
}

LwJson
lw_json_peek_record (LwInput *input, const char *const *names)
{
  LwJson found = lw_input_begins_as_json (input) ? find_records (input, names) : (LwJson){ input };

  if (is_list_of_records (&found, names))
    return without_parent (lw_json_get_element (&found, 0));

  return is_record (&found, names) ? found : (LwJson){ input };
}

LwJson
lw_json_read_records (LwInput *input, const char *const *names)
{
  LwJson found = find_records (input, names);
  LwJson root = lw_json_get_root (input);
  g_autoptr (GList) members = found.name != NULL ? lw_json_list_members (&root) : NULL;

  if (members != NULL && members->next != NULL)
    lw_notes_add (input->notes, _ ("only the list “%s” is read"),
                  lw_span_excerpt (lw_span (found.name)).text);

  return lw_json_is_object (&found) ? lw_json_get_root_list (input) : found;
}
