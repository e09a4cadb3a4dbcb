#include "face/makehuman/lw-child.h"

#include "face/makehuman/lw-asset-file.h"
#include "face/makehuman/lw-mhmat.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

const LwMaterial lw_skin_material = { { 0.62F, 0.36F, 0.25F, 1 } };

void
lw_child_free (LwChild *self)
{
  g_free (self->path);
  g_free (self->name);
  g_clear_pointer (&self->mhclo, lw_mhclo_free);
  g_clear_pointer (&self->mesh, lw_obj_free);
  g_clear_pointer (&self->material.texture, g_bytes_unref);
  g_ptr_array_unref (self->keys);
  g_free (self);
}

/* A material's own colour only tints its texture, so alone it would make a white tongue. */
static LwMaterial
get_plain_material (LwChildKind kind)
{
  switch (kind)
    {
    case LW_CHILD_TEETH:
      return (LwMaterial){ { 0.8F, 0.76F, 0.66F, 1 } };
    case LW_CHILD_TONGUE:
      return (LwMaterial){ { 0.55F, 0.13F, 0.14F, 1 } };
    case LW_CHILD_EYEBROWS:
    case LW_CHILD_EYELASHES:
      return (LwMaterial){
        { 0.04F, 0.025F, 0.015F, 0.5F }, NULL, LW_ALPHA_BLEND, .is_double_sided = TRUE
      };
    case LW_CHILD_HAIR:
      return (LwMaterial){ { 0.06F, 0.035F, 0.02F, 1 }, .is_double_sided = TRUE };
    case LW_CHILD_PROXY:
      return lw_skin_material;
    default:
      return (LwMaterial){ { 0.6F, 0.6F, 0.6F, 1 }, .is_double_sided = TRUE };
    }
}

static void
read_material (LwChild *self, const char *root, LwNotes *notes)
{
  LwMaterial material = { { 1, 1, 1, 1 }, .alpha_cutoff = 0.5F };
  g_autoptr (GError) error = NULL;

  self->material = get_plain_material (self->kind);
  if (self->mhclo->material == NULL)
    return;

  if (lw_mhmat_read (self->mhclo->material, self->path, root, &material, &error))
    self->material = material;
  else
    lw_notes_add (notes, _ ("%s, so %s has a plain colour"), error->message, self->name);

  /* An eye is solid under a clear cornea. Blended, its back would be drawn over its front. */
  if (self->kind == LW_CHILD_EYES && self->material.alpha_mode == LW_ALPHA_BLEND)
    self->material.alpha_mode = LW_ALPHA_MASK;
}

static gboolean
read_mhclo (LwChild *self, const LwObj *base, LwNotes *notes, GError **error)
{
  g_autoptr (LwInput) input = lw_asset_open (self->path, error);

  if (input == NULL)
    return FALSE;

  self->mhclo = lw_mhclo_parse (input, base->positions->len);
  lw_notes_extend (notes, input->notes, self->name);
  return lw_input_finish (input, error);
}

static gboolean
read_mesh (LwChild *self, const char *root, const LwObj *base, LwNotes *notes, GError **error)
{
  g_autofree char *path = lw_asset_resolve (self->mhclo->obj_file, self->path, root, error);
  guint n_loose;

  if (path == NULL || (self->mesh = lw_obj_read (path, NULL, error)) == NULL)
    return FALSE;

  if (self->mhclo->ties->len > self->mesh->positions->len)
    lw_notes_add (notes,
                  _ ("%s: there are more rows than its mesh has vertices, so it may be misshapen"),
                  self->name);

  n_loose = lw_mhclo_fit (self->mhclo, base, self->mesh);
  if (n_loose > 0)
    lw_notes_add (notes,
                  P_ ("%s: %u vertex is not tied to the base mesh, and will not follow it",
                      "%s: %u vertices are not tied to the base mesh, and will not follow it",
                      n_loose),
                  self->name, n_loose);

  return TRUE;
}

LwChild *
lw_child_read (
  const char *path, const LwAssets *assets, const LwObj *base, LwNotes *notes, GError **error)
{
  g_autoptr (LwChild) self = g_new0 (LwChild, 1);
  g_autofree char *root = lw_assets_dup_root_of (assets, path);
  g_autofree char *stem = lw_path_dup_stem (path);

  self->path = g_strdup (path);
  self->name = g_filename_display_name (stem);
  self->kind = lw_assets_get_child_kind (assets, path);
  self->keys = lw_shape_keys_new ();

  if (!read_mhclo (self, base, notes, error) || !read_mesh (self, root, base, notes, error))
    return NULL;

  read_material (self, root, notes);
  return g_steal_pointer (&self);
}
