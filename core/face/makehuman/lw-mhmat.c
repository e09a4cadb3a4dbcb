#include "face/makehuman/lw-mhmat.h"

#include "face/lw-character-writer.h"
#include "face/makehuman/lw-asset-file.h"
#include "model/lw-i18n.h"

static gboolean
is_true (LwSpan word)
{
  return lw_span_is (word, "true") || lw_span_is (word, "1");
}

char *
lw_mhmat_parse (LwInput *input, LwMaterial *material)
{
  LwWords words = lw_words_begin (input);
  LwSpan texture = { 0 };

  while (lw_words_next_line (&words))
    {
      LwSpan key = lw_words_cut (&words);

      if (lw_span_is (key, "diffuseColor"))
        lw_words_cut_numbers (&words, material->color, 3);
      else if (lw_span_is (key, "opacity"))
        lw_words_cut_numbers (&words, &material->color[3], 1);
      else if (lw_span_is (key, "diffuseTexture"))
        texture = words.rest;
      else if (lw_span_is (key, "transparent"))
        material->alpha_mode = is_true (lw_words_cut (&words)) ? LW_ALPHA_BLEND : LW_ALPHA_OPAQUE;
      else if (lw_span_is (key, "backfaceCull"))
        material->is_double_sided = !is_true (lw_words_cut (&words));
      else if (lw_span_is (key, "shadeless"))
        material->is_unlit = is_true (lw_words_cut (&words));
    }

  return lw_input_ok (input) && texture.length > 0 ? lw_input_dup_text (input, texture) : NULL;
}

static GBytes *
load_texture (const char *reference, const char *referrer, const char *root, GError **error)
{
  g_autofree char *path = lw_asset_resolve (reference, referrer, root, error);
  g_autoptr (GBytes) bytes = path != NULL ? lw_asset_load (path, error) : NULL;

  if (bytes == NULL || lw_texture_get_mime_type (bytes) != NULL)
    return g_steal_pointer (&bytes);

  g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
               _ ("the texture “%s” is not a PNG, JPEG or WebP image"), reference);
  return NULL;
}

gboolean
lw_mhmat_read (const char *reference,
               const char *referrer,
               const char *root,
               LwMaterial *material,
               GError **error)
{
  g_autofree char *path = lw_asset_resolve (reference, referrer, root, error);
  g_autoptr (LwInput) input = path != NULL ? lw_asset_open (path, error) : NULL;
  g_autofree char *texture = input != NULL ? lw_mhmat_parse (input, material) : NULL;

  if (input == NULL || !lw_input_finish (input, error))
    return FALSE;

  return texture == NULL || (material->texture = load_texture (texture, path, root, error)) != NULL;
}
