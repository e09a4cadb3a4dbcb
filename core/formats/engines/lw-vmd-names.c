#include "formats/engines/lw-vmd-names.h"

#include "model/lw-channel.h"
#include "model/lw-error.h"
#include "model/lw-i18n.h"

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
