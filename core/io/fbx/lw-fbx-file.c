#include "io/fbx/lw-fbx-file.h"

#include "io/lw-model-budget.h"
#include "model/lw-i18n.h"
#include "model/lw-limits.h"

/* In a "P" record, after the name, two types and the flags. */
#define FIRST_VALUE 4

/* Real ones have under 100. Every object of its kind searches a template. */
#define MAX_TEMPLATE_SIZE 256

/* The kinds whose templates matter. */
static const char *const templated[] = { "Model", "Material", "Texture" };

static guint
count_children (const LwFbxRecord *record)
{
  guint count = 0;

  for (const LwFbxRecord *child = record != NULL ? record->first_child : NULL; child != NULL;
       child = child->next)
    count++;

  return count;
}

/* The first child of @owner whose first value is @text. */
static const LwFbxRecord *
find_by_text (const LwFbxRecord *owner, const char *text)
{
  const LwFbxRecord *child = owner != NULL ? owner->first_child : NULL;

  while (child != NULL && !lw_span_is (lw_fbx_record_get (child, 0).bytes, text))
    child = child->next;

  return child;
}

static const LwFbxRecord *
find_template (const LwFbxFile *self, const char *kind)
{
  const LwFbxRecord *type = find_by_text (lw_fbx_record_find (self->root, "Definitions"), kind);
  const LwFbxRecord *found = lw_fbx_record_find (type, "PropertyTemplate");

  return count_children (found) + count_children (lw_fbx_record_find (found, "Properties70"))
             <= MAX_TEMPLATE_SIZE
           ? found
           : NULL;
}

static void
free_object (gpointer data)
{
  LwFbxObject *self = data;

  g_free (self->name);
  g_array_unref (self->children);
  g_array_unref (self->parents);
  g_free (self);
}

/* A zero ends the name, and its class follows. */
static char *
dup_name (LwFbxFile *self, LwSpan text)
{
  LwSpan name = lw_span_cut (&text, '\0');

  if (name.length > LW_MAX_MODEL_NAME_BYTES)
    lw_input_fail_limit (self->input, 0, _ ("a name is longer than the limit of %d bytes"),
                         LW_MAX_MODEL_NAME_BYTES);

  return g_utf8_make_valid (name.data, (gssize) name.length);
}

static LwFbxObject *
add_object (LwFbxFile *self, const LwFbxRecord *record, GHashTable *counts)
{
  LwFbxObject *object = g_new (LwFbxObject, 1);
  char *kind = g_ascii_strdown (record->name.data, (gssize) record->name.length);

  *object = (LwFbxObject){
    .record = record,
    .id = lw_fbx_record_get (record, 0).integer,
    .name = dup_name (self, lw_fbx_record_get (record, 1).bytes),
    .subtype = lw_fbx_record_get (record, 2).bytes,
    .index = GPOINTER_TO_UINT (g_hash_table_lookup (counts, kind)),
    .children = g_array_new (FALSE, FALSE, sizeof (LwFbxLink)),
    .parents = g_array_new (FALSE, FALSE, sizeof (LwFbxLink)),
  };

  g_hash_table_insert (counts, kind, GUINT_TO_POINTER (object->index + 1));
  g_ptr_array_add (self->objects, object);
  if (lw_fbx_object_is (object, "Model", NULL))
    g_ptr_array_add (self->models, object);

  return object;
}

static int
compare_ids (gconstpointer first, gconstpointer second)
{
  gint64 a = *(const gint64 *) first, b = *(const gint64 *) second;

  return (a > b) - (a < b);
}

static void
read_objects (LwFbxFile *self, GTree *by_id)
{
  const LwFbxRecord *list = lw_fbx_record_find (self->root, "Objects");
  g_autoptr (GHashTable) counts = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  const LwFbxRecord *templates[G_N_ELEMENTS (templated)];

  if (count_children (list) > LW_MAX_MODEL_ITEMS)
    lw_input_fail_limit (self->input, 0, _ ("“%s” has more items than the limit of %d"), "Objects",
                         LW_MAX_MODEL_ITEMS);
  for (gsize i = 0; i < G_N_ELEMENTS (templated); i++)
    templates[i] = find_template (self, templated[i]);

  for (const LwFbxRecord *record = list != NULL ? list->first_child : NULL;
       record != NULL && lw_input_ok (self->input); record = record->next)
    {
      LwFbxObject *object = add_object (self, record, counts);

      for (gsize i = 0; i < G_N_ELEMENTS (templated); i++)
        if (lw_fbx_object_is (object, templated[i], NULL))
          object->defaults = templates[i];

      /* 0 is the scene. */
      if (object->id != 0 && g_tree_lookup (by_id, &object->id) == NULL)
        g_tree_insert (by_id, &object->id, object);
    }
}

static void
read_connections (LwFbxFile *self, GTree *by_id)
{
  const LwFbxRecord *list = lw_fbx_record_find (self->root, "Connections");

  for (const LwFbxRecord *record = list != NULL ? list->first_child : NULL; record != NULL;
       record = record->next)
    {
      gint64 ids[] = { lw_fbx_record_get (record, 1).integer,
                       lw_fbx_record_get (record, 2).integer };
      LwFbxObject *child = g_tree_lookup (by_id, &ids[0]);
      LwFbxObject *parent = g_tree_lookup (by_id, &ids[1]);
      LwSpan property = lw_fbx_record_get (record, 3).bytes;

      if (child == NULL || parent == NULL)
        continue;

      g_array_append_vals (parent->children, &((LwFbxLink){ child, property }), 1);
      g_array_append_vals (child->parents, &((LwFbxLink){ parent, property }), 1);
    }
}

LwFbxFile *
lw_fbx_file_new (LwInput *input)
{
  g_autoptr (LwFbxFile) self = g_new0 (LwFbxFile, 1);
  g_autoptr (GTree) by_id = g_tree_new (compare_ids);

  self->input = input;
  self->objects = g_ptr_array_new_with_free_func (free_object);
  self->models = g_ptr_array_new ();
  self->root = lw_fbx_record_parse (input, &self->version);
  self->settings.record = lw_fbx_record_find (self->root, "GlobalSettings");
  read_objects (self, by_id);
  read_connections (self, by_id);

  return lw_input_ok (input) ? g_steal_pointer (&self) : NULL;
}

LwFbxFile *
lw_fbx_file_open (const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  LwFbxFile *self;

  if (input == NULL)
    return NULL;

  self = lw_fbx_file_new (input);
  if (lw_input_finish (input, error))
    self->own_input = g_steal_pointer (&input);

  return self;
}

void
lw_fbx_file_free (LwFbxFile *self)
{
  g_ptr_array_unref (self->models);
  g_ptr_array_unref (self->objects);
  lw_fbx_record_free ((LwFbxRecord *) self->root);
  g_clear_pointer (&self->own_input, lw_input_free);
  g_free (self);
}

gboolean
lw_fbx_file_spend (LwFbxFile *self, guint64 n_numbers)
{
  return lw_model_budget_spend (self->input, self->input->text.length, &self->n_spent, n_numbers);
}

gboolean
lw_fbx_file_visit (LwFbxFile *self, const LwFbxObject *object)
{
  guint64 cost = 1 + object->children->len + object->parents->len;

  for (const LwFbxRecord *child = object->record->first_child;
       child != NULL && lw_input_ok (self->input); child = child->next)
    cost += 1 + count_children (child);

  return lw_fbx_file_spend (self, cost);
}

gboolean
lw_fbx_file_fail (LwFbxFile *self, const LwFbxObject *object, const char *part)
{
  return lw_input_fail (self->input, 0, _ ("“%s” is damaged in the %s “%s” at byte %zu"), part,
                        lw_span_excerpt (object->record->name).text, object->name,
                        (gsize) (object->record->name.data - self->input->text.data));
}

/* Each item is charged as two numbers, since it is widened to 64 bits. */
static guint8 *
unpack (LwFbxFile *self, const LwFbxValue *array, gsize *count)
{
  guint8 *items;

  *count = 0;
  if (array->count == 0
      || !lw_fbx_file_spend (self, 2 * (guint64) array->count + array->bytes.length / 8))
    return NULL;

  items = lw_fbx_value_unpack (array);
  if (items != NULL)
    *count = array->count;
  else
    lw_input_fail (self->input, 0, _ ("the file is cut short or damaged at byte %zu"),
                   (gsize) (array->bytes.data - self->input->text.data));

  return items;
}

double *
lw_fbx_file_read_numbers (LwFbxFile *self, const LwFbxRecord *owner, const char *name, gsize *count)
{
  LwFbxValue array = lw_fbx_record_get_child (owner, name);
  g_autofree guint8 *items = unpack (self, &array, count);
  double *numbers = g_new (double, *count);

  for (gsize i = 0; i < *count; i++)
    numbers[i] = lw_fbx_value_get_item (&array, items, i).number;

  return numbers;
}

gint64 *
lw_fbx_file_read_integers (LwFbxFile *self,
                           const LwFbxRecord *owner,
                           const char *name,
                           gsize *count)
{
  LwFbxValue array = lw_fbx_record_get_child (owner, name);
  g_autofree guint8 *items = unpack (self, &array, count);
  gint64 *integers = g_new (gint64, *count);

  for (gsize i = 0; i < *count; i++)
    integers[i] = lw_fbx_value_get_item (&array, items, i).integer;

  return integers;
}

gboolean
lw_fbx_object_is (const LwFbxObject *self, const char *kind, const char *subtype)
{
  return lw_span_is (self->record->name, kind)
         && (subtype == NULL || lw_span_is (self->subtype, subtype));
}

const LwFbxObject *
lw_fbx_next (const GArray *links, guint *position, const char *kind, const char *subtype)
{
  while (*position < links->len)
    {
      const LwFbxObject *object = g_array_index (links, LwFbxLink, (*position)++).object;

      if (lw_fbx_object_is (object, kind, subtype))
        return object;
    }

  return NULL;
}

const LwFbxObject *
lw_fbx_first (const GArray *links, const char *kind, const char *subtype)
{
  return lw_fbx_next (links, &(guint){ 0 }, kind, subtype);
}

const LwFbxObject *
lw_fbx_get_input (const LwFbxObject *self, const char *kind, const char *property)
{
  for (guint i = 0; i < self->children->len; i++)
    {
      const LwFbxLink *link = &g_array_index (self->children, LwFbxLink, i);

      if (lw_span_is (link->property, property) && lw_fbx_object_is (link->object, kind, NULL))
        return link->object;
    }

  return NULL;
}

const LwFbxObject *
lw_fbx_get_parent (const LwFbxObject *model)
{
  for (guint i = 0; i < model->parents->len; i++)
    {
      const LwFbxLink *link = &g_array_index (model->parents, LwFbxLink, i);

      if (link->property.length == 0 && lw_fbx_object_is (link->object, "Model", NULL))
        return link->object;
    }

  return NULL;
}

const LwFbxRecord *
lw_fbx_get_property (const LwFbxObject *self, const char *name)
{
  const LwFbxRecord *own = find_by_text (lw_fbx_record_find (self->record, "Properties70"), name);

  return own != NULL ? own
                     : find_by_text (lw_fbx_record_find (self->defaults, "Properties70"), name);
}

double
lw_fbx_get_number (const LwFbxObject *self, const char *name, double fallback)
{
  LwFbxValue value = lw_fbx_record_get (lw_fbx_get_property (self, name), FIRST_VALUE);

  return value.type != '\0' ? value.number : fallback;
}

void
lw_fbx_get_vector (const LwFbxObject *self, const char *name, double *xyz)
{
  const LwFbxRecord *property = lw_fbx_get_property (self, name);

  for (guint i = 0; property != NULL && i < 3; i++)
    xyz[i] = lw_fbx_record_get (property, FIRST_VALUE + i).number;
}
