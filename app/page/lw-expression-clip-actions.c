/* Actions that add expression clips. What becomes a clip is no longer held throughout, or the clip
 * would not show. */

#include "dialogs/lw-choosers.h"
#include "edit/lw-expression-clip-edit.h"
#include "expressions/lw-library.h"
#include "face/lw-expression-stack.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

/* In seconds. */
#define LENGTH 1.0
#define FADE 0.2

/* The loop range, or else from the playhead, though earlier if that would pass the end. */
static LwRange
choose_span (LwEditor *editor)
{
  LwViewport *viewport = lw_editor_get_viewport (editor);
  LwRange range = lw_viewport_get_range (viewport);
  double duration = lw_viewport_get_duration (viewport);
  double start = lw_editor_snap (editor, lw_viewport_get_playhead (viewport));

  if (range.end > range.start)
    return range;
  if (duration == 0)
    return (LwRange){ 0, LENGTH };

  start = MAX (MIN (start, duration - LENGTH / 2), 0);
  return (LwRange){ start, MIN (start + LENGTH, duration) };
}

/* Takes @layer, which is not shared yet. */
static void
add_clip (LwClipPage *page, const LwDocument *document, LwExpressionLayer *layer)
{
  g_autoptr (GPtrArray) added = lw_expression_layer_array_new ();
  g_autoptr (LwDocument) edited = NULL;

  layer->span = choose_span (lw_clip_page_get_editor (page));
  layer->fade_in = MIN (FADE, (layer->span.end - layer->span.start) / 4);
  layer->fade_out = layer->fade_in;
  g_ptr_array_add (added, layer);

  edited = lw_document_replace_expression_clips (document, NULL, added);
  lw_clip_edit (lw_clip_page_get_clip (page), edited, _ ("Add Clip"), NULL);
  lw_expression_clip_lane_select (
    lw_timeline_get_expression_clip_lane (lw_clip_page_get_timeline (page)), added);
}

/* At its weight in the stack, if it has one there. Returns %NULL if @asset is unknown. */
static LwExpressionLayer *
create_clip (const LwExpressionLayer *row, const char *asset)
{
  const LwExpressionEntry *entry;

  if (row != NULL)
    return lw_expression_layer_new (asset, row->label, &row->units,
                                    row->weight > 0 ? row->weight : 1);

  entry = lw_library_find (lw_library_get (), asset);
  return entry != NULL
           ? lw_expression_layer_new (entry->asset, entry->label, &entry->file->units, 1)
           : NULL;
}

static void
activate_add (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *asset = g_variant_get_string (parameter, NULL);
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_page_get_document (page));
  LwExpressionLayer *layer = create_clip (lw_expression_stack_find (document, asset), asset);

  if (layer == NULL)
    {
      g_autofree char *cause = g_strdup_printf (_ ("the library has no expression “%s”"), asset);

      lw_show_error (GTK_WIDGET (page), _ ("Could Not Add the Clip"), cause);
      return;
    }

  if (!lw_expression_is_composed (document))
    lw_expression_stack_set_weight (document, NULL, asset, 0, NULL, NULL);
  add_clip (page, document, layer);
}

static char *
dup_label (const LwDocument *document)
{
  GString *label;

  if (lw_expression_is_composed (document))
    return g_strdup (_ ("Composed"));

  label = g_string_new (NULL);
  for (guint i = 0; i < document->expression_stack->len; i++)
    {
      const LwExpressionLayer *row = document->expression_stack->pdata[i];

      if (row->weight != 0)
        g_string_append_printf (label, "%s%s", label->len > 0 ? " + " : "", row->label);
    }

  return g_string_free (label, FALSE);
}

static void
activate_make (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const LwDocument *document = lw_clip_page_get_document (page);
  g_autoptr (LwDocument) cleared = lw_document_copy (document);
  g_autofree char *label = dup_label (document);

  if (lw_unit_weights_are_zero (&document->expression))
    {
      lw_clip_page_hint (page, _ ("Choose or compose an expression first"));
      lw_clip_page_show_settings (page, "library");
      return;
    }

  lw_expression_stack_clear (cleared);
  add_clip (page, cleared, lw_expression_layer_new ("", label, &document->expression, 1));
}

const LwPageAction lw_expression_clip_actions[] = {
  { "add-expression-clip", activate_add, "s" },
  { "make-expression-clip", activate_make },
  { 0 },
};
