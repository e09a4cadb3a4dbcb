#include "inspector/lw-group-card.h"

#include "inspector/lw-group-contents.h"
#include "inspector/lw-option-grid.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwGroupCard
{
  AdwBin parent_instance;

  const LwGroup *group;
  const LwCardSubject *subject;
  GtkExpander *expander;
  GtkWidget *dot; /* says that the fold hides a setting that was changed */
};

G_DEFINE_FINAL_TYPE (LwGroupCard, lw_group_card, ADW_TYPE_BIN)

static GtkWidget *
create_contents (LwGroupCard *self)
{
  const LwCardSubject *subject = self->subject;
  const LwSettings *recipe = lw_clip_get_document (subject->clip)->recipe;
  GtkWidget *grid = lw_option_grid_new ();

  gtk_widget_add_css_class (grid, "contents");
  for (const char *const *name = self->group->options; name != NULL && *name != NULL; name++)
    if (g_str_equal (*name, "gain"))
      gtk_box_append (GTK_BOX (grid), lw_gain_table_new (subject->clip));
    else if (!g_str_equal (*name, "offset"))
      lw_recipe_row_add (grid, subject->clip, subject->viewport,
                         lw_settings_find_option (recipe, *name));
  if (self->group->create != NULL)
    gtk_box_append (GTK_BOX (grid), self->group->create (subject->workspace, subject->clip));

  return grid;
}

static void
update (LwGroupCard *self)
{
  gboolean applies = lw_group_applies (self->group, self->subject->clip);
  gboolean is_open = gtk_expander_get_expanded (self->expander);

  if (applies && is_open && gtk_expander_get_child (self->expander) == NULL)
    gtk_expander_set_child (self->expander, create_contents (self));

  gtk_widget_set_visible (self->dot,
                          !is_open && lw_group_is_changed (self->group, self->subject->clip));
  gtk_widget_set_visible (GTK_WIDGET (self), applies);
}

static void
on_toggled (LwGroupCard *self)
{
  if (gtk_expander_get_expanded (self->expander) == self->group->is_folded)
    g_hash_table_add (self->subject->flipped, (gpointer) self->group);
  else
    g_hash_table_remove (self->subject->flipped, self->group);

  update (self);
}

/* It may have been folded or opened on another page. */
static void
restore_fold (LwGroupCard *self)
{
  gtk_expander_set_expanded (self->expander,
                             g_hash_table_contains (self->subject->flipped, self->group)
                               == self->group->is_folded);
}

void
lw_group_card_unfold (LwGroupCard *self)
{
  restore_fold (self);
  gtk_expander_set_expanded (self->expander, TRUE);
}

const LwGroup *
lw_group_card_get_group (LwGroupCard *self)
{
  return self->group;
}

static GtkWidget *
create_title (LwGroupCard *self)
{
  GtkBox *title = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  self->dot = g_object_new (GTK_TYPE_LABEL, "label", "•", "tooltip-text",
                            _ ("A setting here was changed"), NULL);
  gtk_widget_add_css_class (self->dot, "accent");
  gtk_widget_add_css_class (GTK_WIDGET (title), "heading");
  gtk_box_append (title, g_object_new (GTK_TYPE_LABEL, "label", _ (self->group->title), "ellipsize",
                                       PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (title, self->dot);

  return GTK_WIDGET (title);
}

GtkWidget *
lw_group_card_new (const LwGroup *group, const LwCardSubject *subject)
{
  LwGroupCard *self = g_object_new (LW_TYPE_GROUP_CARD, NULL);

  self->group = group;
  self->subject = subject;
  self->expander = g_object_new (GTK_TYPE_EXPANDER, "label-widget", create_title (self), NULL);
  lw_control_set_name (GTK_WIDGET (self->expander), _ (group->title));
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->expander));
  restore_fold (self);

  g_signal_connect_object (self->expander, "notify::expanded", G_CALLBACK (on_toggled), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect (self, "map", G_CALLBACK (restore_fold), NULL);
  g_signal_connect_object (lw_clip_get_character_link (subject->clip), "changed",
                           G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  lw_follow (subject->clip, "changed", update, self);

  return GTK_WIDGET (self);
}

static void
lw_group_card_class_init (LwGroupCardClass *klass)
{
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "groupcard");
}

static void
lw_group_card_init (LwGroupCard *self)
{
}
