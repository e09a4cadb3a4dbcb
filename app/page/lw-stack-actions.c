/* Actions on the stack of applied expressions. */

#include <math.h>

#include "dialogs/lw-choosers.h"
#include "expressions/lw-library.h"
#include "face/lw-expression-stack.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "page/lw-page-action.h"

static void
show_notes (LwClipPage *page, const LwNotes *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (notes, i)->text);

      lw_clip_page_hint (page, sentence);
    }
}

/* Any change to the stack wipes what was set by hand. */
static void
edit_stack (LwClipPage *page, const LwDocument *edited, const char *label, const char *gesture)
{
  const LwDocument *document = lw_clip_page_get_document (page);

  if (lw_expression_is_composed (document) && !lw_unit_weights_are_zero (&document->expression))
    lw_clip_page_hint (page,
                       _ ("That replaced the expression that you composed. Undo brings it back."));

  lw_clip_edit (lw_clip_page_get_clip (page), edited, label, gesture);
}

static gboolean
check_weight (double weight, GError **error)
{
  return isfinite (weight) || lw_fail (error, LW_ERROR_USAGE, _ ("a weight must be a number"));
}

/* A row from outside the library stays at 0, since nothing could bring it back. */
static gboolean
set_weight (LwDocument *document, const char *asset, double weight, LwNotes *notes, GError **error)
{
  LwLibrary *library = lw_library_get ();
  const LwExpressionLayer *row = lw_expression_stack_find (document, asset);
  g_autoptr (LwExpressionLayer) kept = NULL;

  if (row == NULL && lw_library_find (library, asset) == NULL)
    return lw_fail (error, LW_ERROR_USAGE, _ ("the library has no expression “%s”"), asset);
  if (row == NULL || lw_library_get_entry (library, asset) != NULL)
    return lw_expression_stack_set_weight (document, lw_library_get_expressions (library), asset,
                                           weight, notes, error);

  kept = lw_expression_layer_new (asset, row->label, &row->units, MAX (weight, 0));
  lw_expression_stack_put (document, kept);
  return TRUE;
}

static void
activate_set_weight (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_autoptr (LwDocument) edited = lw_document_copy (lw_clip_page_get_document (page));
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  const char *asset;
  double weight;

  g_variant_get (parameter, "(&sd)", &asset, &weight);
  if (check_weight (weight, &error) && set_weight (edited, asset, weight, notes, &error))
    edit_stack (page, edited, _ ("Change Expression Weight"), asset);
  else
    lw_show_error (GTK_WIDGET (page), _ ("Could Not Apply the Expression"), error->message);

  show_notes (page, notes);
}

static void
apply_file (LwClipPage *page, const char *path, double weight, gboolean appends)
{
  g_autoptr (LwDocument) edited = lw_document_copy (lw_clip_page_get_document (page));
  g_auto (GStrv) roots = lw_preferences_dup_data_roots ();
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;

  if (!check_weight (weight, &error)
      || !lw_expression_stack_apply_file (edited, path, (const char *const *) roots, weight,
                                          appends, notes, &error))
    {
      lw_show_error (GTK_WIDGET (page), _ ("Could Not Apply the Expression"), error->message);
      return;
    }

  edit_stack (page, edited, _ ("Apply Expression"), NULL);
  show_notes (page, notes);
  lw_clip_page_show_settings (page, "library");
}

static void
activate_apply (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  const char *path;
  double weight;
  gboolean appends;

  g_variant_get (parameter, "(&sdb)", &path, &weight, &appends);
  apply_file (page, path, weight, appends);
}

static void
on_chosen_to_append (GtkWidget *owner, const char *const *paths)
{
  apply_file (LW_CLIP_PAGE (owner), paths[0], 1, TRUE);
}

static void
on_chosen_to_replace (GtkWidget *owner, const char *const *paths)
{
  apply_file (LW_CLIP_PAGE (owner), paths[0], 1, FALSE);
}

static void
activate_choose (LwClipPage *page, const LwPageAction *action, GVariant *appends)
{
  lw_choose_file_of_kind (
    GTK_WIDGET (page), _ ("Apply an Expression"), lw_clip_page_get_nearby_file (page),
    _ ("Expression files"), (const char *const[]){ ".json", NULL },
    g_variant_get_boolean (appends) ? on_chosen_to_append : on_chosen_to_replace);
}

static gboolean
have_same_expressions (const LwDocument *document, const LwDocument *rebuilt)
{
  for (guint i = 0; i < document->expression_stack->len; i++)
    {
      const LwExpressionLayer *old = document->expression_stack->pdata[i];
      const LwExpressionLayer *row = rebuilt->expression_stack->pdata[i];

      if (!lw_unit_weights_equal (&old->units, &row->units)
          || !g_str_equal (old->label, row->label))
        return FALSE;
    }

  return lw_unit_weights_equal (&document->expression, &rebuilt->expression);
}

static void
on_read_to_rebuild (LwClipPage *page, LwLibrary *library)
{
  const LwDocument *document = lw_clip_page_get_document (page);
  g_autoptr (LwDocument) edited = lw_document_copy (document);

  g_signal_handlers_disconnect_by_func (library, on_read_to_rebuild, page);
  lw_expression_stack_rebuild (edited, lw_library_get_expressions (library));
  if (have_same_expressions (document, edited))
    lw_clip_page_hint (page, _ ("The applied expressions are up to date"));
  else
    edit_stack (page, edited, _ ("Rebuild Expressions"), NULL);
}

static void
activate_rebuild (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  g_signal_connect_object (lw_library_get (), "changed", G_CALLBACK (on_read_to_rebuild), page,
                           G_CONNECT_SWAPPED);
  lw_library_read (lw_library_get ());
}

static void
activate_clear (LwClipPage *page, const LwPageAction *action, GVariant *parameter)
{
  LwClip *clip = lw_clip_page_get_clip (page);
  g_autoptr (LwDocument) edited = lw_document_copy (lw_clip_get_document (clip));

  lw_expression_stack_clear (edited);
  lw_clip_edit (clip, edited, _ ("Clear Expressions"), NULL);
}

static gboolean
has_expressions (LwClipPage *page, const LwPageAction *action)
{
  const LwDocument *document = lw_clip_page_get_document (page);

  return document->expression_stack->len > 0 || !lw_unit_weights_are_zero (&document->expression);
}

const LwPageAction lw_stack_actions[] = {
  { "set-expression-weight", activate_set_weight, "(sd)" },
  { "apply-expression", activate_apply, "(sdb)" },
  { "choose-expression", activate_choose, "b" },
  { "rebuild-expressions", activate_rebuild },
  { "clear-expressions", activate_clear, NULL, has_expressions },
  { 0 },
};
