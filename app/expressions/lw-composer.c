#include "expressions/lw-composer.h"

#include "expressions/lw-expression-controls.h"
#include "face/lw-units.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

#define NAME_CHARS 18

struct _LwComposer
{
  GtkBox parent_instance;

  LwOptionControl *weights[LW_ARKIT_N_WEIGHTS]; /* each %NULL until its region is unfolded */
  GtkCheckButton *link;
  GtkExpander *regions[LW_N_UNIT_REGIONS];

  LwClip *clip;
};

G_DEFINE_FINAL_TYPE (LwComposer, lw_composer, GTK_TYPE_BOX)

/* The unit that moves with @unit when the sides are linked, which may be itself. */
static LwArkit
get_partner (LwArkit unit)
{
  switch (unit)
    {
    /* These are directions, and would cancel each other. */
    case LW_ARKIT_JAW_LEFT:
    case LW_ARKIT_JAW_RIGHT:
    case LW_ARKIT_MOUTH_LEFT:
    case LW_ARKIT_MOUTH_RIGHT:
      return unit;

    /* Eyes look the same way, rather than cross. */
    case LW_ARKIT_EYE_LOOK_IN_LEFT:
      return LW_ARKIT_EYE_LOOK_OUT_RIGHT;
    case LW_ARKIT_EYE_LOOK_OUT_LEFT:
      return LW_ARKIT_EYE_LOOK_IN_RIGHT;
    case LW_ARKIT_EYE_LOOK_IN_RIGHT:
      return LW_ARKIT_EYE_LOOK_OUT_LEFT;
    case LW_ARKIT_EYE_LOOK_OUT_RIGHT:
      return LW_ARKIT_EYE_LOOK_IN_LEFT;
    default:
      return lw_arkit_get_opposite (unit);
    }
}

static void
on_slid (LwComposer *self, LwOptionControl *control)
{
  LwArkit unit = lw_unit_from_name (gtk_widget_get_name (GTK_WIDGET (control)));
  const LwDocument *document = lw_clip_get_document (self->clip);
  g_autoptr (LwDocument) edited = NULL;

  edited = lw_document_copy (document);
  edited->expression.of[unit] = lw_weight_control_get (control);
  if (gtk_check_button_get_active (self->link))
    edited->expression.of[get_partner (unit)] = edited->expression.of[unit];

  lw_clip_edit (self->clip, edited, _ ("Compose Expression"), lw_arkit_get_name (unit));
}

/* A dot marks each region in which something is moved. */
static void
title_region (GtkExpander *fold, const LwUnitRegion *region, const LwUnitWeights *weights)
{
  gboolean is_moved = FALSE;
  g_autofree char *title = NULL;

  for (guint i = 0; i < region->n_units; i++)
    is_moved |= weights->of[region->units[i]] != 0;

  title = g_strconcat (lw_region_get_label (region->region), is_moved ? " •" : NULL, NULL);
  if (g_strcmp0 (title, gtk_expander_get_label (fold)) != 0)
    gtk_expander_set_label (fold, title);
}

static GtkWidget *
create_row (LwComposer *self, LwArkit unit)
{
  const char *name = lw_arkit_get_name (unit);
  GtkBox *row = g_object_new (GTK_TYPE_BOX, "tooltip-text", lw_unit_get_description (unit), NULL);
  LwOptionControl *control = lw_weight_control_new (G_CALLBACK (on_slid), self);

  self->weights[unit] = control;
  gtk_widget_set_name (GTK_WIDGET (control), name);
  lw_option_control_set_name (control, name);

  gtk_box_append (row, g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                     PANGO_ELLIPSIZE_START, "width-chars", NAME_CHARS,
                                     "max-width-chars", NAME_CHARS, NULL));
  gtk_box_append (row, GTK_WIDGET (control));

  return GTK_WIDGET (row);
}

static GtkWidget *
create_region (LwComposer *self, const LwUnitRegion *region)
{
  GtkWidget *rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);

  for (guint i = 0; i < region->n_units; i++)
    gtk_box_append (GTK_BOX (rows), create_row (self, region->units[i]));

  return rows;
}

static void
update (LwComposer *self)
{
  const LwUnitWeights *weights = &lw_clip_get_document (self->clip)->expression;

  for (guint i = 0; i < LW_N_UNIT_REGIONS; i++)
    {
      GtkExpander *fold = self->regions[i];

      title_region (fold, lw_unit_region_get (i), weights);
      if (gtk_expander_get_expanded (fold) && gtk_expander_get_child (fold) == NULL)
        gtk_expander_set_child (fold, create_region (self, lw_unit_region_get (i)));
    }

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    if (self->weights[unit] != NULL)
      lw_weight_control_show (self->weights[unit], weights->of[unit]);
}

static void
add_tools (LwComposer *self)
{
  GtkBox *making = lw_box_add_tools (GTK_BOX (self));
  GtkBox *using = lw_box_add_tools (GTK_BOX (self));

  gtk_box_set_homogeneous (making, TRUE);
  lw_tools_add_button (making, _ ("Take Pose"), _ ("Start from the face as it is at the playhead"),
                       "win.take-pose");
  lw_tools_add_button (making, _ ("Clear"), _ ("Put every slider back to 0"),
                       "win.clear-face-units");

  gtk_box_set_homogeneous (using, TRUE);
  lw_tools_add_button (using, _ ("Make Clip"),
                       _ ("Show this expression only over the loop range, or at the playhead"),
                       "win.make-expression-clip");
  lw_tools_add_button (using, _ ("Save…"), _ ("Save this expression in the library"),
                       "win.save-expression");

  self->link = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Link sides"), "active", TRUE,
                             "halign", GTK_ALIGN_START, "tooltip-text",
                             _ ("Move the left and the right together"), NULL);
  lw_control_set_name (GTK_WIDGET (self->link), _ ("Link sides"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->link));
}

GtkWidget *
lw_composer_new (LwClip *clip)
{
  LwComposer *self =
    g_object_new (LW_TYPE_COMPOSER, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);

  self->clip = g_object_ref (clip);
  add_tools (self);
  for (guint i = 0; i < LW_N_UNIT_REGIONS; i++)
    {
      self->regions[i] = g_object_new (GTK_TYPE_EXPANDER, "expanded", i == 0, NULL);
      g_signal_connect_object (self->regions[i], "notify::expanded", G_CALLBACK (update), self,
                               G_CONNECT_SWAPPED);
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->regions[i]));
    }

  lw_follow (clip, "changed", update, self);
  return GTK_WIDGET (self);
}

static void
lw_composer_finalize (GObject *object)
{
  g_object_unref (LW_COMPOSER (object)->clip);

  G_OBJECT_CLASS (lw_composer_parent_class)->finalize (object);
}

static void
lw_composer_class_init (LwComposerClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_composer_finalize;
}

static void
lw_composer_init (LwComposer *self)
{
}
