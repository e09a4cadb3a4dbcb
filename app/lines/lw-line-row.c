#include "lines/lw-line-row.h"

#include "model/lw-i18n.h"

/* Below this, a line wants a look. */
#define LOW_CONFIDENCE 0.5

struct _LwLineRow
{
  GtkBox parent_instance;

  GtkImage *status;
  GtkLabel *id;
  GtkLabel *speaker;
  GtkWidget *override_mark;
  GtkLabel *confidence;
  GtkLabel *text;
  GtkLabel *length;

  LwOpenLine *line; /* while it is bound */
};

G_DEFINE_FINAL_TYPE (LwLineRow, lw_line_row, GTK_TYPE_BOX)

typedef struct
{
  const char *icon;
  const char *style;
  const char *label;
} Badge;

static const Badge badges[] = {
  [LW_OPEN_LINE_FAILED] = { "dialog-error-symbolic", "error", N_ ("Failed") },
  [LW_OPEN_LINE_WAITING] = { "content-loading-symbolic", "dim-label", N_ ("Waiting") },
  [LW_OPEN_LINE_ANALYSED] = { NULL, NULL, N_ ("Analysed") },
  [LW_OPEN_LINE_FIXED] = { "document-edit-symbolic", "accent", N_ ("Fixed") },
  [LW_OPEN_LINE_APPROVED] = { "object-select-symbolic", "success", N_ ("Approved") },
};

static const Badge doubtful = { "dialog-warning-symbolic", "warning", N_ ("Needs a look") };

static const Badge *
get_badge (LwOpenLine *line)
{
  LwOpenLineStatus status = lw_open_line_get_status (line);
  double confidence = lw_open_line_get_confidence (line);
  gboolean is_doubtful =
    (confidence >= 0 && confidence < LOW_CONFIDENCE) || *lw_open_line_get_problem (line) != '\0';

  return status == LW_OPEN_LINE_ANALYSED && is_doubtful ? &doubtful : &badges[status];
}

static void
update (LwLineRow *self)
{
  LwOpenLine *line = self->line;
  const Badge *badge = get_badge (line);
  double confidence = lw_open_line_get_confidence (line);
  double length = lw_open_line_get_length (line);
  g_autofree char *percent = confidence >= 0 ? g_strdup_printf ("%.0f%%", 100 * confidence) : NULL;
  g_autofree char *seconds = length >= 0 ? g_strdup_printf (_ ("%.1f s"), length) : NULL;
  g_autofree char *text = g_strdup (lw_open_line_get_text (line));

  gtk_image_set_from_icon_name (self->status, badge->icon);
  gtk_widget_set_css_classes (GTK_WIDGET (self->status), (const char *[]){ badge->style, NULL });
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->status), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (badge->label), -1);
  gtk_label_set_text (self->id, lw_open_line_get_id (line));
  gtk_label_set_text (self->speaker, lw_open_line_get_speaker (line));
  gtk_widget_set_visible (self->override_mark, lw_open_line_is_overridden (line));
  gtk_label_set_text (self->confidence, percent);
  gtk_label_set_text (self->text, g_strdelimit (text, "\r\n\t", ' '));
  gtk_label_set_text (self->length, seconds);
}

static gboolean
lw_line_row_query_tooltip (
  GtkWidget *widget, int x, int y, gboolean is_keyboard, GtkTooltip *tooltip)
{
  LwOpenLine *line = LW_LINE_ROW (widget)->line;
  g_autoptr (GString) text = NULL;

  if (line == NULL)
    return FALSE;

  text = g_string_new (NULL);
  g_string_printf (text, "%s · %s", lw_open_line_get_id (line), _ (get_badge (line)->label));
  if (*lw_open_line_get_text (line) != '\0')
    g_string_append_printf (text, "\n%s", lw_open_line_get_text (line));
  if (*lw_open_line_get_problem (line) != '\0')
    g_string_append_printf (text, "\n%s", lw_open_line_get_problem (line));
  gtk_tooltip_set_text (tooltip, text->str);

  return TRUE;
}

static void
lw_line_row_class_init (LwLineRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->query_tooltip = lw_line_row_query_tooltip;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-line-row.ui");
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, status);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, id);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, speaker);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, override_mark);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, confidence);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, text);
  gtk_widget_class_bind_template_child (widget_class, LwLineRow, length);
}

static void
lw_line_row_init (LwLineRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

static void
set_up_item (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (LW_TYPE_LINE_ROW, NULL));
}

static void
bind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  LwLineRow *self = LW_LINE_ROW (gtk_list_item_get_child (item));

  self->line = g_object_ref (gtk_list_item_get_item (item));
  g_signal_connect_swapped (self->line, "notify", G_CALLBACK (update), self);
  update (self);
}

static void
unbind_item (GtkListItemFactory *factory, GtkListItem *item)
{
  LwLineRow *self = LW_LINE_ROW (gtk_list_item_get_child (item));

  g_signal_handlers_disconnect_by_data (self->line, self);
  g_clear_object (&self->line);
}

GtkListItemFactory *
lw_line_row_new_factory (void)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect (factory, "setup", G_CALLBACK (set_up_item), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_item), NULL);
  g_signal_connect (factory, "unbind", G_CALLBACK (unbind_item), NULL);

  return factory;
}
