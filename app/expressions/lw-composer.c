#include "expressions/lw-composer.h"

#include "expressions/lw-expression-controls.h"
#include "face/lw-units.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"

struct _LwComposer
{
  GtkBox parent_instance;

  GtkRange *sliders[LW_ARKIT_N_WEIGHTS];
  GtkCheckButton *link;
  GtkStack *regions;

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
on_slid (LwComposer *self, GtkRange *slider)
{
  LwArkit unit = lw_unit_from_name (gtk_widget_get_name (GTK_WIDGET (slider)));
  const LwDocument *document = lw_clip_get_document (self->clip);
  g_autoptr (LwDocument) edited = NULL;

  edited = lw_document_copy (document);
  edited->expression.of[unit] = gtk_range_get_value (slider);
  if (gtk_check_button_get_active (self->link))
    edited->expression.of[get_partner (unit)] = edited->expression.of[unit];

  lw_clip_edit (self->clip, edited, _ ("Compose Expression"), lw_arkit_get_name (unit));
}

/* A dot marks each region in which something is moved. */
static void
mark_region (LwComposer *self, const LwUnitRegion *region, const LwUnitWeights *weights)
{
  GtkWidget *child = gtk_stack_get_child_by_name (self->regions, region->id);
  gboolean is_moved = FALSE;

  for (guint i = 0; i < region->n_units; i++)
    is_moved |= weights->of[region->units[i]] != 0;

  gtk_stack_page_set_needs_attention (gtk_stack_get_page (self->regions, child), is_moved);
}

static void
update (LwComposer *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);

  for (LwArkit unit = 0; unit < LW_ARKIT_N_WEIGHTS; unit++)
    lw_weight_slider_show (self->sliders[unit], document->expression.of[unit], self);
  for (guint i = 0; i < LW_N_UNIT_REGIONS; i++)
    mark_region (self, lw_unit_region_get (i), &document->expression);
}

static GtkWidget *
create_cell (LwComposer *self, LwArkit unit, GtkSizeGroup *labels)
{
  const char *name = lw_arkit_get_name (unit);
  GtkBox *cell = g_object_new (GTK_TYPE_BOX, "tooltip-text", lw_unit_get_description (unit), NULL);
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", name, "xalign", 0.0, "ellipsize",
                                   PANGO_ELLIPSIZE_START, NULL);
  GtkRange *slider = lw_weight_slider_new (G_CALLBACK (on_slid), self);

  self->sliders[unit] = slider;
  gtk_widget_set_name (GTK_WIDGET (slider), name);
  gtk_accessible_update_property (GTK_ACCESSIBLE (slider), GTK_ACCESSIBLE_PROPERTY_LABEL, name,
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  lw_unit_get_description (unit), -1);

  gtk_size_group_add_widget (labels, label);
  gtk_box_append (cell, label);
  gtk_box_append (cell, GTK_WIDGET (slider));

  return GTK_WIDGET (cell);
}

/* In two columns, with each left unit beside its right one. */
static GtkWidget *
create_region (LwComposer *self, const LwUnitRegion *region, GtkSizeGroup *labels)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-homogeneous", TRUE, "column-spacing", 24,
                                "margin-start", 12, "margin-end", 6, NULL);
  int place = 0;

  for (guint i = 0; i < region->n_units; i++, place++)
    {
      if (g_str_has_suffix (lw_arkit_get_name (region->units[i]), "Left"))
        place += place % 2;
      gtk_grid_attach (grid, create_cell (self, region->units[i], labels), place % 2, place / 2, 1,
                       1);
    }

  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                       "overlay-scrolling", FALSE, "child", grid, NULL);
}

static void
add_tools (LwComposer *self, GtkBox *tools)
{
  self->link = g_object_new (GTK_TYPE_CHECK_BUTTON, "label", _ ("Link sides"), "active", TRUE,
                             "hexpand", TRUE, "halign", GTK_ALIGN_START, "tooltip-text",
                             _ ("Move the left and the right together"), NULL);
  lw_control_set_name (GTK_WIDGET (self->link), _ ("Link sides"));

  gtk_box_append (tools, GTK_WIDGET (self->link));
  lw_tools_add_button (tools, _ ("Take Pose"), _ ("Start from the face as it is at the playhead"),
                       "win.take-pose");
  lw_tools_add_button (tools, _ ("Make Clip"),
                       _ ("Show this expression only over the loop range, or at the playhead"),
                       "win.make-expression-clip");
  lw_tools_add_button (tools, _ ("Save…"), _ ("Save this expression in the library"),
                       "win.save-expression");
  lw_tools_add_button (tools, _ ("Clear"), _ ("Put every slider back to 0"),
                       "win.clear-face-units");
}

GtkWidget *
lw_composer_new (LwClip *clip, GtkBox *tools)
{
  LwComposer *self = g_object_new (LW_TYPE_COMPOSER, NULL);
  g_autoptr (GtkSizeGroup) labels = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);

  self->clip = g_object_ref (clip);
  add_tools (self, tools);
  for (guint i = 0; i < LW_N_UNIT_REGIONS; i++)
    {
      const LwUnitRegion *region = lw_unit_region_get (i);

      gtk_stack_add_titled (self->regions, create_region (self, region, labels), region->id,
                            lw_region_get_label (region->region));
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
  self->regions = g_object_new (GTK_TYPE_STACK, "hexpand", TRUE, NULL);

  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_STACK_SIDEBAR, "stack", self->regions, NULL));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->regions));
}
