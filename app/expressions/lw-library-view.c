#include "expressions/lw-library-view.h"

#include "dialogs/lw-choosers.h"
#include "expressions/lw-expression-card.h"
#include "expressions/lw-expression-controls.h"
#include "expressions/lw-library-menu.h"
#include "expressions/lw-library.h"
#include "face/lw-expression-stack.h"
#include "face/lw-expression-text.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

#define MAX_COLUMNS 4

/* More cards than this scroll by themselves, so that only those in view are made. */
#define MAX_UNSCROLLED 12
#define SCROLLED_HEIGHT 280

struct _LwLibraryView
{
  GtkBox parent_instance;

  GtkEditable *search;
  GtkLabel *summary;
  GtkWidget *tools;
  GtkScrolledWindow *scrolled;
  GtkWidget *grid;
  GtkWidget *no_match;
  GtkWidget *notes_button;
  GtkLabel *first_note;
  GtkLabel *notes;

  LwClip *clip;
  LwThumbnailer *thumbnailer;
  GtkStringList *assets;
  GPtrArray *matches; /* the assets of the library that match the search */
};

G_DEFINE_FINAL_TYPE (LwLibraryView, lw_library_view, GTK_TYPE_BOX)

static gboolean
is_listed (LwLibraryView *self, const GPtrArray *assets)
{
  gboolean is_same = assets->len == g_list_model_get_n_items (G_LIST_MODEL (self->assets));

  for (guint i = 0; is_same && i < assets->len; i++)
    is_same = g_str_equal (assets->pdata[i], gtk_string_list_get_string (self->assets, i));

  return is_same;
}

/* Applied files from outside the library come first. The cards stay if they can, since the user may
 * be dragging a slider of one. */
static void
update_cards (LwLibraryView *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  g_autoptr (GPtrArray) assets = g_ptr_array_new ();

  for (guint i = 0; i < document->expression_stack->len; i++)
    {
      const LwExpressionLayer *row = document->expression_stack->pdata[i];

      if (lw_library_get_entry (lw_library_get (), row->asset) == NULL
          && g_str_match_string (gtk_editable_get_text (self->search), row->label, TRUE))
        g_ptr_array_add (assets, row->asset);
    }
  g_ptr_array_extend (assets, self->matches, NULL, NULL);

  gtk_widget_set_visible (self->no_match, assets->len == 0);
  if (is_listed (self, assets))
    return;

  gtk_scrolled_window_set_policy (self->scrolled, GTK_POLICY_NEVER,
                                  assets->len > MAX_UNSCROLLED ? GTK_POLICY_ALWAYS
                                                               : GTK_POLICY_NEVER);
  gtk_widget_set_size_request (GTK_WIDGET (self->scrolled), -1,
                               assets->len > MAX_UNSCROLLED ? SCROLLED_HEIGHT : -1);

  g_ptr_array_add (assets, NULL);
  gtk_string_list_splice (self->assets, 0, g_list_model_get_n_items (G_LIST_MODEL (self->assets)),
                          (const char *const *) assets->pdata);
}

static void
update_matches (LwLibraryView *self)
{
  const GPtrArray *entries = lw_library_get_expressions (lw_library_get ())->entries;

  g_ptr_array_set_size (self->matches, 0);
  for (guint i = 0; i < entries->len; i++)
    {
      const LwExpressionEntry *entry = entries->pdata[i];

      if (lw_expression_entry_matches (entry, gtk_editable_get_text (self->search)))
        g_ptr_array_add (self->matches, g_strdup (entry->asset));
    }

  update_cards (self);
}

static char *
dup_summary (const LwDocument *document)
{
  GString *text;

  if (lw_expression_is_composed (document))
    return g_strdup (_ ("Composed by hand"));
  if (document->expression_stack->len == 0)
    return g_strdup (_ ("No expression is applied"));

  text = g_string_new (NULL);
  for (guint i = 0; i < document->expression_stack->len; i++)
    {
      const LwExpressionLayer *row = document->expression_stack->pdata[i];

      g_string_append_printf (text, "%s%s %.2f", i > 0 ? " + " : "",
                              lw_expression_translate (row->label), row->weight);
    }

  return g_string_free (text, FALSE);
}

static void
on_clip_changed (LwLibraryView *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  g_autofree char *summary = dup_summary (document);

  if (!g_str_equal (summary, gtk_label_get_text (self->summary)))
    {
      gtk_label_set_text (self->summary, summary);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->summary), summary);
    }
  update_cards (self);
}

static void
update_notes (LwLibraryView *self)
{
  const LwNotes *notes = lw_library_get_notes (lw_library_get ());
  g_autoptr (GString) all = g_string_new (NULL);
  g_autofree char *first = NULL;

  gtk_widget_set_visible (self->notes_button, notes->len > 0);
  if (notes->len == 0)
    return;

  for (guint i = 0; i < notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (notes, i)->text);

      g_string_append_printf (all, "%s%s", i > 0 ? "\n\n" : "", sentence);
    }

  first = g_strdup_printf (P_ ("%u note: %s", "%u notes: %s", notes->len), notes->len,
                           lw_notes_get (notes, 0)->text);
  gtk_label_set_text (self->first_note, first);
  gtk_label_set_text (self->notes, all->str);
}

static void
on_library_changed (LwLibraryView *self)
{
  update_matches (self);
  update_notes (self);
}

/* Building */

static void
set_up_card (LwLibraryView *self, GtkListItem *item)
{
  gtk_list_item_set_activatable (item, FALSE);
  gtk_list_item_set_child (item, lw_expression_card_new (self->clip, self->thumbnailer));
}

static void
bind_card (GtkListItemFactory *factory, GtkListItem *item)
{
  lw_expression_card_set_asset (LW_EXPRESSION_CARD (gtk_list_item_get_child (item)),
                                gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static GtkWidget *
create_grid (LwLibraryView *self)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkWidget *grid;

  g_signal_connect_object (factory, "setup", G_CALLBACK (set_up_card), self, G_CONNECT_SWAPPED);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_card), NULL);
  grid = gtk_grid_view_new (
    GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (g_object_ref (self->assets)))),
    factory);
  gtk_grid_view_set_max_columns (GTK_GRID_VIEW (grid), MAX_COLUMNS);
  lw_control_set_name (grid, _ ("Expression library"));
  self->grid = grid;

  self->scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                 "vscrollbar-policy", GTK_POLICY_NEVER, "overlay-scrolling", FALSE,
                                 "child", grid, NULL);

  return GTK_WIDGET (self->scrolled);
}

static GtkWidget *
create_notes_button (LwLibraryView *self)
{
  GtkWidget *scrolled, *popover, *button;

  self->first_note = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_MIDDLE, "single-line-mode", TRUE, NULL);
  self->notes = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                              PANGO_WRAP_WORD_CHAR, "width-chars", 60, "max-width-chars", 60, NULL);
  scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                           "propagate-natural-height", TRUE, "max-content-height", 300, "child",
                           self->notes, NULL);
  popover = g_object_new (GTK_TYPE_POPOVER, "child", scrolled, NULL);
  button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", self->first_note, "popover", popover,
                         "has-frame", FALSE, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (self->first_note), "warning");
  lw_control_set_name (button, _ ("Notes on the library"));

  return button;
}

static void
add_tools (LwLibraryView *self)
{
  GtkBox *column = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  GtkBox *finding = lw_box_add_tools (column);
  GtkBox *tools = lw_box_add_tools (column);

  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Name or tag"),
                               "hexpand", TRUE, NULL);
  self->summary =
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                  "max-width-chars", 1, "single-line-mode", TRUE, NULL);

  lw_control_set_name (GTK_WIDGET (self->search), _ ("Search the expressions"));
  gtk_widget_add_css_class (GTK_WIDGET (self->summary), "dim-label");
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (update_matches), self,
                           G_CONNECT_SWAPPED);

  gtk_box_append (finding, GTK_WIDGET (self->search));
  gtk_box_append (finding, lw_library_menu_button_new ());
  lw_tools_add_button (tools, _ ("Apply a File…"),
                       _ ("Add an expression file to those that are applied"),
                       "win.choose-expression(true)");
  lw_tools_add_button (tools, _ ("Clear"),
                       _ ("Take every expression off the face, but keep the clips"),
                       "win.clear-expressions");
  gtk_box_append (column, GTK_WIDGET (self->summary));

  self->tools = GTK_WIDGET (column);
  gtk_box_append (GTK_BOX (self), self->tools);
}

GtkWidget *
lw_library_view_new (LwClip *clip)
{
  LwLibraryView *self = g_object_new (LW_TYPE_LIBRARY_VIEW, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", 4, NULL);

  self->clip = g_object_ref (clip);
  self->thumbnailer = lw_thumbnailer_new (clip);
  self->notes_button = create_notes_button (self);
  self->no_match = g_object_new (GTK_TYPE_LABEL, "label", _ ("No expression has that name or tag."),
                                 "wrap", TRUE, NULL);
  gtk_widget_add_css_class (self->no_match, "dim-label");
  gtk_widget_add_css_class (GTK_WIDGET (self), "expressions");

  add_tools (self);
  gtk_box_append (GTK_BOX (self->tools), self->notes_button);
  gtk_box_append (GTK_BOX (self), self->no_match);
  gtk_box_append (GTK_BOX (self), create_grid (self));

  lw_follow (clip, "changed", on_clip_changed, self);
  g_signal_connect_object (lw_library_get (), "changed", G_CALLBACK (on_library_changed), self,
                           G_CONNECT_SWAPPED);
  on_library_changed (self);

  /* Files may have come or gone while it was out of sight. */
  g_signal_connect_swapped (self, "map", G_CALLBACK (lw_library_read), lw_library_get ());

  return GTK_WIDGET (self);
}

static gboolean
focus_next_card (LwLibraryView *self, GtkDirectionType direction)
{
  gboolean is_forward = direction == GTK_DIR_TAB_FORWARD;
  GtkWidget *item = gtk_widget_get_focus_child (self->grid);

  if (item == NULL)
    item =
      is_forward ? gtk_widget_get_first_child (self->grid) : gtk_widget_get_last_child (self->grid);

  while (item != NULL && !gtk_widget_child_focus (gtk_widget_get_first_child (item), direction))
    item = is_forward ? gtk_widget_get_next_sibling (item) : gtk_widget_get_prev_sibling (item);

  return item != NULL;
}

/* A grid view lets Tab visit only one of its items, and here the arrow keys belong to the sliders.
 */
static gboolean
lw_library_view_focus (GtkWidget *widget, GtkDirectionType direction)
{
  LwLibraryView *self = LW_LIBRARY_VIEW (widget);
  GtkWidget *child = gtk_widget_get_focus_child (widget);

  if (direction == GTK_DIR_TAB_FORWARD)
    return ((child == NULL || child == self->tools)
            && gtk_widget_child_focus (self->tools, direction))
           || focus_next_card (self, direction);
  if (direction == GTK_DIR_TAB_BACKWARD)
    return (child != self->tools && focus_next_card (self, direction))
           || gtk_widget_child_focus (self->tools, direction);

  return GTK_WIDGET_CLASS (lw_library_view_parent_class)->focus (widget, direction);
}

static void
lw_library_view_finalize (GObject *object)
{
  LwLibraryView *self = LW_LIBRARY_VIEW (object);

  g_object_unref (self->clip);
  g_object_unref (self->thumbnailer);
  g_object_unref (self->assets);
  g_ptr_array_unref (self->matches);

  G_OBJECT_CLASS (lw_library_view_parent_class)->finalize (object);
}

static void
lw_library_view_class_init (LwLibraryViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_library_view_finalize;
  GTK_WIDGET_CLASS (klass)->focus = lw_library_view_focus;
}

static void
lw_library_view_init (LwLibraryView *self)
{
  self->assets = gtk_string_list_new (NULL);
  self->matches = g_ptr_array_new_with_free_func (g_free);
}
