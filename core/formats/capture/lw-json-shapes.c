#include "formats/capture/lw-json-shapes.h"

#include "model/lw-arkit.h"

static gboolean
is_spelling (const char *text, const char *name)
{
  for (; *text != '\0'; text++)
    if (*text != '_' && (g_ascii_isupper (*text) ? *text - 'A' + 'a' : *text) != *name++)
      return FALSE;

  return *name == '\0';
}

LwJson
lw_json_find_spelling (const LwJson *object, const char *const *names)
{
  LwJson best = { object->input, NULL, object, names[0] };
  guint best_rank = G_MAXUINT;
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  if (!lw_json_is_object (object))
    return best;

  json_object_iter_init (&iter, json_node_get_object (object->node));
  while (json_object_iter_next (&iter, &name, &node))
    for (guint rank = 0; rank < best_rank && names[rank] != NULL; rank++)
      if (is_spelling (name, names[rank]) && !JSON_NODE_HOLDS_NULL (node))
        {
          best = (LwJson){ object->input, node, object, name };
          best_rank = rank;
        }

  return best;
}

LwJson
lw_json_category_get_name (const LwJson *category)
{
  return lw_json_find_spelling (
    category, (const char *const[]){ "categoryname", "name", "category", "label", NULL });
}

LwJson
lw_json_category_get_score (const LwJson *category)
{
  return lw_json_find_spelling (category,
                                (const char *const[]){ "score", "value", "weight", NULL });
}

static gboolean
holds_value (const LwJson *json)
{
  return json->node != NULL && JSON_NODE_HOLDS_VALUE (json->node);
}

/* Whether any member is a plain value, and if need be has one of ARKit's names. */
static gboolean
has_named_value (const LwJson *object, gboolean must_be_arkit)
{
  JsonObjectIter iter;
  const char *name;
  JsonNode *node;

  json_object_iter_init_ordered (&iter, json_node_get_object (object->node));
  while (json_object_iter_next_ordered (&iter, &name, &node))
    if (JSON_NODE_HOLDS_VALUE (node)
        && (!must_be_arkit || lw_arkit_from_name (name) != LW_ARKIT_NONE))
      return TRUE;

  return FALSE;
}

static LwShapesForm
get_list_form (const LwJson *list)
{
  for (guint i = 0; i < lw_json_get_length (list); i++)
    {
      LwJson item = lw_json_get_element (list, i);
      LwJson name = lw_json_category_get_name (&item);
      LwJson score = lw_json_category_get_score (&item);

      if (holds_value (&item))
        return LW_SHAPES_LIST;
      if (holds_value (&name) && holds_value (&score))
        return LW_SHAPES_CATEGORIES;

      /* A null, or a category that lacks a part, leaves it to the next item. */
      if (item.node != NULL && name.node == NULL && score.node == NULL)
        break;
    }

  return LW_SHAPES_NONE;
}

/* Takes one step down from @place: into @next if the weights lie deeper, or else into the form. */
static void
descend (LwJsonShapes *self, const LwJson *place, guint face, LwJson *next)
{
  /* Under these any names are shapes. Under the others, and in the frame itself, ARKit's show it.
   */
  static const char *const of_shapes[] = { "blendshapes", "faceblendshapes", "blendshape",
                                           "categories",  "weights",         "shapes",
                                           "morphs",      "coefficients",    NULL };
  static const char *const of_anything[] = { "faces",  "face", "result", "results",
                                             "values", "data", "scores", NULL };

  *next = (LwJson){ 0 };
  if (lw_json_is_array (place))
    {
      self->form = get_list_form (place);
      if (self->form == LW_SHAPES_NONE && self->n_faces == 0)
        {
          self->n_faces = lw_json_get_length (place);
          *next = lw_json_get_element (place, face);
        }
      else if (self->form == LW_SHAPES_NONE && lw_json_get_length (place) == 1)
        {
          *next = lw_json_get_element (place, 0);
        }
    }
  else if (lw_json_is_object (place))
    {
      gboolean holds_shapes = FALSE;

      for (const char *const *name = of_shapes; *name != NULL && place->name != NULL; name++)
        holds_shapes |= is_spelling (place->name, *name);

      *next = lw_json_find_spelling (place, of_shapes);
      if (next->node == NULL && has_named_value (place, !holds_shapes))
        self->form = LW_SHAPES_BY_NAME;
      else if (next->node == NULL)
        *next = lw_json_find_spelling (place, of_anything);
    }
}

void
lw_json_shapes_find (LwJsonShapes *self, const LwJson *frame, guint face)
{
  *self = (LwJsonShapes){ .values = frame };

  for (guint depth = 0; depth < LW_JSON_SHAPES_MAX_DEPTH; depth++)
    {
      descend (self, self->values, face, &self->path[depth]);
      if (self->path[depth].node == NULL)
        break;
      self->values = &self->path[depth];
    }

  /* A face that stands alone is the first. */
  if (face > 0 && self->n_faces == 0)
    self->form = LW_SHAPES_NONE;
}
