#include "inspector/lw-cast-group.h"

#include "edit/lw-voice-edit.h"
#include "inspector/lw-option-grid.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "preview/lw-mouth-link.h"
#include "render/lw-stage.h"
#include "workspace/lw-clip-edits.h"

/* A row that names a file: a button that chooses another, and one that clears it. */
typedef struct
{
  GtkWidget *row;
  GtkLabel *name;
} FileRow;

struct _LwCastGroup
{
  GtkBox parent_instance;

  LwClip *clip;
  LwMouthLink *link; /* nullable */
  gboolean is_updating;

  GtkWidget *voice_row;
  GtkDropDown *voices;
  FileRow mouths;
  FileRow head;
  GtkWidget *place_rows;
  GtkSpinButton *x;
  GtkSpinButton *y;
  GtkSpinButton *percent;
  GtkWidget *reset;
};

G_DEFINE_FINAL_TYPE (LwCastGroup, lw_cast_group, GTK_TYPE_BOX)

static void
show_voices (LwCastGroup *self, const LwDocument *document)
{
  GtkStringList *names = GTK_STRING_LIST (gtk_drop_down_get_model (self->voices));
  guint n_shown = g_list_model_get_n_items (G_LIST_MODEL (names));
  guint n_kept = 0;

  while (n_kept < MIN (n_shown, document->voices->len)
         && g_str_equal (gtk_string_list_get_string (names, n_kept),
                         ((const LwVoice *) document->voices->pdata[n_kept])->name))
    n_kept++;

  gtk_string_list_splice (names, n_kept, n_shown - n_kept, NULL);
  for (guint i = n_kept; i < document->voices->len; i++)
    gtk_string_list_append (names, ((const LwVoice *) document->voices->pdata[i])->name);

  gtk_drop_down_set_selected (self->voices, lw_document_get_active_index (document));
  gtk_widget_set_visible (self->voice_row, document->voices->len > 1);
}

/* @path is nullable. */
static void
show_file (const FileRow *row, const char *path, const char *otherwise)
{
  g_autofree char *name = path != NULL ? g_filename_display_basename (path) : NULL;

  gtk_label_set_text (row->name, name != NULL ? name : otherwise);
}

static void
show_place (LwCastGroup *self, const LwMouthSet *mouths, LwMouthPlace chosen)
{
  LwMouthPlace place = lw_stage_resolve_place (mouths, chosen);

  gtk_spin_button_set_value (self->x, place.x);
  gtk_spin_button_set_value (self->y, place.y);
  gtk_spin_button_set_value (self->percent, 100 * place.scale);
  gtk_widget_set_sensitive (self->reset, chosen.scale > 0);
}

static void
update (LwCastGroup *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  g_autoptr (LwCastMember) look =
    lw_document_dup_look (document, lw_document_get_speaker (document));
  const char *head = look->head_path;
  const LwMouthSet *mouths;
  gboolean has_head;

  lw_mouth_link_follow (&self->link, look, G_CALLBACK (update), self);
  mouths = lw_mouth_link_get_mouths (self->link);
  has_head = mouths != NULL && lw_mouth_set_get_head (mouths) != NULL;
  if (head == NULL && has_head)
    head = lw_mouth_set_get_files (mouths)->head;

  self->is_updating = TRUE;
  show_voices (self, document);
  show_file (&self->mouths, look->mouths_path, _ ("Built-in"));
  show_file (&self->head, head, _ ("None"));
  gtk_widget_set_visible (self->head.row, look->mouths_path != NULL);
  gtk_widget_set_visible (self->place_rows, has_head);
  if (has_head)
    show_place (self, mouths, look->place);
  self->is_updating = FALSE;
}

static void
on_voice_selected (LwCastGroup *self)
{
  if (!self->is_updating)
    lw_clip_choose_voice (self->clip, gtk_drop_down_get_selected (self->voices));
}

static void
on_place_changed (LwCastGroup *self, GtkWidget *spin)
{
  LwMouthPlace place = { gtk_spin_button_get_value (self->x), gtk_spin_button_get_value (self->y),
                         gtk_spin_button_get_value (self->percent) / 100 };

  if (!self->is_updating)
    lw_clip_place_mouth (self->clip, lw_document_get_speaker (lw_clip_get_document (self->clip)),
                         place, gtk_widget_get_name (spin));
}

static FileRow
add_file_row (GtkWidget *grid,
              const char *label,
              const char *help,
              const char *choose,
              const char *clear,
              const char *clear_label)
{
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkLabel *name =
    g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars", 1, NULL);
  GtkWidget *clearer = g_object_new (GTK_TYPE_BUTTON, "icon-name", "edit-clear-symbolic",
                                     "action-name", clear, "tooltip-text", clear_label, NULL);
  GtkWidget *chooser =
    g_object_new (GTK_TYPE_BUTTON, "child", name, "hexpand", TRUE, "action-name", choose, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (chooser), GTK_ACCESSIBLE_PROPERTY_LABEL, label,
                                  -1);
  gtk_accessible_update_property (GTK_ACCESSIBLE (clearer), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  clear_label, -1);
  gtk_widget_add_css_class (box, "linked");
  gtk_box_append (GTK_BOX (box), chooser);
  gtk_box_append (GTK_BOX (box), clearer);

  return (FileRow){ lw_option_grid_add (grid, label, help, box), name };
}

static GtkSpinButton *
add_number_row (
  LwCastGroup *self, const char *id, const char *label, const char *help, LwRange range)
{
  GtkWidget *spin = gtk_spin_button_new_with_range (range.start, range.end, 1);

  g_object_set (spin, "name", id, "digits", 1, "width-chars", 6, "max-width-chars", 6, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (spin), GTK_ACCESSIBLE_PROPERTY_LABEL, label, -1);
  lw_option_grid_add (self->place_rows, label, help, spin);
  g_signal_connect_object (spin, "value-changed", G_CALLBACK (on_place_changed), self,
                           G_CONNECT_SWAPPED);

  return GTK_SPIN_BUTTON (spin);
}

static void
add_place_rows (LwCastGroup *self, GtkWidget *grid)
{
  LwRange offsets = { -LW_MAX_MOUTH_OFFSET, LW_MAX_MOUTH_OFFSET };
  const char *help =
    _ ("The middle of the mouth, in the head’s pixels. You can also drag it on the stage");

  self->place_rows = lw_option_grid_new ();
  self->x = add_number_row (self, "mouth-x", _ ("Mouth X"), help, offsets);
  self->y = add_number_row (self, "mouth-y", _ ("Mouth Y"), help, offsets);
  self->percent = add_number_row (self, "mouth-scale", _ ("Scale (%)"), NULL,
                                  (LwRange){ 100 * LW_MIN_MOUTH_SCALE, 100 * LW_MAX_MOUTH_SCALE });

  self->reset = gtk_button_new_with_label (_ ("Reset the Place"));
  gtk_widget_set_halign (self->reset, GTK_ALIGN_END);
  gtk_box_append (GTK_BOX (self->place_rows), self->reset);
  gtk_box_append (GTK_BOX (grid), self->place_rows);
}

static void
on_reset (LwCastGroup *self)
{
  lw_clip_place_mouth (self->clip, lw_document_get_speaker (lw_clip_get_document (self->clip)),
                       (LwMouthPlace){ 0 }, NULL);
}

static void
lw_cast_group_finalize (GObject *object)
{
  LwCastGroup *self = LW_CAST_GROUP (object);

  g_clear_object (&self->link);
  g_object_unref (self->clip);

  G_OBJECT_CLASS (lw_cast_group_parent_class)->finalize (object);
}

static void
lw_cast_group_class_init (LwCastGroupClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_cast_group_finalize;
}

static void
set_up_name (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars", 12, NULL));
}

static void
bind_name (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)),
                      gtk_string_object_get_string (gtk_list_item_get_item (item)));
}

static void
lw_cast_group_init (LwCastGroup *self)
{
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  GtkWidget *grid = lw_option_grid_new ();

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_box_append (GTK_BOX (self), grid);

  /* A long name must not widen the column. */
  g_signal_connect (factory, "setup", G_CALLBACK (set_up_name), NULL);
  g_signal_connect (factory, "bind", G_CALLBACK (bind_name), NULL);
  self->voices = GTK_DROP_DOWN (gtk_drop_down_new_from_strings ((const char *[]){ NULL }));
  gtk_drop_down_set_factory (self->voices, factory);
  self->voice_row = lw_option_grid_add (grid, _ ("Voice"), _ ("Each voice has a look of its own"),
                                        GTK_WIDGET (self->voices));

  self->mouths =
    add_file_row (grid, _ ("Mouths"), _ ("A folder of drawings, named by shape"),
                  "win.choose-mouths", "win.clear-mouths", _ ("Use the Built-in Mouths"));
  self->head = add_file_row (grid, _ ("Head"), _ ("The picture that the mouths lie on"),
                             "win.choose-head", "win.clear-head", _ ("Remove the Head"));
  add_place_rows (self, grid);

  g_signal_connect_object (self->voices, "notify::selected", G_CALLBACK (on_voice_selected), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->reset, "clicked", G_CALLBACK (on_reset), self, G_CONNECT_SWAPPED);
}

GtkWidget *
lw_cast_group_new (LwWorkspace *workspace, LwClip *clip)
{
  LwCastGroup *self = g_object_new (LW_TYPE_CAST_GROUP, NULL);

  self->clip = g_object_ref (clip);
  lw_follow (clip, "changed", update, self);

  return GTK_WIDGET (self);
}
