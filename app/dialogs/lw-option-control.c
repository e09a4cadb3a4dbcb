#include "dialogs/lw-option-control.h"

#include <adwaita.h>
#include <math.h>

#include "dialogs/lw-choice-list.h"
#include "dialogs/lw-choosers.h"
#include "dialogs/lw-number-field.h"
#include "dialogs/lw-pairs-table.h"
#include "dialogs/lw-presets.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

#define ROW_CONTROL_WIDTH 210
#define ROW_TABLE_WIDTH 280
#define FIGURE_WIDTH 84

struct _LwOptionControl
{
  GtkBox parent_instance;

  const LwOption *option;
  char *value;
  gboolean is_showing; /* the widgets are being set, not used */

  GtkWidget *input;  /* the switch, list, field, table or button */
  GtkWidget *slider; /* beside a number's field; nullable */
  GtkWidget *clear;  /* beside a file's button */
  LwChoiceList choices;
  LwNumberField number;
  gboolean is_typed; /* the field's text is not yet the value */
};

G_DEFINE_FINAL_TYPE (LwOptionControl, lw_option_control, GTK_TYPE_BOX)

static guint changed_signal;
static guint checked_signal;

static const char *
get_shown (LwOptionControl *self)
{
  return self->value != NULL ? self->value : self->option->initial;
}

static gboolean
is_number (const LwOption *option)
{
  return option->kind == LW_OPTION_INTEGER || option->kind == LW_OPTION_NUMBER
         || option->kind == LW_OPTION_RATE;
}

/* All of a number but its text, which the user may be typing. */
static void
show_beside_field (LwOptionControl *self)
{
  GtkEntryIconPosition side =
    self->slider != NULL ? GTK_ENTRY_ICON_PRIMARY : GTK_ENTRY_ICON_SECONDARY;
  gboolean resets = is_number (self->option) && self->value != NULL;

  if (resets != (gtk_entry_get_icon_name (GTK_ENTRY (self->input), side) != NULL))
    gtk_entry_set_icon_from_icon_name (GTK_ENTRY (self->input), side,
                                       resets ? "edit-undo-symbolic" : NULL);
  if (resets)
    gtk_entry_set_icon_tooltip_text (GTK_ENTRY (self->input), side, _ ("Reset"));

  if (self->slider != NULL && get_shown (self) != NULL)
    gtk_range_set_value (
      GTK_RANGE (self->slider),
      lw_number_field_to_shown (&self->number, g_ascii_strtod (get_shown (self), NULL)));
}

static void
show_in_field (LwOptionControl *self)
{
  const char *shown = get_shown (self);
  g_autofree char *text = shown != NULL && is_number (self->option)
                            ? lw_number_field_dup_text (&self->number, shown)
                            : g_strdup (shown != NULL ? shown : "");

  if (!g_str_equal (text, gtk_editable_get_text (GTK_EDITABLE (self->input))))
    gtk_editable_set_text (GTK_EDITABLE (self->input), text);
  self->is_typed = FALSE;
  show_beside_field (self);
}

static void
show_in_button (LwOptionControl *self)
{
  g_autofree char *name =
    self->value != NULL ? g_filename_display_basename (self->value) : g_strdup (_ ("Choose…"));

  gtk_label_set_text (GTK_LABEL (gtk_button_get_child (GTK_BUTTON (self->input))), name);
  gtk_widget_set_visible (self->clear, self->value != NULL);
}

static void
show_value (LwOptionControl *self)
{
  self->is_showing = TRUE;

  if (GTK_IS_SWITCH (self->input))
    gtk_switch_set_active (GTK_SWITCH (self->input), g_strcmp0 (get_shown (self), "true") == 0);
  else if (GTK_IS_DROP_DOWN (self->input))
    lw_choice_list_show (&self->choices, get_shown (self));
  else if (LW_IS_PAIRS_TABLE (self->input))
    lw_pairs_table_set_texts (LW_PAIRS_TABLE (self->input), (const char *[]){ get_shown (self) });
  else if (GTK_IS_BUTTON (self->input))
    show_in_button (self);
  else
    show_in_field (self);

  gtk_widget_remove_css_class (self->input, "error");
  gtk_widget_set_tooltip_text (self->input, NULL);
  self->is_showing = FALSE;
}

static void
commit (LwOptionControl *self, const char *value)
{
  if (self->is_showing || g_strcmp0 (value, self->value) == 0)
    return;

  lw_set_string (&self->value, value);

  /* Text that counts at each key is left as it is being typed. */
  if (self->is_typed)
    {
      self->is_showing = TRUE;
      show_beside_field (self);
      self->is_showing = FALSE;
    }
  else
    {
      show_value (self);
    }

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
  double steps = pow (10, lw_number_field_get_digits (&self->number));
  g_autofree char *value = lw_number_field_dup_value (
    &self->number, round (gtk_range_get_value (GTK_RANGE (self->slider)) * steps) / steps);

  if (self->is_showing)
    return;

  self->is_typed = FALSE;
  commit (self, value);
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
  self->is_typed = FALSE;
  commit (self, NULL);
}

static void
on_selected (LwOptionControl *self)
{
  const char *value;

  if (self->is_showing)
    return;

  if (lw_choice_list_get_selected (&self->choices, &value))
    {
      commit (self, value);
    }
  else
    {
      show_value (self);
      choose_file (self);
    }
}

static char *
parse_field (LwOptionControl *self, GError **error)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->input));

  if (*text == '\0' && (self->option->kind != LW_OPTION_TEXT || self->option->initial == NULL))
    return NULL;

  return is_number (self->option) ? lw_number_field_parse (&self->number, text, error)
                                  : lw_option_parse (self->option, text, error);
}

/* A field rounds what it shows, so its text counts only once it has been typed in. */
static void
take_typed (LwOptionControl *self)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *value = NULL;

  if (self->is_showing || !self->is_typed)
    return;

  value = parse_field (self, &error);
  gtk_widget_set_tooltip_text (self->input, error != NULL ? error->message : NULL);
  (error != NULL ? gtk_widget_add_css_class : gtk_widget_remove_css_class) (self->input, "error");

  if (error == NULL && g_strcmp0 (value, get_shown (self)) != 0
      && g_strcmp0 (value, self->value) != 0)
    commit (self, value);
  else
    g_signal_emit (self, checked_signal, 0);
}

static void
finish_field (LwOptionControl *self)
{
  take_typed (self);
  if (!self->is_showing && self->is_typed && lw_option_control_is_valid (self))
    show_value (self);
}

static void
on_typed (LwOptionControl *self)
{
  self->is_typed = !self->is_showing;
}

static void
on_table_edited (LwOptionControl *self)
{
  g_autofree char *text = lw_pairs_table_dup_column (LW_PAIRS_TABLE (self->input), 0);

  if (!lw_pairs_table_column_equals (LW_PAIRS_TABLE (self->input), 0, self->value))
    commit (self, text);
  else if (!self->is_showing)
    g_signal_emit (self, checked_signal, 0);
}

static void
add_input (LwOptionControl *self,
           GtkWidget *input,
           const char *signal,
           void (*handler) (LwOptionControl *))
{
  self->input = input;
  gtk_widget_set_hexpand (input, TRUE);
  gtk_widget_set_halign (input, GTK_IS_SWITCH (input) ? GTK_ALIGN_END : GTK_ALIGN_FILL);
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

static void
add_choices (LwOptionControl *self)
{
  lw_choice_list_init (&self->choices, self->option);
  add_input (self, GTK_WIDGET (self->choices.widget), "notify::selected", on_selected);
}

/* The wheel scrolls the page, rather than nudging whichever slider passes under it. */
static void
ignore_wheel (GtkWidget *slider)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (slider);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (GTK_IS_EVENT_CONTROLLER_SCROLL (controller))
        gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_NONE);
    }
}

static void
scale_slider (LwOptionControl *self)
{
  int digits = lw_number_field_get_digits (&self->number);
  double step = pow (10, -digits);
  double start = lw_number_field_to_shown (&self->number, self->option->slider.start);
  double end = lw_number_field_to_shown (&self->number, self->option->slider.end);

  self->is_showing = TRUE;
  gtk_range_set_range (GTK_RANGE (self->slider), round (start / step) * step,
                       round (end / step) * step);
  gtk_range_set_increments (GTK_RANGE (self->slider), step, digits > 0 ? 10 * step : step);
  gtk_range_set_round_digits (GTK_RANGE (self->slider), digits);
  self->is_showing = FALSE;
}

static void
add_slider (LwOptionControl *self)
{
  self->slider = g_object_new (GTK_TYPE_SCALE, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);

  scale_slider (self);
  ignore_wheel (self->slider);
  lw_control_set_name (self->slider, _ (self->option->label));
  g_signal_connect_swapped (self->slider, "value-changed", G_CALLBACK (on_slid), self);
  gtk_box_prepend (GTK_BOX (self), self->slider);

  gtk_widget_add_css_class (self->input, "numeric");

  /* The field keeps its width when its reset button comes. */
  g_object_set (self->input, "hexpand", FALSE, "width-chars", 1, "max-width-chars", 1,
                "width-request", FIGURE_WIDTH, "xalign", 1.0, NULL);
}

static void
add_file_button (LwOptionControl *self)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 12, NULL);

  add_input (self, g_object_new (GTK_TYPE_BUTTON, "child", label, NULL), "clicked", choose_file);

  self->clear =
    g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-clear-symbolic", "has-frame", FALSE,
                  "tooltip-text", _ ("Use No File"), "valign", GTK_ALIGN_CENTER, NULL);
  lw_control_set_name (self->clear, _ ("Use No File"));
  g_signal_connect_swapped (self->clear, "clicked", G_CALLBACK (on_cleared), self);
  gtk_box_append (GTK_BOX (self), self->clear);
}

static void
add_field (LwOptionControl *self, gboolean is_live)
{
  const LwOption *option = self->option;
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 12,
                                   "activates-default", is_live, NULL);
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkWidget *presets = lw_presets_button_new (option, GTK_EDITABLE (entry));
  const char *placeholder = option->initial != NULL ? _ ("None") : _ ("Automatic");

  /* An empty number is reset, and so never stays empty if it has an initial value. */
  if (!is_number (option) || option->initial == NULL)
    gtk_entry_set_placeholder_text (
      GTK_ENTRY (entry), option->placeholder != NULL ? _ (option->placeholder) : placeholder);

  add_input (self, entry, "changed", on_typed);
  if (is_live)
    g_signal_connect_swapped (entry, "changed", G_CALLBACK (take_typed), self);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (finish_field), self);
  g_signal_connect_swapped (entry, "icon-release", G_CALLBACK (on_cleared), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (finish_field), self);
  gtk_widget_add_controller (entry, focus);

  if (option->slider.end > option->slider.start)
    add_slider (self);
  if (presets != NULL)
    gtk_box_append (GTK_BOX (self), presets);
}

static void
add_table (LwOptionControl *self, gboolean is_live)
{
  static const struct
  {
    const char *option;
    const char *name;
    const char *value;
  } columns[] = {
    { "gain", N_ ("Shape"), N_ ("Gain") },        { "offset", N_ ("Shape"), N_ ("Offset") },
    { "event", N_ ("Time (s)"), N_ ("Event") },   { "rename", N_ ("Name"), N_ ("New name") },
    { "drawings", N_ ("Shape"), N_ ("Drawing") }, { NULL, N_ ("Name"), N_ ("Value") },
  };
  guint i = 0;

  while (columns[i].option != NULL && !g_str_equal (columns[i].option, self->option->name))
    i++;

  add_input (self,
             lw_pairs_table_new (
               (const char *[]){ _ (columns[i].name), _ (columns[i].value), NULL }, is_live),
             "edited", on_table_edited);
}

LwOptionControl *
lw_option_control_new (const LwOption *option, gboolean is_live)
{
  LwOptionControl *self =
    g_object_new (LW_TYPE_OPTION_CONTROL, "spacing", 2, "name", option->name, NULL);

  self->option = option;
  self->number.option = option;

  if (is_switch (option))
    add_input (self, gtk_switch_new (), "notify::active", on_switched);
  else if (option->choices != NULL || option->kind == LW_OPTION_BOOLEAN)
    add_choices (self);
  else if (option->kind == LW_OPTION_FILE)
    add_file_button (self);
  else if (option->kind == LW_OPTION_PAIRS)
    add_table (self, is_live);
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
  if (option->kind == LW_OPTION_PAIRS)
    g_object_set (control, "width-request", ROW_TABLE_WIDTH, "margin-top", 6, "margin-bottom", 6,
                  NULL);
  else if (!is_switch (option))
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

  if (g_strcmp0 (value, self->value) == 0 && (is_in_use || LW_IS_PAIRS_TABLE (self->input)))
    return;

  lw_set_string (&self->value, value);
  show_value (self);
}

void
lw_option_control_finish_typing (GtkWindow *window)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *control =
    GTK_IS_TEXT (focus) ? gtk_widget_get_ancestor (focus, LW_TYPE_OPTION_CONTROL) : NULL;
  GtkWidget *table =
    GTK_IS_TEXT (focus) ? gtk_widget_get_ancestor (focus, LW_TYPE_PAIRS_TABLE) : NULL;

  if (table != NULL)
    lw_pairs_table_finish_typing (LW_PAIRS_TABLE (table));
  else if (control != NULL)
    finish_field (LW_OPTION_CONTROL (control));
}

void
lw_option_control_count_frames (LwOptionControl *self, LwRate rate, int first_frame)
{
  LwNumberField *number = &self->number;

  if (!is_number (self->option)
      || (rate.numerator == number->rate.numerator && rate.denominator == number->rate.denominator
          && first_frame == number->first_frame))
    return;

  number->rate = rate;
  number->first_frame = first_frame;
  if (self->slider != NULL)
    scale_slider (self);
  show_value (self);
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
  if (self->slider != NULL)
    lw_control_set_name (self->slider, name);
}

gboolean
lw_option_control_is_valid (LwOptionControl *self)
{
  if (LW_IS_PAIRS_TABLE (self->input))
    return lw_pairs_table_is_valid (LW_PAIRS_TABLE (self->input));

  return !gtk_widget_has_css_class (self->input, "error");
}

static void
lw_option_control_finalize (GObject *object)
{
  LwOptionControl *self = LW_OPTION_CONTROL (object);

  g_free (self->value);
  lw_choice_list_clear (&self->choices);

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
