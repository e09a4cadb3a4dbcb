#include "render/character/lw-character-asset.h"

#include "face/lw-character-file.h"
#include "model/lw-i18n.h"

/* A few bytes can claim any size. Pictures past the first are refused, and past the second shrunk.
 */
#define MAX_SIDE 8192
#define KEPT_SIDE 2048
#define MAX_PIXELS_IN_ALL (256 << 20)

static void
on_size_prepared (GdkPixbufLoader *loader, int width, int height, gint64 *pixels_left)
{
  *pixels_left -= (gint64) MIN (width, KEPT_SIDE) * MIN (height, KEPT_SIDE);
  if (width > MAX_SIDE || height > MAX_SIDE || *pixels_left < 0)
    gdk_pixbuf_loader_set_size (loader, 0, 0);
  else
    gdk_pixbuf_loader_set_size (loader, MIN (width, KEPT_SIDE), MIN (height, KEPT_SIDE));
}

static GdkPixbuf *
decode (GBytes *file, gint64 *pixels_left)
{
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  gboolean is_written;

  g_signal_connect (loader, "size-prepared", G_CALLBACK (on_size_prepared), pixels_left);
  is_written = gdk_pixbuf_loader_write_bytes (loader, file, NULL);
  if (!gdk_pixbuf_loader_close (loader, NULL) || !is_written
      || gdk_pixbuf_loader_get_pixbuf (loader) == NULL)
    return NULL;

  return gdk_pixbuf_add_alpha (gdk_pixbuf_loader_get_pixbuf (loader), FALSE, 0, 0, 0);
}

static void
forget_picture (gpointer picture)
{
  g_clear_object (&picture);
}

static void
decode_pictures (LwCharacterAsset *self, GCancellable *cancellable)
{
  g_auto (LwNameList) plain = { 0 };
  gint64 pixels_left = MAX_PIXELS_IN_ALL;

  for (guint i = 0; i < self->character->meshes->len && !g_cancellable_is_cancelled (cancellable);
       i++)
    {
      const LwMesh *mesh = lw_character_get_mesh (self->character, i);
      GBytes *file = mesh->material.texture;

      if (file != NULL && !g_hash_table_contains (self->pictures, file))
        g_hash_table_insert (self->pictures, file, decode (file, &pixels_left));
      if (file != NULL && g_hash_table_lookup (self->pictures, file) == NULL)
        lw_name_list_add (&plain, mesh->name);
    }

  if (plain.count > 0)
    lw_notes_add (
      self->notes,
      _ ("these meshes are shown plain, since their textures cannot be read or are too large: %s"),
      lw_name_list_finish (&plain));
}

LwCharacterAsset *
lw_character_asset_new (const LwCharacter *character, GCancellable *cancellable)
{
  LwCharacterAsset *self = g_atomic_rc_box_new (LwCharacterAsset);

  *self = (LwCharacterAsset){
    .character = lw_character_ref (character),
    .meshes = g_new (LwPosedMesh, character->meshes->len),
    .pictures = g_hash_table_new_full (NULL, NULL, NULL, forget_picture),
    .notes = lw_notes_new (),
  };

  self->framing = lw_framing_find (character, &self->close_up);
  for (guint i = 0; i < character->meshes->len; i++)
    lw_posed_mesh_init (&self->meshes[i], lw_character_get_mesh (character, i));
  decode_pictures (self, cancellable);

  return self;
}

LwCharacterAsset *
lw_character_asset_load (const char *path, GCancellable *cancellable, GError **error)
{
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (LwCharacter) character = lw_character_load (path, notes, cancellable, error);
  LwCharacterAsset *self;

  if (character == NULL)
    return NULL;

  self = lw_character_asset_new (character, cancellable);
  lw_notes_extend (self->notes, notes, NULL);

  return self;
}

LwCharacterAsset *
lw_character_asset_ref (LwCharacterAsset *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_asset (gpointer data)
{
  LwCharacterAsset *self = data;

  for (guint i = 0; i < self->character->meshes->len; i++)
    lw_posed_mesh_clear (&self->meshes[i]);
  g_free (self->meshes);
  g_hash_table_unref (self->pictures);
  g_ptr_array_unref (self->notes);
  lw_character_unref (self->character);
}

void
lw_character_asset_unref (LwCharacterAsset *self)
{
  g_atomic_rc_box_release_full (self, clear_asset);
}
