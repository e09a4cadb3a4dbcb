#include "face/lw-character.h"

static void
clear_morph (gpointer data)
{
  LwMorph *self = data;

  g_free (self->name);
  g_free (self->channel);
  g_free (self->vertices);
  g_clear_pointer (&self->in_betweens, g_array_unref);
  g_free (self->offsets);
}

static void
clear_mesh (gpointer data)
{
  LwMesh *self = data;

  g_free (self->name);
  g_free (self->positions);
  g_free (self->normals);
  g_free (self->uvs);
  g_free (self->colors);
  g_free (self->joints);
  g_free (self->joint_weights);
  g_free (self->indices);
  g_clear_pointer (&self->material.texture, g_bytes_unref);
  g_array_unref (self->morphs);
}

static void
clear_control (gpointer data)
{
  LwControl *self = data;

  g_free (self->name);
  g_array_unref (self->binds);
}

static void
clear_node (gpointer data)
{
  LwNode *self = data;

  g_free (self->name);
  g_free (self->mesh_name);
}

static void
clear_character (gpointer data)
{
  LwCharacter *self = data;

  g_free (self->path);
  g_array_unref (self->meshes);
  g_array_unref (self->controls);
  g_array_unref (self->nodes);
  g_ptr_array_unref (self->skins);
  g_free (self->scene_name);
}

static GArray *
new_array (guint element_size, GDestroyNotify clear)
{
  GArray *array = g_array_new (FALSE, FALSE, element_size);

  g_array_set_clear_func (array, clear);
  return array;
}

LwCharacter *
lw_character_new (const char *path)
{
  LwCharacter *self = g_atomic_rc_box_new (LwCharacter);

  *self = (LwCharacter){ g_strdup (path), new_array (sizeof (LwMesh), clear_mesh),
                         new_array (sizeof (LwControl), clear_control),
                         .nodes = new_array (sizeof (LwNode), clear_node),
                         .skins = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  for (LwBone bone = 0; bone < LW_N_BONES; bone++)
    self->bones[bone] = -1;

  return self;
}

LwCharacter *
lw_character_ref (const LwCharacter *self)
{
  return g_atomic_rc_box_acquire ((LwCharacter *) self);
}

void
lw_character_unref (LwCharacter *self)
{
  g_atomic_rc_box_release_full (self, clear_character);
}

LwMesh *
lw_character_add_mesh (LwCharacter *self, const char *name)
{
  LwMesh mesh = { g_strdup (name), -1, .material.color = { 1, 1, 1, 1 },
                  .morphs = new_array (sizeof (LwMorph), clear_morph) };

  g_array_append_val (self->meshes, mesh);
  return &g_array_index (self->meshes, LwMesh, self->meshes->len - 1);
}

LwMorph *
lw_mesh_add_morph (LwMesh *self, const char *name)
{
  g_array_append_vals (self->morphs, &(LwMorph){ g_strdup (name) }, 1);
  return &g_array_index (self->morphs, LwMorph, self->morphs->len - 1);
}

static void
clear_in_between (gpointer data)
{
  g_free (((LwInBetween *) data)->offsets);
}

void
lw_morph_take_in_between (LwMorph *self, const LwInBetween *in_between)
{
  if (self->in_betweens == NULL)
    self->in_betweens = new_array (sizeof (LwInBetween), clear_in_between);
  g_array_append_vals (self->in_betweens, in_between, 1);
}

void
lw_mesh_reverse_triangles (LwMesh *self)
{
  for (gsize i = 0; i < self->n_indices; i += 3)
    {
      guint32 second = self->indices[i + 1];

      self->indices[i + 1] = self->indices[i + 2];
      self->indices[i + 2] = second;
    }
}

LwControl *
lw_character_add_control (LwCharacter *self, const char *name)
{
  LwControl control = { g_strdup (name), .binds = new_array (sizeof (LwMorphBind), NULL) };

  g_array_append_val (self->controls, control);
  return &g_array_index (self->controls, LwControl, self->controls->len - 1);
}

void
lw_character_add_morph_controls (LwCharacter *self)
{
  g_autoptr (GHashTable) binds_by_name = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->meshes->len; i++)
    for (guint j = 0; j < lw_character_get_mesh (self, i)->morphs->len; j++)
      {
        char *name = lw_mesh_get_morph (lw_character_get_mesh (self, i), j)->name;
        GArray *binds = g_hash_table_lookup (binds_by_name, name);

        if (binds == NULL)
          {
            binds = lw_character_add_control (self, name)->binds;
            g_hash_table_insert (binds_by_name, name, binds);
          }
        g_array_append_vals (binds, &((LwMorphBind){ i, j, 1 }), 1);
      }
}

gboolean
lw_character_is_within (const LwCharacter *self, int node, int ancestor)
{
  while (node >= 0 && node != ancestor)
    node = lw_character_get_node (self, node)->parent;

  return node >= 0;
}
