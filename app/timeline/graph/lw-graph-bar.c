#include "timeline/graph/lw-graph-bar.h"

#include "lw-follow.h"
#include "timeline/curves/lw-curve-selection.h"
#include "timeline/curves/lw-falloff-field.h"

struct _LwGraphBar
{
  GtkBox parent_instance;

  GtkToggleButton *take;
  GtkToggleButton *layer;
  GtkWidget *muted;
  GtkSpinButton *falloff;

  LwCurveSelection *selection; /* the editor's */
};

G_DEFINE_FINAL_TYPE (LwGraphBar, lw_graph_bar, GTK_TYPE_BOX)

static void
update (LwGraphBar *self)
{
  const LwDocument *document =
    lw_clip_get_document (lw_editor_get_clip (lw_curve_selection_get_editor (self->selection)));
  gboolean is_on_layer = lw_curve_selection_is_on_layer (self->selection);

  gtk_toggle_button_set_active (is_on_layer ? self->layer : self->take, TRUE);
  gtk_widget_set_sensitive (GTK_WIDGET (self->take),
                            !lw_curve_selection_is_all_baked (self->selection));
  gtk_widget_set_visible (
    self->muted, is_on_layer && !lw_settings_get_boolean (document->recipe, "corrections"));
}

/* Arrow keys switch the buttons too, with no click. */
static void
on_toggled (LwGraphBar *self)
{
  gboolean wants_layer = gtk_toggle_button_get_active (self->layer);

  if (wants_layer != lw_curve_selection_is_on_layer (self->selection))
    lw_curve_selection_want_layer (self->selection, wants_layer);
}

void
lw_graph_bar_follow (LwGraphBar *self, LwEditor *editor)
{
  self->selection = lw_curve_selection_get (editor);

  lw_falloff_field_bind (self->falloff, editor);
  lw_follow (self->selection, "changed", update, self);
  lw_follow (lw_editor_get_clip (editor), "baked", update, self);
}

static void
lw_graph_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), LW_TYPE_GRAPH_BAR);

  G_OBJECT_CLASS (lw_graph_bar_parent_class)->dispose (object);
}

static void
lw_graph_bar_class_init (LwGraphBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_graph_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-graph-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LwGraphBar, take);
  gtk_widget_class_bind_template_child (widget_class, LwGraphBar, layer);
  gtk_widget_class_bind_template_child (widget_class, LwGraphBar, muted);
  gtk_widget_class_bind_template_child (widget_class, LwGraphBar, falloff);
  gtk_widget_class_bind_template_callback (widget_class, on_toggled);
}

static void
lw_graph_bar_init (LwGraphBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
