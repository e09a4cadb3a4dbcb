#include "formats/engines/lw-engine-shapes.h"

#include "formats/engines/lw-morph-curves.h"
#include "formats/engines/lw-on-character.h"

static void
clear_shape (gpointer data)
{
  LwEngineShape *self = data;

  g_free (self->path);
  lw_channel_unref (self->weights);
}

GArray *
lw_engine_shapes_new_empty (void)
{
  GArray *self = g_array_new (FALSE, FALSE, sizeof (LwEngineShape));

  g_array_set_clear_func (self, clear_shape);
  return self;
}

static GArray *
put_on_one_mesh (const LwWriting *writing, const char *path, GError **error)
{
  g_autoptr (GPtrArray) curves = lw_engine_name_for_mesh (writing, error);
  GArray *self = curves != NULL ? lw_engine_shapes_new_empty () : NULL;

  for (guint i = 0; curves != NULL && i < curves->len; i++)
    g_array_append_vals (
      self, &((LwEngineShape){ g_strdup (path), lw_channel_ref (curves->pdata[i]) }), 1);

  return self;
}

/* The engine's name for each of @morphs leads to the one that the "prefix" and "rename" options
 * make of it. */
static GHashTable *
spell_names (const LwWriting *writing,
             const LwImported *imported,
             const GArray *morphs,
             GError **error)
{
  GHashTable *spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GPtrArray) distinct = lw_channel_array_new ();
  g_autoptr (GPtrArray) spelled = NULL;

  for (guint i = 0; i < morphs->len; i++)
    {
      const LwMorphCurve *each = &g_array_index (morphs, LwMorphCurve, i);
      const char *name = lw_imported_get_shape (imported, each->mesh, each->morph);

      if (name != NULL && g_hash_table_insert (spellings, g_strdup (name), NULL))
        g_ptr_array_add (distinct, lw_channel_new_renamed (each->weights, name));
    }

  spelled = lw_engine_name_morphs (writing, distinct, lw_engine_is_shape, error);
  if (spelled == NULL)
    {
      g_hash_table_unref (spellings);
      return NULL;
    }

  for (guint i = 0; i < spelled->len; i++)
    g_hash_table_insert (spellings, g_strdup (((const LwChannel *) distinct->pdata[i])->name),
                         g_strdup (((const LwChannel *) spelled->pdata[i])->name));

  return spellings;
}

static void
note_still (const LwWriting *writing,
            const LwEngineScene *scene,
            LwNameList *meshes,
            LwNameList *shapes)
{
  if (meshes->count > 0)
    lw_notes_add (
      writing->notes,
      _ ("the clip moves only the mesh in the “%s” option; leave that out to move %s too"),
      scene->mesh_option, lw_name_list_finish (meshes));
  if (shapes->count > 0)
    lw_notes_add (
      writing->notes,
      _ ("left out, since the engine cannot reach a shape or a mesh of such a name: %s"),
      lw_name_list_finish (shapes));
}

/* If @only is a part, the typed path stands for it, and the other meshes stay still. */
static GArray *
put_on_own_meshes (const LwWriting *writing, const LwEngineScene *scene, int only, GError **error)
{
  const LwImported *imported = scene->imported;
  g_autoptr (GArray) morphs = lw_morph_curves_new (writing, imported->mesh_parts, error);
  g_autoptr (GHashTable) spellings =
    morphs != NULL ? spell_names (writing, imported, morphs, error) : NULL;
  g_auto (LwNameList) still_meshes = { 0 };
  g_auto (LwNameList) still_shapes = { 0 };
  GArray *self;

  if (spellings == NULL)
    return NULL;

  self = lw_engine_shapes_new_empty ();
  for (guint i = 0; i < morphs->len; i++)
    {
      const LwMorphCurve *each = &g_array_index (morphs, LwMorphCurve, i);
      const LwMesh *mesh = lw_character_get_mesh (imported->character, each->mesh);
      const char *name = lw_imported_get_shape (imported, each->mesh, each->morph);
      guint part = imported->mesh_parts[each->mesh];
      LwEngineShape shape;

      if (only >= 0 && part != (guint) only)
        {
          lw_name_list_add (&still_meshes, mesh->name);
        }
      else if (name == NULL)
        {
          lw_name_list_add (&still_shapes, lw_mesh_get_morph (mesh, each->morph)->name);
        }
      else
        {
          shape.path =
            only >= 0 ? g_strdup (scene->typed_mesh) : lw_imported_dup_path (imported, part);
          shape.weights =
            lw_engine_span_clip (writing, each->weights, g_hash_table_lookup (spellings, name));
          g_array_append_val (self, shape);
        }
    }

  note_still (writing, scene, &still_meshes, &still_shapes);
  return self;
}

/* The part with morphs that the nullable @path names best, or -1. With no path, that with the most
 * morphs. */
static int
find_mesh (const LwImported *imported, const char *path)
{
  int found = -1;
  guint best = 0;

  for (guint i = 0; i < imported->character->meshes->len; i++)
    {
      guint score = lw_character_get_mesh (imported->character, i)->morphs->len;

      if (path != NULL && score > 0)
        score = lw_imported_rate_path (imported, imported->mesh_parts[i], path);
      if (score > best)
        {
          found = (int) imported->mesh_parts[i];
          best = score;
        }
    }

  return found;
}

/* For names that are not the model's own, of which nothing tells the mesh. */
static GArray *
put_on_likely_mesh (const LwWriting *writing, const LwEngineScene *scene, GError **error)
{
  int part = scene->imported != NULL ? find_mesh (scene->imported, NULL) : -1;
  g_autofree char *path =
    part >= 0 ? lw_imported_dup_path (scene->imported, part) : g_strdup (scene->usual_mesh);
  GArray *self = put_on_one_mesh (writing, path, error);

  if (self == NULL || self->len == 0)
    return self;

  if (scene->imported == NULL)
    lw_notes_add (
      writing->notes,
      _ (
        "without the model the clip cannot know its paths, so it aims at “%s”; choose a character, or give the mesh’s path in the “%s” option"),
      path, scene->mesh_option);
  else
    lw_notes_add (writing->notes,
                  _ ("the shapes are not named as in the model, so the clip moves only “%s”"),
                  path);

  return self;
}

GArray *
lw_engine_shapes_new (const LwWriting *writing, const LwEngineScene *scene, GError **error)
{
  gboolean takes_model_names = lw_writing_takes_model_names (writing);
  int part;

  if (scene->typed_mesh == NULL)
    return takes_model_names ? put_on_own_meshes (writing, scene, -1, error)
                             : put_on_likely_mesh (writing, scene, error);

  part = takes_model_names ? find_mesh (scene->imported, scene->typed_mesh) : -1;
  if (part >= 0)
    return put_on_own_meshes (writing, scene, part, error);

  lw_engine_note_meshes (writing, scene->mesh_option);
  return put_on_one_mesh (writing, scene->typed_mesh, error);
}
