#include "formats/capture/lw-json-shapes.h"

#include "model/lw-arkit.h"

static const char *const name_members[] = { "categoryname", "name", "category", "label", NULL };
static const char *const score_members[] = { "score", "value", "weight", NULL };

static inline gboolean
is_spelling (LwSpan text, const char *name)
{
  for (const char *c = text.data; c < lw_span_end (text); c++)
    if (*c != '_' && (*c >= 'A' && *c <= 'Z' ? *c - 'A' + 'a' : *c) != *name++)
      return FALSE;

  return *name == '\0';
}

/* The search of an object for the member with the earliest of some names; of two, the later. */
typedef struct
{
  const char *const *names;
  LwJson best;
  guint rank;
} Search;

static Search
begin_search (const LwJson *object, const char *const *names)
{
  return (Search){ names, { object->input, NULL, object, names[0] }, G_MAXUINT };
}

static inline void
consider (Search *self, const LwJsonIter *member)
{
  for (guint rank = 0; rank <= self->rank && self->names[rank] != NULL; rank++)
    if (is_spelling (member->name, self->names[rank]) && member->value.node != NULL)
      {
        self->best = member->value;
        self->rank = rank;
      }
}

LwJson
lw_json_find_spelling (const LwJson *object, const char *const *names)
{
  Search search = begin_search (object, names);

  if (lw_json_is_object (object))
    for (LwJsonIter member = { object }; lw_json_next (&member);)
      consider (&search, &member);

  return search.best;
}

LwJsonCategory
lw_json_get_category (const LwJson *item)
{
  Search name = begin_search (item, name_members);
  Search score = begin_search (item, score_members);

  if (lw_json_is_object (item))
    for (LwJsonIter member = { item }; lw_json_next (&member);)
      {
        consider (&name, &member);
        consider (&score, &member);
      }

  return (LwJsonCategory){ name.best, score.best };
}

/* Whether any member is a plain value, and if need be has one of ARKit's names. */
static gboolean
has_named_value (const LwJson *object, gboolean must_be_arkit)
{
  for (LwJsonIter member = { object }; lw_json_next (&member);)
    if (lw_json_is_scalar (&member.value)
        && (!must_be_arkit
            || lw_arkit_from_name (lw_json_get_name (&member.value)) != LW_ARKIT_NONE))
      return TRUE;

  return FALSE;
}

static LwShapesForm
get_list_form (const LwJson *list)
{
  for (LwJsonIter item = { list }; lw_json_next (&item);)
    {
      LwJsonCategory category = lw_json_get_category (&item.value);

      if (lw_json_is_scalar (&item.value))
        return LW_SHAPES_LIST;
      if (lw_json_is_scalar (&category.name) && lw_json_is_scalar (&category.score))
        return LW_SHAPES_CATEGORIES;

      /* A null, or a category that lacks a part, leaves it to the next item. */
      if (item.value.node != NULL && category.name.node == NULL && category.score.node == NULL)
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
      const char *own_name = lw_json_get_name (place);
      gboolean holds_shapes = FALSE;

      for (const char *const *name = of_shapes; *name != NULL && own_name != NULL; name++)
        holds_shapes |= is_spelling (lw_span (own_name), *name);

      if (lw_json_is_nested (place))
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
