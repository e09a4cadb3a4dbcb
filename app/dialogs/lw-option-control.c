#include "dialogs/lw-option-control.h"

#include <adwaita.h>
#include <math.h>

#include "dialogs/lw-choosers.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

#define ROW_CONTROL_WIDTH 210

struct _LwOptionControl
{
  GtkBox parent_instance;

  const LwOption *option;
  char *value;
  gboolean is_showing; /* the widgets are being set, not used */

  GtkWidget *input;  /* the switch, list, slider, field or button */
  GtkWidget *extra;  /* a slider's figure, or a file's clear button */
  GPtrArray *values; /* of a list's rows; %NULL is "Automatic" */
};

G_DEFINE_FINAL_TYPE (LwOptionControl, lw_option_control, GTK_TYPE_BOX)

static guint changed_signal;
static guint checked_signal;

static const char *
get_shown (LwOptionControl *self)
{
  return self->value != NULL ? self->value : self->option->initial;
}

/* A file that was chosen from a list gets a row of its own, above "From a File". */
static void
show_in_list (LwOptionControl *self)
{
  GtkStringList *labels = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->input)));
  guint row = 0;

  while (row < self->values->len && g_strcmp0 (self->values->pdata[row], get_shown (self)) != 0)
    row++;

  if (row == self->values->len && get_shown (self) != NULL)
    {
      g_autofree char *name = g_filename_display_basename (get_shown (self));

      g_ptr_array_add (self->values, g_strdup (get_shown (self)));
      gtk_string_list_splice (labels, row, 0, (const char *[]){ name, NULL });
    }

  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->input), row < self->values->len ? row : 0);
}

static void
show_in_slider (LwOptionControl *self)
{
  double number = g_ascii_strtod (get_shown (self), NULL);
  g_autofree char *figure =
    g_strdup_printf ("%.*f", gtk_range_get_round_digits (GTK_RANGE (self->input)), number);

  gtk_range_set_value (GTK_RANGE (self->input), number);
  gtk_label_set_text (GTK_LABEL (self->extra), figure);
}

static void
show_in_button (LwOptionControl *self)
{
  g_autofree char *name =
    self->value != NULL ? g_filename_display_basename (self->value) : g_strdup (_ ("Choose…"));

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->input))), name);
  gtk_widget_set_visible (self->extra, self->value != NULL);
}

static void
show_value (LwOptionControl *self)
{
  self->is_showing = TRUE;

  if (GTK_IS_SWITCH (self->input))
    gtk_switch_set_active (GTK_SWITCH (self->input), g_strcmp0 (get_shown (self), "true") == 0);
  else if (GTK_IS_DROP_DOWN (self->input))
    show_in_list (self);
  else if (GTK_IS_SCALE (self->input))
    show_in_slider (self);
  else if (GTK_IS_BUTTON (self->input))
    show_in_button (self);
  else
    gtk_editable_set_text (GTK_EDITABLE (self->input),
                           get_shown (self) != NULL ? get_shown (self) : "");

  gtk_widget_remove_css_class (self->input, "error");
  gtk_widget_set_tooltip_text (self->input, NULL);
  self->is_showing = FALSE;
}

static void
commit (LwOptionControl *self, const char *value)
{
  if (self->is_showing || g_strcmp0 (value, self->value) == 0)
    return;

  g_free (self->value);
  self->value = g_strdup (value);
  if (!GTK_IS_ENTRY (self->input))
    show_value (self);
  g_signal_emit (self, changed_signal, 0);
}

static void
on_switched (LwOptionControl *self)
{
  commit (self, gtk_switch_get_active (GTK_SWITCH (self->input)) ? "true" : "false");
}

static void
on_slid (LwOptionControl *self)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  commit (self, g_ascii_formatd (text, sizeof text, "%.6g",
                                 round (gtk_range_get_value (GTK_RANGE (self->input)) * 1000) / 1000
                                   + 0.0));
}

static void
on_file_chosen (GtkWidget *owner, const char *const *paths)
{
  commit (LW_OPTION_CONTROL (owner), paths[0]);
}

static void
choose_file (LwOptionControl *self)
{
  lw_choose_file (GTK_WIDGET (self), _ (self->option->label), on_file_chosen);
}

static void
on_cleared (LwOptionControl *self)
{
  commit (self, NULL);
}

static void
on_selected (LwOptionControl *self)
{
  guint row = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->input));

  if (self->is_showing)
    return;

  if (row < self->values->len)
    {
      commit (self, self->values->pdata[row]);
    }
  else
    {
      show_value (self);
      choose_file (self);
    }
}

static void
on_typed (LwOptionControl *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->input));
  gboolean is_unset =
    *text == '\0' && (self->option->kind != LW_OPTION_TEXT || self->option->initial == NULL);

  g_autoptr (GError) error = NULL;
  g_autofree char *value = is_unset ? NULL : lw_option_parse (self->option, text, &error);

  if (self->is_showing)
    return;

  gtk_widget_set_tooltip_text (self->input, error != NULL ? error->message : NULL);
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->input, "error");

  if (error == NULL && g_strcmp0 (value, get_shown (self)) != 0)
    commit (self, value);
  else
    g_signal_emit (self, checked_signal, 0);
}

static void
add_input (LwOptionControl *self,
           GtkWidget *input,
           const char *signal,
           void (*handler) (LwOptionControl *))
{
  self->input = input;
  gtk_widget_set_hexpand (input, !GTK_IS_SWITCH (input));
  gtk_widget_set_valign (input, GTK_ALIGN_CENTER);
  lw_control_set_name (input, _ (self->option->label));
  g_signal_connect_swapped (input, signal, G_CALLBACK (handler), self);
  gtk_box_append (GTK_BOX (self), input);
}

/* With no initial value there are three states, which a switch cannot show. */
static gboolean
is_switch (const LwOption *option)
{
  return option->kind == LW_OPTION_BOOLEAN && option->initial != NULL;
}

static int
compare_labels (gconstpointer a, gconstpointer b)
{
  return g_utf8_collate (_ ((*(const LwChoice *const *) a)->label),
                         _ ((*(const LwChoice *const *) b)->label));
}

static void
add_choices (LwOptionControl *self)
{
  static const LwChoice states[] = { { "true", N_ ("On") }, { "false", N_ ("Off") }, { 0 } };
  const LwOption *option = self->option;
  const LwChoice *choices = option->kind == LW_OPTION_BOOLEAN ? states : option->choices;
  GtkStringList *labels = gtk_string_list_new (NULL);
  g_autoptr (GPtrArray) listed = g_ptr_array_new ();

  self->values = g_ptr_array_new_with_free_func (g_free);
  if (option->initial == NULL)
    {
      g_ptr_array_add (self->values, NULL);
      gtk_string_list_append (labels, option->placeholder != NULL ? _ (option->placeholder)
                                                                  : _ ("Automatic"));
    }

  for (const LwChoice *choice = choices; choice->value != NULL; choice++)
    g_ptr_array_add (listed, (gpointer) choice);
  if (option->kind == LW_OPTION_LANGUAGE)
    g_ptr_array_sort (listed, compare_labels);

  for (guint i = 0; i < listed->len; i++)
    {
      const LwChoice *choice = listed->pdata[i];

      g_ptr_array_add (self->values, g_strdup (choice->value));
      gtk_string_list_append (labels, _ (choice->label));
    }
  if (option->kind == LW_OPTION_FILE)
    gtk_string_list_append (labels, _ ("From a File…"));

  add_input (self, gtk_drop_down_new (G_LIST_MODEL (labels), NULL), "notify::selected",
             on_selected);
  if (option->kind == LW_OPTION_LANGUAGE)
    {
      g_autoptr (GtkExpression) label =
        gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string");

      g_object_set (self->input, "expression", label, "enable-search", TRUE, NULL);
#if GTK_CHECK_VERSION(4, 12, 0)
      g_object_set (self->input, "search-match-mode", GTK_STRING_FILTER_MATCH_MODE_SUBSTRING, NULL);
#endif
    }
}

static gboolean
on_wheel (GtkEventControllerScroll *wheel, double dx, double dy, gpointer data)
{
  GtkWidget *page = gtk_widget_get_ancestor (
    gtk_event_controller_get_widget (GTK_EVENT_CONTROLLER (wheel)), GTK_TYPE_SCROLLED_WINDOW);
  GtkAdjustment *position =
    page != NULL ? gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (page)) : NULL;
  double step = gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? 36 : 1;

  if (position != NULL)
    gtk_adjustment_set_value (position, gtk_adjustment_get_value (position) + dy * step);

  return position != NULL;
}

static void
add_slider (LwOptionControl *self)
{
  const LwOption *option = self->option;
  int digits = option->kind == LW_OPTION_INTEGER                   ? 0
               : option->slider.end - option->slider.start <= 0.25 ? 3
                                                                   : 2;
  GtkWidget *slider = gtk_scale_new_with_range (GTK_ORIENTATION_HORIZONTAL, option->slider.start,
                                                option->slider.end, pow (10, -digits));
  GtkEventController *wheel =
    gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);

  gtk_range_set_round_digits (GTK_RANGE (slider), digits);
  gtk_widget_set_size_request (slider, 110, -1);
  add_input (self, slider, "value-changed", on_slid);

  /* The wheel scrolls the page, rather than nudging whichever slider passes under it. */
  gtk_event_controller_set_propagation_phase (wheel, GTK_PHASE_CAPTURE);
  g_signal_connect (wheel, "scroll", G_CALLBACK (on_wheel), NULL);
  gtk_widget_add_controller (slider, wheel);

  self->extra = g_object_new (GTK_TYPE_LABEL, "width-chars", 5, "xalign", 1.0, NULL);
  gtk_widget_add_css_class (self->extra, "numeric");
  gtk_widget_add_css_class (self->extra, "dim-label");
  gtk_box_append (GTK_BOX (self), self->extra);
}

static void
add_file_button (LwOptionControl *self)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 12, NULL);

  add_input (self, g_object_new (GTK_TYPE_BUTTON, "child", label, NULL), "clicked", choose_file);

  self->extra =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-clear-symbolic", "has-frame", FALSE,
                  "tooltip-text", _ ("Use No File"), "valign", GTK_ALIGN_CENTER, NULL);
  lw_control_set_name (self->extra, _ ("Use No File"));
  g_signal_connect_swapped (self->extra, "clicked", G_CALLBACK (on_cleared), self);
  gtk_box_append (GTK_BOX (self), self->extra);
}

static void
add_field (LwOptionControl *self, gboolean is_live)
{
  const LwOption *option = self->option;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 12,
                                   "activates-default", is_live, NULL);
  const char *placeholder =
    option->kind == LW_OPTION_PAIRS || option->initial != NULL ? _ ("None") : _ ("Automatic");

  gtk_entry_set_placeholder_text (
    GTK_ENTRY (entry), option->placeholder != NULL ? _ (option->placeholder) : placeholder);
  add_input (self, entry, is_live ? "changed" : "activate", on_typed);

  if (!is_live)
    {
      GtkEventController *focus = gtk_event_controller_focus_new ();

      g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_typed), self);
      gtk_widget_add_controller (entry, focus);
    }
}

LwOptionControl *
lw_option_control_new (const LwOption *option, gboolean is_live)
{
  LwOptionControl *self =
    g_object_new (LW_TYPE_OPTION_CONTROL, "spacing", 2, "name", option->name, NULL);

  self->option = option;

  if (is_switch (option))
    add_input (self, gtk_switch_new (), "notify::active", on_switched);
  else if (option->choices != NULL || option->kind == LW_OPTION_BOOLEAN)
    add_choices (self);
  else if (option->kind == LW_OPTION_FILE)
    add_file_button (self);
  else if (option->slider.end > option->slider.start)
    add_slider (self);
  else
    add_field (self, is_live);

  show_value (self);
  return self;
}

GtkWidget *
lw_option_row_new (LwOptionControl *control)
{
  const LwOption *option = control->option;
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "title",
                                 _ (option->label), "subtitle", _ (option->help), NULL);

  gtk_widget_set_hexpand (GTK_WIDGET (control), FALSE);
  if (!is_switch (option))
    gtk_widget_set_size_request (GTK_WIDGET (control), ROW_CONTROL_WIDTH, -1);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), GTK_WIDGET (control));

  return row;
}

const LwOption *
lw_option_control_get_option (LwOptionControl *self)
{
  return self->option;
}

const char *
lw_option_control_get_value (LwOptionControl *self)
{
  return self->value;
}

void
lw_option_control_set_value (LwOptionControl *self, const char *value)
{
  gboolean is_in_use =
    (gtk_widget_get_state_flags (self->input) & GTK_STATE_FLAG_FOCUS_WITHIN) != 0;

  if (g_strcmp0 (value, self->value) == 0 && is_in_use)
    return;

  g_free (self->value);
  self->value = g_strdup (value);
  show_value (self);
}

void
lw_option_control_finish_typing (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *control =
    GTK_IS_TEXT (focus) ? gtk_widget_get_ancestor (focus, LW_TYPE_OPTION_CONTROL) : NULL;

  if (control != NULL && GTK_IS_ENTRY (LW_OPTION_CONTROL (control)->input))
    on_typed (LW_OPTION_CONTROL (control));
}

void
lw_option_control_load (LwOptionControl *self, const LwSettings *settings)
{
  const char *name = self->option->name;

  lw_option_control_set_value (
    self, lw_settings_is_set (settings, name) ? lw_settings_get (settings, name) : NULL);
}

void
lw_option_control_set_placeholder (LwOptionControl *self, const char *text)
{
  if (GTK_IS_ENTRY (self->input))
    gtk_entry_set_placeholder_text (GTK_ENTRY (self->input), text);
}

void
lw_option_control_set_name (LwOptionControl *self, const char *name)
{
  lw_control_set_name (self->input, name);
}

gboolean
lw_option_control_is_valid (LwOptionControl *self)
{
  return !gtk_widget_has_css_class (self->input, "error");
}

static void
lw_option_control_finalize (GObject *object)
{
  LwOptionControl *self = LW_OPTION_CONTROL (object);

  g_free (self->value);
  g_clear_pointer (&self->values, g_ptr_array_unref);

  G_OBJECT_CLASS (lw_option_control_parent_class)->finalize (object);
}

static void
lw_option_control_dispose (GObject *object)
{
  /* A field that loses the focus on its way out has not been edited. */
  LW_OPTION_CONTROL (object)->is_showing = TRUE;

  G_OBJECT_CLASS (lw_option_control_parent_class)->dispose (object);
}

static void
lw_option_control_class_init (LwOptionControlClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = lw_option_control_dispose;
  G_OBJECT_CLASS (klass)->finalize = lw_option_control_finalize;

  changed_signal = g_signal_new ("changed", LW_TYPE_OPTION_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
  checked_signal = g_signal_new ("checked", LW_TYPE_OPTION_CONTROL, G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);
}

static void
lw_option_control_init (LwOptionControl *self)
{
}
