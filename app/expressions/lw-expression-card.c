#include "expressions/lw-expression-card.h"

#include "expressions/lw-expression-controls.h"
#include "expressions/lw-library.h"
#include "face/lw-expression-stack.h"
#include "face/lw-expression-text.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

struct _LwExpressionCard
{
  GtkBox parent_instance;

  GtkWidget *thumbnail;
  GtkLabel *label;
  GtkWidget *clip_button;
  LwOptionControl *weight;

  LwClip *clip;
  LwThumbnailer *thumbnailer;
  char *asset; /* nullable */
  LwUnitWeights units;
  cairo_surface_t *face; /* nullable */
};

G_DEFINE_FINAL_TYPE (LwExpressionCard, lw_expression_card, GTK_TYPE_BOX)

/* Only the cards that come into view pay for a face. */
static void
draw_thumbnail (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  LwExpressionCard *self = data;

  if (self->face == NULL)
    self->face = lw_thumbnailer_dup_picture (self->thumbnailer, &self->units,
                                             gtk_widget_get_scale_factor (GTK_WIDGET (area)));
  if (self->face == NULL)
    return;

  cairo_set_source_surface (cr, self->face, 0, 0);
  cairo_paint (cr);
}

static void
on_picture_ready (LwExpressionCard *self)
{
  if (self->face == NULL)
    gtk_widget_queue_draw (self->thumbnail);
}

static void
forget_face (LwExpressionCard *self)
{
  g_clear_pointer (&self->face, cairo_surface_destroy);
  gtk_widget_queue_draw (self->thumbnail);
}

static void
show_expression (LwExpressionCard *self, const char *label, const LwUnitWeights *units)
{
  if (!g_str_equal (label, gtk_label_get_text (self->label)))
    {
      g_autofree char *clip_name = g_strdup_printf (_ ("Add a clip of %s"), label);

      gtk_label_set_text (self->label, label);
      lw_option_control_set_name (self->weight, label);
      lw_control_set_name (self->clip_button, clip_name);
    }

  if (!lw_unit_weights_equal (units, &self->units))
    {
      self->units = *units;
      forget_face (self);
    }
}

/* A row of the stack has its own weights, which are what the face shows. */
static void
update (LwExpressionCard *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  const LwExpressionLayer *row;
  const LwExpressionEntry *entry;

  if (self->asset == NULL)
    return;

  row = lw_expression_stack_find (document, self->asset);
  entry = row == NULL ? lw_library_get_entry (lw_library_get (), self->asset) : NULL;
  if (row != NULL)
    show_expression (self, lw_expression_translate (row->label), &row->units);
  else if (entry != NULL)
    show_expression (self, lw_expression_translate (entry->label), &entry->file->units);

  lw_weight_control_show (self->weight, row != NULL ? row->weight : 0);
  gtk_widget_set_state_flags (GTK_WIDGET (self), row != NULL ? GTK_STATE_FLAG_CHECKED : 0, FALSE);
  gtk_widget_unset_state_flags (GTK_WIDGET (self), row != NULL ? 0 : GTK_STATE_FLAG_CHECKED);
}

void
lw_expression_card_set_asset (LwExpressionCard *self, const char *asset)
{
  lw_set_string (&self->asset, asset);
  gtk_widget_set_name (GTK_WIDGET (self), asset);
  update (self);
}

static void
on_slid (LwExpressionCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.set-expression-weight", "(sd)", self->asset,
                              lw_weight_control_get (self->weight));
}

static void
on_clip_clicked (LwExpressionCard *self)
{
  gtk_widget_activate_action (GTK_WIDGET (self), "win.add-expression-clip", "s", self->asset);
}

static void
append_line (GString *text, const char *line)
{
  if (*line != '\0')
    g_string_append_printf (text, "\n%s", line);
}

static gboolean
lw_expression_card_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwExpressionCard *self = LW_EXPRESSION_CARD (widget);
  const LwExpressionEntry *entry = lw_library_get_entry (lw_library_get (), self->asset);
  g_autoptr (GString) text = g_string_new (gtk_label_get_text (self->label));

  if (entry != NULL)
    {
      /* Translators: what stands between the items of a list. */
      g_autofree char *tags = g_strjoinv (C_ ("list", ", "), entry->file->tags);
      g_autofree char *place =
        entry->path != NULL ? g_filename_display_name (entry->path) : g_strdup (_ ("Built in"));

      append_line (text, lw_expression_translate (entry->file->description));
      append_line (text, tags);
      append_line (text, place);
    }
  else
    {
      append_line (text, _ ("In this project, but not in the library"));
    }

  gtk_tooltip_set_text (tooltip, text->str);
  return TRUE;
}

GtkWidget *
lw_expression_card_new (LwClip *clip, LwThumbnailer *thumbnailer)
{
  LwExpressionCard *self =
    g_object_new (LW_TYPE_EXPRESSION_CARD, "spacing", 6, "has-tooltip", TRUE, NULL);

  self->clip = g_object_ref (clip);
  self->thumbnailer = g_object_ref (thumbnailer);
  g_signal_connect_object (thumbnailer, "changed", G_CALLBACK (forget_face), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (thumbnailer, "ready", G_CALLBACK (on_picture_ready), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (clip, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_library_get (), "changed", G_CALLBACK (update), self,
                           G_CONNECT_SWAPPED);

  return GTK_WIDGET (self);
}

static void
lw_expression_card_finalize (GObject *object)
{
  LwExpressionCard *self = LW_EXPRESSION_CARD (object);

  g_object_unref (self->clip);
  g_object_unref (self->thumbnailer);
  g_free (self->asset);
  g_clear_pointer (&self->face, cairo_surface_destroy);

  G_OBJECT_CLASS (lw_expression_card_parent_class)->finalize (object);
}

static void
lw_expression_card_class_init (LwExpressionCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_expression_card_finalize;
  GTK_WIDGET_CLASS (klass)->query_tooltip = lw_expression_card_query_tooltip;
}

static void
lw_expression_card_init (LwExpressionCard *self)
{
  GtkBox *column = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                 GTK_ALIGN_CENTER, NULL);
  GtkBox *title = g_object_new (GTK_TYPE_BOX, NULL);

  self->thumbnail = g_object_new (
    GTK_TYPE_DRAWING_AREA, "content-width", LW_THUMBNAIL_SIZE, "content-height", LW_THUMBNAIL_SIZE,
    "overflow", GTK_OVERFLOW_HIDDEN, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  self->label =
    g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize", PANGO_ELLIPSIZE_END,
                  "width-chars", 13, "max-width-chars", 13, "single-line-mode", TRUE, NULL);
  self->clip_button = g_object_new (
    GTK_TYPE_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE, "tooltip-text",
    _ ("Add as a clip, over the loop range or at the playhead"), NULL);
  self->weight = lw_weight_control_new (G_CALLBACK (on_slid), self);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (self->thumbnail), draw_thumbnail, self, NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (forget_face), NULL);
  g_signal_connect_swapped (self->clip_button, "clicked", G_CALLBACK (on_clip_clicked), self);

  gtk_widget_add_css_class (GTK_WIDGET (self), "expression-card");
  gtk_box_append (title, GTK_WIDGET (self->label));
  gtk_box_append (title, self->clip_button);
  gtk_box_append (column, GTK_WIDGET (title));
  gtk_box_append (column, GTK_WIDGET (self->weight));
  gtk_box_append (GTK_BOX (self), self->thumbnail);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (column));
}
