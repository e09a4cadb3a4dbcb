/* Actions on the stack of applied expressions. */

#include <math.h>

#include "dialogs/lw-choosers.h"
#include "expressions/lw-library.h"
#include "face/lw-expression-stack.h"
#include "lw-actions.h"
#include "lw-preferences.h"
#include "model/lw-i18n.h"
#include "window/lw-window-private.h"

static void
show_notes (LwWindow *self, const LwNotes *notes)
{
  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (notes, i)->text);

      _lw_window_toast (self, sentence, FALSE);
    }
}

/* Any change to the stack wipes what was set by hand. */
static void
edit_stack (LwWindow *self, const LwDocument *edited, const char *label, const char *gesture)
{
  const LwDocument *document = lw_session_get_document (self->session);

  if (lw_expression_is_composed (document) && !lw_unit_weights_are_zero (&document->expression))
    _lw_window_toast (
      self, _ ("That replaced the expression that you composed. Undo brings it back."), FALSE);

  lw_session_edit (self->session, edited, label, gesture);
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
activate_set_weight (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwWindow *self = data;
  g_autoptr (LwDocument) edited = lw_document_copy (lw_session_get_document (self->session));
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;
  const char *asset;
  double weight;

  g_variant_get (parameter, "(&sd)", &asset, &weight);
  if (check_weight (weight, &error) && set_weight (edited, asset, weight, notes, &error))
    edit_stack (self, edited, _ ("Change Expression Weight"), asset);
  else
    lw_show_error (data, _ ("Could Not Apply the Expression"), error->message);

  show_notes (self, notes);
}

static void
apply_file (LwWindow *self, const char *path, double weight, gboolean appends)
{
  const LwDocument *document = lw_session_get_document (self->session);
  g_autoptr (LwDocument) edited = document != NULL ? lw_document_copy (document) : NULL;
  g_auto (GStrv) roots = lw_preferences_dup_data_roots ();
  g_autoptr (LwNotes) notes = lw_notes_new ();
  g_autoptr (GError) error = NULL;

  if (edited == NULL)
    return;

  if (!check_weight (weight, &error)
      || !lw_expression_stack_apply_file (edited, path, (const char *const *) roots, weight,
                                          appends, notes, &error))
    {
      lw_show_error (GTK_WIDGET (self), _ ("Could Not Apply the Expression"), error->message);
      return;
    }

  edit_stack (self, edited, _ ("Apply Expression"), NULL);
  show_notes (self, notes);
  lw_inspector_show_page (self->inspector, "library");
}

static void
activate_apply (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  const char *path;
  double weight;
  gboolean appends;

  g_variant_get (parameter, "(&sdb)", &path, &weight, &appends);
  apply_file (data, path, weight, appends);
}

static void
on_chosen_to_append (GtkWidget *window, const char *const *paths)
{
  apply_file (LW_WINDOW (window), paths[0], 1, TRUE);
}

static void
on_chosen_to_replace (GtkWidget *window, const char *const *paths)
{
  apply_file (LW_WINDOW (window), paths[0], 1, FALSE);
}

static void
activate_choose (GSimpleAction *action, GVariant *appends, gpointer data)
{
  lw_choose_file_of_kind (data, _ ("Apply an Expression"), _lw_window_get_nearby_file (data),
                          _ ("Expression files"), (const char *const[]){ ".json", NULL },
                          g_variant_get_boolean (appends) ? on_chosen_to_append
                                                          : on_chosen_to_replace);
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
on_read_to_rebuild (LwWindow *self, LwLibrary *library)
{
  const LwDocument *document =
    self->session != NULL ? lw_session_get_document (self->session) : NULL;
  g_autoptr (LwDocument) edited = document != NULL ? lw_document_copy (document) : NULL;

  g_signal_handlers_disconnect_by_func (library, on_read_to_rebuild, self);
  if (edited == NULL)
    return;

  lw_expression_stack_rebuild (edited, lw_library_get_expressions (library));
  if (have_same_expressions (document, edited))
    _lw_window_toast (self, _ ("The applied expressions are up to date"), FALSE);
  else
    edit_stack (self, edited, _ ("Rebuild Expressions"), NULL);
}

static void
activate_rebuild (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  g_signal_connect_object (lw_library_get (), "changed", G_CALLBACK (on_read_to_rebuild), data,
                           G_CONNECT_SWAPPED);
  lw_library_read (lw_library_get ());
}

static void
activate_clear (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  LwSession *session = LW_WINDOW (data)->session;
  g_autoptr (LwDocument) edited = lw_document_copy (lw_session_get_document (session));

  lw_expression_stack_clear (edited);
  lw_session_edit (session, edited, _ ("Clear Expressions"), NULL);
}

static void
update_actions (LwWindow *self)
{
  const LwDocument *document = lw_session_get_document (self->session);

  lw_action_set_enabled (self, "set-expression-weight", document != NULL);
  lw_action_set_enabled (self, "apply-expression", document != NULL);
  lw_action_set_enabled (self, "choose-expression", document != NULL);
  lw_action_set_enabled (self, "rebuild-expressions", document != NULL);
  lw_action_set_enabled (self, "clear-expressions",
                         document != NULL
                           && (document->expression_stack->len > 0
                               || !lw_unit_weights_are_zero (&document->expression)));
}

void
_lw_window_init_stack_actions (LwWindow *self)
{
  static const GActionEntry entries[] = {
    { "set-expression-weight", activate_set_weight, "(sd)" },
    { "apply-expression", activate_apply, "(sdb)" },
    { "choose-expression", activate_choose, "b" },
    { "rebuild-expressions", activate_rebuild },
    { "clear-expressions", activate_clear },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_object (self->session, "changed", G_CALLBACK (update_actions), self,
                           G_CONNECT_SWAPPED);
  update_actions (self);
}
