#include "timeline/curves/lw-curve-list.h"

#include "bake/rig/lw-retarget.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "timeline/curves/lw-curve-lane.h"
#include "timeline/curves/lw-curve-selection.h"
#include "timeline/curves/lw-group-lane.h"

/* The regions, between the rig's own shapes and the curves that fit nowhere. */
enum
{
  GROUP_SHAPES,
  GROUP_FIRST_REGION,
  GROUP_OTHER = GROUP_FIRST_REGION + LW_N_REGIONS,
  N_GROUPS
};

struct _LwCurveList
{
  GtkBox parent_instance;

  LwEditor *editor;
  LwCurveSelection *selection; /* the editor's */
  GtkWidget *groups[N_GROUPS]; /* each is followed by its lanes */
  GtkWidget *placeholder;
  GHashTable *lanes; /* from a channel's name to its lane */
  char *filter;
  gboolean shows_idle;
};

G_DEFINE_FINAL_TYPE (LwCurveList, lw_curve_list, GTK_TYPE_BOX)

static gboolean
matches (LwCurveList *self, GtkWidget *lane)
{
  g_autofree char *title = g_utf8_casefold (lw_lane_get_title (LW_LANE (lane)), -1);

  return strstr (title, self->filter) != NULL;
}

/* Returns whether the group has anything to show. */
static gboolean
update_group (LwCurveList *self, GtkWidget *group)
{
  gboolean is_filtered = *self->filter != '\0';
  gboolean is_folded = lw_group_lane_is_folded (LW_GROUP_LANE (group));
  gboolean matches_all = matches (self, group);
  guint n_shown = 0;
  guint n_idle = 0;

  for (GtkWidget *lane = gtk_widget_get_next_sibling (group); LW_IS_CURVE_LANE (lane);
       lane = gtk_widget_get_next_sibling (lane))
    {
      gboolean is_idle =
        !is_filtered && !self->shows_idle && lw_curve_lane_is_idle (LW_CURVE_LANE (lane));
      gboolean is_shown = !is_idle && (matches_all || matches (self, lane));

      n_shown += is_shown;
      n_idle += is_idle;
      gtk_widget_set_visible (lane, is_shown && !is_folded);
    }

  lw_group_lane_set_counts (LW_GROUP_LANE (group), n_shown, n_idle);
  gtk_widget_set_visible (group, n_shown > 0);

  return n_shown > 0;
}

static const LwDocument *
get_document (LwCurveList *self)
{
  return lw_clip_get_document (lw_editor_get_clip (self->editor));
}

static const char *
explain_emptiness (LwCurveList *self)
{
  const LwDocument *document = get_document (self);

  if (g_hash_table_size (self->lanes) > 0)
    return *self->filter != '\0' ? _ ("No curve has that name") : _ ("Every curve is idle");

  return document->voices->len > 0 ? _ ("These cues make no curves yet")
                                   : _ ("Drop mouth cues or a face capture to see their curves");
}

static void
update_visibility (LwCurveList *self)
{
  gboolean has_any = FALSE;

  for (int i = 0; i < N_GROUPS; i++)
    has_any |= update_group (self, self->groups[i]);

  gtk_widget_set_visible (self->placeholder, !has_any);
  gtk_label_set_text (GTK_LABEL (self->placeholder), explain_emptiness (self));
}

static int
get_group (const LwTrack *track, const LwChannel *channel)
{
  if (channel->unit != LW_ARKIT_NONE)
    return GROUP_FIRST_REGION + lw_arkit_get_region (channel->unit);

  return lw_rig_match_channel (track->rig, channel) != NULL ? GROUP_SHAPES : GROUP_OTHER;
}

static LwRegion
get_color_region (int group)
{
  return group == GROUP_SHAPES ? LW_REGION_MOUTH : group - GROUP_FIRST_REGION;
}

static void
update_existing (LwCurveList *self, const LwTrack *track)
{
  for (guint i = 0; i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];
      LwCurveLane *lane = g_hash_table_lookup (self->lanes, channel->name);

      if (lane != NULL)
        lw_curve_lane_set_channel (lane, channel, get_color_region (get_group (track, channel)),
                                   TRUE);
    }
}

/* Ends @names, and chooses them. */
static void
choose (LwCurveList *self, GPtrArray *names)
{
  g_ptr_array_add (names, NULL);
  lw_curve_selection_choose (self->selection, (const char *const *) names->pdata, NULL);
}

/* Chooses the lanes on show from @from to @to, either way round. */
static void
choose_between (LwCurveList *self, GtkWidget *from, GtkWidget *to)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  int n_passed = 0;

  for (GtkWidget *lane = self->groups[0]; n_passed < 2; lane = gtk_widget_get_next_sibling (lane))
    {
      n_passed += (lane == from) + (lane == to);
      if (n_passed > 0 && LW_IS_CURVE_LANE (lane) && gtk_widget_get_visible (lane))
        g_ptr_array_add (names, (gpointer) lw_lane_get_title (LW_LANE (lane)));
    }

  choose (self, names);
}

static void
on_lane_chosen (LwLane *lane, GdkModifierType modifiers, LwCurveList *self)
{
  const char *const alone[] = { lw_lane_get_title (lane), NULL };
  const char *lead = lw_curve_selection_get_lead (self->selection);
  const char *anchor = lead != NULL ? lead : lw_curve_selection_get_names (self->selection)[0];
  GtkWidget *from = anchor != NULL ? g_hash_table_lookup (self->lanes, anchor) : NULL;

  if ((modifiers & GDK_CONTROL_MASK) != 0)
    {
      lw_curve_selection_toggle (self->selection, alone[0]);
    }
  else if ((modifiers & GDK_SHIFT_MASK) != 0 && from != NULL)
    {
      choose_between (self, from, GTK_WIDGET (lane));
    }
  else
    {
      lw_curve_selection_set_keys (self->selection, NULL);
      lw_curve_selection_choose (self->selection, alone, alone[0]);
    }
}

static void
on_group_chosen (GtkWidget *group, LwCurveList *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (GtkWidget *lane = gtk_widget_get_next_sibling (group); LW_IS_CURVE_LANE (lane);
       lane = gtk_widget_get_next_sibling (lane))
    if (matches (self, group) || matches (self, lane))
      g_ptr_array_add (names, (gpointer) lw_lane_get_title (LW_LANE (lane)));

  choose (self, names);
}

static void
count_chosen (LwCurveList *self)
{
  for (int i = 0; i < N_GROUPS; i++)
    {
      guint n_chosen = 0;

      for (GtkWidget *lane = gtk_widget_get_next_sibling (self->groups[i]); LW_IS_CURVE_LANE (lane);
           lane = gtk_widget_get_next_sibling (lane))
        n_chosen += lw_curve_selection_has (self->selection, lw_lane_get_title (LW_LANE (lane)));
      lw_group_lane_set_n_chosen (LW_GROUP_LANE (self->groups[i]), n_chosen);
    }
}

static void
forget_removed (LwCurveList *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  for (const char *const *name = lw_curve_selection_get_names (self->selection); *name != NULL;
       name++)
    if (g_hash_table_contains (self->lanes, *name))
      g_ptr_array_add (names, (gpointer) *name);

  choose (self, names);
}

static void
remove_lane (gpointer name, gpointer lane, gpointer list)
{
  gtk_box_remove (list, lane);
}

/* The built-in face cannot show these curves, but a character may. */
static void
name_other_group (LwCurveList *self)
{
  const LwDocument *document = get_document (self);
  gboolean has_character = lw_document_get_character_path (document) != NULL;

  lw_lane_set_title (LW_LANE (self->groups[GROUP_OTHER]),
                     has_character ? _ ("Other") : _ ("Other (not previewed)"));
}

/* Lanes are kept by name, so that a new bake leaves the scrolling and unchanged tiles alone. */
static void
rebuild (LwCurveList *self, const LwTrack *track)
{
  g_autoptr (GHashTable) old = self->lanes;
  GtkWidget *last[N_GROUPS];

  memcpy (last, self->groups, sizeof last);
  self->lanes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; track != NULL && i < track->channels->len; i++)
    {
      const LwChannel *channel = track->channels->pdata[i];
      GtkWidget *lane = g_hash_table_lookup (old, channel->name);
      int group = get_group (track, channel);

      if (g_hash_table_contains (self->lanes, channel->name))
        continue;

      if (lane == NULL)
        {
          lane = g_object_new (LW_TYPE_CURVE_LANE, "editor", self->editor, NULL);
          g_signal_connect (lane, "chosen", G_CALLBACK (on_lane_chosen), self);
          gtk_box_insert_child_after (GTK_BOX (self), lane, last[group]);
        }
      else if (gtk_widget_get_prev_sibling (lane) != last[group])
        {
          gtk_box_reorder_child_after (GTK_BOX (self), lane, last[group]);
        }

      lw_curve_lane_set_channel (LW_CURVE_LANE (lane), channel, get_color_region (group), FALSE);
      g_hash_table_remove (old, channel->name);
      g_hash_table_insert (self->lanes, g_strdup (channel->name), lane);
      last[group] = lane;
    }

  g_hash_table_foreach (old, remove_lane, self);
  if (g_hash_table_size (old) > 0)
    forget_removed (self);
  name_other_group (self);
  update_visibility (self);
}

void
lw_curve_list_set_track (LwCurveList *self, const LwTrack *track, gboolean is_partial)
{
  if (is_partial)
    update_existing (self, track);
  else
    rebuild (self, track);
}

void
lw_curve_list_choose_one (LwCurveList *self)
{
  GtkWidget *best = NULL;

  for (GtkWidget *lane = self->groups[0]; lane != NULL; lane = gtk_widget_get_next_sibling (lane))
    if (LW_IS_CURVE_LANE (lane) && gtk_widget_get_visible (lane)
        && (best == NULL
            || lw_arkit_from_name (lw_lane_get_title (LW_LANE (lane))) == LW_ARKIT_JAW_OPEN))
      best = lane;

  if (best != NULL)
    on_lane_chosen (LW_LANE (best), 0, self);
}

void
lw_curve_list_set_filter (LwCurveList *self, const char *text)
{
  g_free (self->filter);
  self->filter = g_strstrip (g_utf8_casefold (text, -1));
  update_visibility (self);
}

void
lw_curve_list_set_shows_idle (LwCurveList *self, gboolean shows_idle)
{
  self->shows_idle = shows_idle;
  update_visibility (self);
}

static void
on_group_activated (LwGroupLane *group, LwCurveList *self)
{
  lw_group_lane_set_folded (group, !lw_group_lane_is_folded (group));
  update_visibility (self);
}

static void
lw_curve_list_finalize (GObject *object)
{
  LwCurveList *self = LW_CURVE_LIST (object);

  g_object_unref (self->editor);
  g_hash_table_unref (self->lanes);
  g_free (self->filter);

  G_OBJECT_CLASS (lw_curve_list_parent_class)->finalize (object);
}

static void
lw_curve_list_class_init (LwCurveListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_curve_list_finalize;
}

static void
lw_curve_list_init (LwCurveList *self)
{
  self->lanes = g_hash_table_new (g_str_hash, g_str_equal);
  self->filter = g_strdup ("");
}

LwCurveList *
lw_curve_list_new (LwEditor *editor)
{
  LwCurveList *self =
    g_object_new (LW_TYPE_CURVE_LIST, "orientation", GTK_ORIENTATION_VERTICAL, NULL);

  self->editor = g_object_ref (editor);
  self->selection = lw_curve_selection_get (editor);
  g_signal_connect_object (self->selection, "changed", G_CALLBACK (count_chosen), self,
                           G_CONNECT_SWAPPED);

  for (int i = 0; i < N_GROUPS; i++)
    {
      self->groups[i] = g_object_new (LW_TYPE_GROUP_LANE, "editor", editor, NULL);
      if (i != GROUP_OTHER)
        lw_lane_set_title (LW_LANE (self->groups[i]),
                           i == GROUP_SHAPES ? _ ("Mouth Shapes")
                                             : lw_region_get_label (i - GROUP_FIRST_REGION));
      g_signal_connect (self->groups[i], "activated", G_CALLBACK (on_group_activated), self);
      g_signal_connect (self->groups[i], "chosen", G_CALLBACK (on_group_chosen), self);
      gtk_box_append (GTK_BOX (self), self->groups[i]);
    }

  self->placeholder = g_object_new (GTK_TYPE_LABEL, "margin-top", 32, "margin-bottom", 32, "wrap",
                                    TRUE, "justify", GTK_JUSTIFY_CENTER, NULL);
  gtk_widget_add_css_class (self->placeholder, "dim-label");
  gtk_box_append (GTK_BOX (self), self->placeholder);
  name_other_group (self);
  update_visibility (self);

  return self;
}
