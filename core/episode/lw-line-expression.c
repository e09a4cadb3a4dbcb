#include "episode/lw-line-expression.h"

#include "face/lw-data-roots.h"
#include "face/lw-expression-stack.h"
#include "io/lw-number.h"
#include "io/lw-path.h"
#include "model/lw-i18n.h"

#define KEPT_TEXT "episode.expression"
#define KEPT_ASSET "episode.expression-asset"

#define BEFORE_STRENGTH " :=("

LwExpressionLibrary *
lw_episode_load_library (const LwEpisode *episode)
{
  g_autofree const char **added = g_new0 (const char *, episode->data_roots->len + 1);
  g_auto (GStrv) roots = NULL;

  for (guint i = 0; i < episode->data_roots->len; i++)
    added[i] = episode->data_roots->pdata[i];
  roots = lw_data_roots_find (added);

  return lw_expression_library_load ((const char *const *) roots, TRUE, NULL);
}

static gboolean
is_called (const LwExpressionEntry *entry, const char *name)
{
  g_autofree char *stem = lw_path_dup_stem (entry->asset);

  return g_ascii_strcasecmp (stem, name) == 0 || g_ascii_strcasecmp (entry->asset, name) == 0
         || g_ascii_strcasecmp (entry->label, name) == 0;
}

static const LwExpressionEntry *
find_entry (const LwExpressionLibrary *library, const char *name)
{
  g_autofree char *asset = g_strconcat (name, ".json", NULL);
  const LwExpressionEntry *entry = lw_expression_library_find (library, asset);

  for (guint i = 0; entry == NULL && i < library->entries->len; i++)
    if (is_called (library->entries->pdata[i], name))
      entry = library->entries->pdata[i];

  return entry;
}

/* Cuts the strength off the end of @text. A number above 2 can only be a percentage. */
static gboolean
cut_strength (char *text, double *strength)
{
  char *end = text + strlen (text) - g_str_has_suffix (text, ")");
  char *start = end;

  while (start > text && (strchr (BEFORE_STRENGTH, start[-1]) == NULL || *start == '%'))
    start--;
  if (start == text || !lw_number_parse_value (lw_span_between (start, end), strength)
      || *strength < 0 || *strength > 100)
    return FALSE;

  if (*strength > 2)
    *strength /= 100;
  while (start > text && strchr (BEFORE_STRENGTH, start[-1]) != NULL)
    start--;
  *start = '\0';

  return TRUE;
}

static gboolean
means_none (const char *text)
{
  return lw_span_is (lw_span (text), "neutral") || lw_span_is (lw_span (text), "none")
         || g_str_equal (text, "-");
}

static void
put_named (LwDocument *document,
           const char *text,
           const LwExpressionLibrary *library,
           LwNotes *notes)
{
  g_autofree char *name = g_strdup (text);
  const LwExpressionEntry *entry = find_entry (library, name);
  double strength = 1;

  if (entry == NULL && cut_strength (name, &strength))
    entry = find_entry (library, name);

  if (entry != NULL)
    {
      lw_expression_stack_set_weight (document, library, entry->asset, strength, notes, NULL);
      lw_document_keep (document, KEPT_TEXT, text);
      lw_document_keep (document, KEPT_ASSET, entry->asset);
    }
  else if (!means_none (name))
    {
      lw_notes_add (notes, _ ("the library has no expression “%s”, so the face stays neutral"),
                    lw_span_excerpt (lw_span (text)).text);
    }
}

void
lw_line_set_expression (LwDocument *document,
                        const LwEpisode *episode,
                        const char *text,
                        const LwExpressionLibrary *library,
                        LwNotes *notes)
{
  const char *old_asset = lw_document_get_kept (document, KEPT_ASSET);
  g_autoptr (LwExpressionLibrary) own = NULL;

  if (g_strcmp0 (text, lw_document_get_kept (document, KEPT_TEXT)) == 0)
    return;

  if (old_asset != NULL)
    lw_expression_stack_set_weight (document, NULL, old_asset, 0, NULL, NULL);
  g_hash_table_remove (document->kept, KEPT_TEXT);
  g_hash_table_remove (document->kept, KEPT_ASSET);
  if (text == NULL)
    return;

  if (library == NULL)
    own = lw_episode_load_library (episode);
  put_named (document, text, library != NULL ? library : own, notes);
}
