#include "inspector/lw-character-page.h"

#include "bake/rig/lw-character-match.h"
#include "dialogs/lw-choosers.h"
#include "inspector/lw-option-grid.h"
#include "lw-accessible.h"
#include "model/lw-i18n.h"

#define NO_SHAPE "-"
#define MAX_ROWS 200
#define MAX_SHAPES 500
#define MATCH_CHARS 24

typedef struct
{
  LwClip *clip;
  GtkLabel *title;
  GtkLabel *summary;
  GtkWidget *grid;
  GPtrArray *buttons; /* each is named after its curve */
} Page;

static void
page_free (gpointer data)
{
  g_ptr_array_unref (((Page *) data)->buttons);
  g_free (data);
}

static void
add_choice (GMenu *menu, const char *label, const char *curve, const char *shape)
{
  g_autoptr (GString) plain = g_string_new (label);
  g_autoptr (GMenuItem) item = NULL;

  g_string_replace (plain, "_", "__", 0);
  item = g_menu_item_new (plain->str, NULL);
  g_menu_item_set_action_and_target (item, "win.match-shape", "(ss)", curve, shape);
  g_menu_append_item (menu, item);
}

/* Made as it opens, since each curve's menu lists every shape. */
static void
create_menu (GtkMenuButton *button, gpointer clip)
{
  const LwCharacter *character = lw_clip_get_character (clip);
  const char *curve = gtk_widget_get_name (GTK_WIDGET (button));
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) shapes = g_menu_new ();

  add_choice (menu, _ ("Match by Name"), curve, "");
  add_choice (menu, _ ("No Shape"), curve, NO_SHAPE);
  for (guint i = 0; character != NULL && i < MIN (character->controls->len, MAX_SHAPES); i++)
    {
      const char *name = lw_character_get_control (character, i)->name;

      add_choice (shapes, name, curve, name);
    }

  g_menu_append_section (menu, NULL, G_MENU_MODEL (shapes));
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
add_row (Page *self, const char *curve)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                   PANGO_ELLIPSIZE_START, "max-width-chars", MATCH_CHARS, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "child", label, "always-show-arrow", TRUE,
                                    "name", curve, NULL);

  /* GTK centres the label and its arrow, which would cut a name that has room. */
  gtk_widget_set_halign (gtk_widget_get_parent (label), GTK_ALIGN_FILL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (button), create_menu, self->clip, NULL);
  lw_option_grid_add_shape (self->grid, curve, curve, button);
  g_ptr_array_add (self->buttons, button);
}

static void
show_match (GtkWidget *button, const LwControl *control, gboolean is_off)
{
  GtkWidget *label = gtk_menu_button_get_child (GTK_MENU_BUTTON (button));
  const char *shape = control != NULL ? control->name : is_off ? _ ("No Shape") : _ ("No match");
  /* Translators: a curve, and the shape that it moves. */
  g_autofree char *name =
    g_strdup_printf (C_ ("match", "%s: %s"), gtk_widget_get_name (button), shape);

  gtk_widget_set_tooltip_text (button, name);

  gtk_label_set_text (GTK_LABEL (label), shape);
  (control != NULL || is_off ? gtk_widget_remove_css_class : gtk_widget_add_css_class) (label,
                                                                                        "warning");
  lw_control_set_name (button, name);
}

static void
keep_rows (Page *self, guint count)
{
  while (self->buttons->len > count)
    gtk_flow_box_remove (
      GTK_FLOW_BOX (self->grid),
      gtk_widget_get_ancestor (g_ptr_array_steal_index (self->buttons, self->buttons->len - 1),
                               GTK_TYPE_FLOW_BOX_CHILD));
}

/* A row stays for as long as its curve does, so a correction keeps the focus and the scrolling. */
static char *
update_rows (Page *self, const LwCharacter *character)
{
  const GPtrArray *channels = lw_clip_get_lane_track (self->clip)->channels;
  const LwSettings *recipe = lw_clip_get_document (self->clip)->recipe;
  g_autoptr (LwCharacterMatch) match = lw_character_match_new (character, channels, recipe);
  g_autoptr (GHashTable) corrections = lw_settings_dup_pairs (recipe, "character-map");
  g_auto (LwNameList) unmatched = { 0 };
  guint n_curves = 0;

  for (guint i = 0; i < channels->len; i++)
    {
      const LwChannel *channel = channels->pdata[i];
      const LwControl *control = lw_character_match_get_control (match, i);

      if (channel->kind != LW_CHANNEL_WEIGHT)
        continue;
      if (control == NULL)
        lw_name_list_add (&unmatched, channel->name);

      if (n_curves < self->buttons->len
          && !g_str_equal (gtk_widget_get_name (self->buttons->pdata[n_curves]), channel->name))
        keep_rows (self, n_curves);
      if (n_curves == self->buttons->len && n_curves < MAX_ROWS)
        add_row (self, channel->name);
      if (n_curves < MAX_ROWS)
        show_match (self->buttons->pdata[n_curves], control,
                    g_strcmp0 (g_hash_table_lookup (corrections, channel->name), NO_SHAPE) == 0);
      n_curves++;
    }

  keep_rows (self, n_curves);
  if (n_curves == 0)
    return g_strdup (_ ("There are no curves to move it yet."));
  if (unmatched.count == 0)
    return g_strdup (_ ("Every curve has a shape."));

  return g_strdup_printf (P_ ("%u of %u curve has a shape. Those without: %s.",
                              "%u of %u curves have a shape. Those without: %s.", n_curves),
                          n_curves - unmatched.count, n_curves, lw_name_list_finish (&unmatched));
}

static char *
update_details (Page *self, LwMediaLink *link)
{
  const LwMedia *media = lw_media_link_get_media (link);
  const char *problem = lw_media_link_get_problem (link);
  g_autofree char *matches = NULL;
  GString *text;

  if (media == NULL)
    {
      keep_rows (self, 0);
      return lw_media_link_is_loading (link) ? g_strdup (_ ("Loading…"))
             : problem != NULL
               ? lw_dup_sentence (problem)
               : g_strdup (_ (
                 "Drop a glTF, GLB or VRM model on the window to see the track on it. A glTF export is then written onto it."));
    }

  matches = update_rows (self, media->character);
  text = g_string_new (matches);
  for (guint i = 0; i < media->model->notes->len; i++)
    {
      g_autofree char *sentence = lw_dup_sentence (lw_notes_get (media->model->notes, i)->text);

      g_string_append_printf (text, " %s", sentence);
    }

  return g_string_free (text, FALSE);
}

static void
update (GtkWidget *widget)
{
  Page *self = g_object_get_data (G_OBJECT (widget), "page");
  const LwDocument *document = lw_clip_get_document (self->clip);
  const char *path = lw_settings_get (document->recipe, "character");
  g_autofree char *name = NULL;
  g_autofree char *summary = NULL;

  if (!gtk_widget_get_mapped (widget))
    return;

  name = path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("The built-in face"));
  summary = update_details (self, lw_clip_get_character_link (self->clip));
  gtk_label_set_text (self->title, name);
  gtk_label_set_text (self->summary, summary);
}

static void
add_button (GtkBox *row, const char *label, const char *action)
{
  gtk_box_append (row, g_object_new (GTK_TYPE_BUTTON, "label", label, "action-name", action, NULL));
}

GtkWidget *
lw_character_page_new (LwClip *clip)
{
  GtkBox *row = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));
  Page *self = g_new (Page, 1);
  GtkBox *column;
  GtkWidget *widget = lw_inspector_page_new (&column);

  *self = (Page){
    .clip = clip,
    .title = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                           PANGO_ELLIPSIZE_MIDDLE, "css-classes",
                           (const char *[]){ "heading", NULL }, NULL),
    .summary = g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                             PANGO_WRAP_WORD_CHAR, NULL),
    .grid = lw_option_grid_new (),
    .buttons = g_ptr_array_new (),
  };
  g_object_set_data_full (G_OBJECT (widget), "page", self, page_free);

  gtk_box_append (row, GTK_WIDGET (self->title));
  add_button (row, _ ("Choose a Model…"), "win.choose-character");
  add_button (row, _ ("Build from MakeHuman…"), "win.build-character");
  add_button (row, _ ("Remove"), "win.clear-character");
  gtk_box_append (column, GTK_WIDGET (row));
  gtk_box_append (column, GTK_WIDGET (self->summary));
  gtk_box_append (column, self->grid);

  g_signal_connect (widget, "map", G_CALLBACK (update), NULL);
  g_signal_connect_object (clip, "baked", G_CALLBACK (update), widget, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_clip_get_character_link (clip), "changed", G_CALLBACK (update),
                           widget, G_CONNECT_SWAPPED);

  return widget;
}
