#include "formats/engines/vmd/lw-vmd-names.h"

#include "model/lw-channel.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"
#include "model/lw-shape-name.h"

/* The morphs that nearly every model has. */
static const struct
{
  const char *shape;
  const char *old_shape; /* in VRM 0.x */
  const char *morph;
} vowels[] = { { "aa", "A", "あ" },
               { "ih", "I", "い" },
               { "ou", "U", "う" },
               { "ee", "E", "え" },
               { "oh", "O", "お" } };

const char *
lw_vmd_get_morph (const char *shape, gboolean is_vrm0)
{
  for (gsize i = 0; i < G_N_ELEMENTS (vowels); i++)
    if (g_str_equal (shape, is_vrm0 ? vowels[i].old_shape : vowels[i].shape))
      return vowels[i].morph;

  return shape;
}

const char *
lw_vmd_get_shape (const char *morph)
{
  for (gsize i = 0; i < G_N_ELEMENTS (vowels); i++)
    if (g_str_equal (morph, vowels[i].morph))
      return vowels[i].shape;

  for (LwArkit unit = 0; strlen (morph) == LW_VMD_NAME_BYTES && unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (strlen (lw_arkit_get_name (unit)) > LW_VMD_NAME_BYTES
        && g_ascii_strncasecmp (morph, lw_arkit_get_name (unit), LW_VMD_NAME_BYTES) == 0)
      return lw_arkit_get_name (unit);

  return morph;
}

gboolean
lw_vmd_closes_eye (const char *morph, LwArkit blink)
{
  g_auto (LwShapeName) name = { 0 };

  lw_shape_name_init (&name, morph);
  return !g_str_is_ascii (morph) && lw_shape_name_has_unit (&name, blink);
}

char *
lw_vmd_decode_name (const char *field)
{
  gsize n_read; /* Asking for it lets the last character be cut. */
  char *name = g_convert (field, -1, "UTF-8", "CP932", &n_read, NULL, NULL);

  return name != NULL ? name : g_strescape (field, NULL);
}

/* The cut may fall inside a character. It does in MMD's own files, and models are matched by those
 * same bytes. */
static char *
encode (const char *name, gsize size, LwNameList *cut, GError **error)
{
  gsize length;
  g_autofree char *bytes = g_convert (name, -1, "CP932", "UTF-8", NULL, &length, NULL);

  if (bytes == NULL)
    {
      g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                   _ ("MMD’s names are in Shift-JIS, which cannot spell “%s”; rename it"), name);
      return NULL;
    }

  if (length > size)
    lw_name_list_add (cut, name);

  return memcpy (g_malloc0 (size + 1), bytes, MIN (length, size));
}

static void
note_cut (LwNameList *cut, gsize size, LwNotes *notes)
{
  if (cut->count > 0)
    lw_notes_add (notes, _ ("cut to the %u bytes that MMD has room for: %s"), (guint) size,
                  lw_name_list_finish (cut));
}

char *
lw_vmd_encode_name (const char *name, gsize size, LwNotes *notes, GError **error)
{
  g_auto (LwNameList) cut = { 0 };
  char *field = encode (name, size, &cut, error);

  note_cut (&cut, size, notes);
  return field;
}

GPtrArray *
lw_vmd_encode_morph_names (const GPtrArray *morphs, LwNotes *notes, GError **error)
{
  g_autoptr (GPtrArray) fields = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);
  g_auto (LwNameList) cut = { 0 };

  for (guint i = 0; i < morphs->len; i++)
    {
      char *name = ((const LwChannel *) morphs->pdata[i])->name;
      char *field = encode (name, LW_VMD_NAME_BYTES, &cut, error);
      const char *owner;

      if (field == NULL)
        return NULL;
      g_ptr_array_add (fields, field);

      owner = g_hash_table_lookup (owners, field);
      if (owner != NULL)
        {
          g_set_error (
            error, LW_ERROR, LW_ERROR_UNSUPPORTED,
            _ ("“%s” and “%s” would be one morph, since MMD keeps %d bytes of a name; rename one"),
            owner, name, LW_VMD_NAME_BYTES);
          return NULL;
        }
      g_hash_table_insert (owners, field, name);
    }

  note_cut (&cut, LW_VMD_NAME_BYTES, notes);
  return g_steal_pointer (&fields);
}
