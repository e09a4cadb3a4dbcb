#include "timeline/lw-timeline.h"

#include <math.h>

#include "bake/mouth/lw-timing.h"
#include "lw-follow.h"
#include "model/lw-cast.h"
#include "model/lw-i18n.h"
#include "timeline/cues/lw-voice-list.h"
#include "timeline/curves/lw-curve-list.h"
#include "timeline/curves/lw-curve-selection.h"
#include "timeline/curves/lw-group-lane.h"
#include "timeline/graph/lw-graph-bar.h"
#include "timeline/lanes/lw-ruler-lane.h"
#include "timeline/lanes/lw-wave-lane.h"
#include "timeline/lw-timeline-input.h"

/* With more voices than this, they share the room with the curves, and do not come first. */
#define MAX_FAVOURED_VOICES 2

#define MIN_CURVES_HEIGHT 58

struct _LwTimeline
{
  GtkWidget parent_instance;

  GtkWidget *column;
  GtkWidget *area;
  GtkScrolledWindow *upper;
  GtkBox *pinned;
  GtkOverlay *lower;
  GtkBox *scrolling;
  GtkScrolledWindow *scrolled;
  GtkScrollbar *scrollbar;
  GtkWidget *filter;
  GtkWidget *shape_slot;
  LwShapeBar *shape_bar;
  GtkToggleButton *graph_button;
  LwGraphBar *graph_bar;

  LwClip *clip;
  LwViewport *viewport;
  LwEditor *editor;
  LwWaveLane *wave;
  LwExpressionClipLane *expression_clips;
  LwEventLane *events;
  LwMarkLane *marks;

  GtkBox *foldable; /* the lanes that make way for the graph editor */
  LwGraph *graph;
  LwCurveList *curves;
  LwCueSelection *selection;
  GtkWidget *voices;
  LwGroupLane *heading; /* of all the curves */
  int height;
  gboolean has_own_fold; /* the user has folded or unfolded them */
};

G_DEFINE_FINAL_TYPE (LwTimeline, lw_timeline, GTK_TYPE_WIDGET)

static gpointer
new_lane (LwTimeline *self, GType type, GtkBox *box)
{
  GtkWidget *lane = g_object_new (type, "editor", self->editor, NULL);

  gtk_box_append (box, lane);
  return lane;
}

static gboolean
is_drawn (const LwDocument *document)
{
  for (guint i = 0; i < document->voices->len && document->channels->len == 0; i++)
    {
      g_autoptr (LwCastMember) look =
        lw_document_dup_look (document, ((const LwVoice *) document->voices->pdata[i])->name);

      if (look->mouths_path != NULL && !lw_settings_is_set (look->settings, "character"))
        return TRUE;
    }

  return FALSE;
}

/* Drawings change on the frames of a .dat, however finely their cues are timed. */
static void
update_clip (LwTimeline *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);

  lw_viewport_set_clip (self->viewport, lw_clip_get_duration (self->clip),
                        is_drawn (document)
                          ? lw_timing_get_drawing_rate (document, document->recipe)
                          : lw_clip_get_lane_track (self->clip)->rate);
}

LwGraph *
lw_timeline_get_graph (LwTimeline *self)
{
  return gtk_toggle_button_get_active (self->graph_button) ? self->graph : NULL;
}

static void
fold_curves (LwTimeline *self, gboolean is_folded)
{
  gboolean is_shown = !is_folded || lw_timeline_get_graph (self) != NULL;

  lw_group_lane_set_folded (self->heading, is_folded);
  gtk_widget_set_visible (GTK_WIDGET (self->scrolled), is_shown);
  gtk_widget_set_vexpand (GTK_WIDGET (self->upper), !is_shown);
  gtk_widget_set_vexpand (GTK_WIDGET (self->lower), is_shown);
}

/* The curves' lanes shrink to their headers, and so become the graph's list of names. */
static void
on_graph_toggled (LwTimeline *self)
{
  LwCurveSelection *selection = lw_curve_selection_get (self->editor);
  gboolean is_graphed = lw_timeline_get_graph (self) != NULL;

  gtk_widget_set_visible (GTK_WIDGET (self->graph), is_graphed);
  gtk_widget_set_visible (GTK_WIDGET (self->graph_bar), is_graphed);
  gtk_widget_set_visible (GTK_WIDGET (self->foldable), !is_graphed);
  gtk_widget_set_visible (GTK_WIDGET (self->heading), !is_graphed);
  gtk_widget_set_visible (self->shape_slot, !is_graphed);
  gtk_widget_set_halign (GTK_WIDGET (self->scrolled),
                         is_graphed ? GTK_ALIGN_START : GTK_ALIGN_FILL);
  fold_curves (self, lw_group_lane_is_folded (self->heading));

  if (is_graphed && lw_curve_selection_get_names (selection)[0] == NULL)
    lw_curve_list_choose_one (self->curves);
  lw_curve_selection_set_graphed (selection, is_graphed);
  gtk_widget_grab_focus (self->area);
}

void
lw_timeline_show_graph (LwTimeline *self, gboolean shows_graph)
{
  gtk_toggle_button_set_active (self->graph_button, shows_graph);
}

void
lw_timeline_toggle_curves (LwTimeline *self)
{
  lw_timeline_show_graph (self, FALSE);
  self->has_own_fold = TRUE;
  fold_curves (self, !lw_group_lane_is_folded (self->heading));
}

/* Whether the curves would push a voice, which they are made from, out of view. */
static gboolean
is_crowded (LwTimeline *self, const LwDocument *document)
{
  int room = gtk_widget_get_height (self->area) - LW_RULER_HEIGHT
             - gtk_widget_get_height (GTK_WIDGET (self->heading));
  int least;

  gtk_widget_measure (GTK_WIDGET (self->pinned), GTK_ORIENTATION_VERTICAL, -1, &least, NULL, NULL,
                      NULL);
  return document->voices->len > 1 && document->channels->len == 0
         && least + MIN_CURVES_HEIGHT > room;
}

static void
share_room (LwTimeline *self)
{
  const LwDocument *document = lw_clip_get_document (self->clip);

  gtk_scrolled_window_set_propagate_natural_height (self->scrolled,
                                                    document->voices->len > MAX_FAVOURED_VOICES);
  if (!self->has_own_fold && lw_timeline_get_graph (self) == NULL)
    fold_curves (self, is_drawn (document) || is_crowded (self, document));
}

/* Widgets cannot be shown or hidden while they are being laid out. */
static gboolean
share_room_after_layout (GtkWidget *timeline, GdkFrameClock *clock, gpointer data)
{
  share_room (LW_TIMELINE (timeline));
  return G_SOURCE_REMOVE;
}

/* @done holds the kinds of lane that have been resized. */
static void
resize_lanes (GtkWidget *widget, double factor, GHashTable *done)
{
  const char *key = LW_IS_LANE (widget) ? LW_LANE_GET_CLASS (widget)->height_key : NULL;

  if (key != NULL && (factor == 0 || gtk_widget_get_mapped (widget))
      && g_hash_table_add (done, (gpointer) key))
    {
      LwLane *lane = LW_LANE (widget);
      int height = gtk_widget_get_vexpand (widget) ? gtk_widget_get_height (widget)
                                                   : lw_lane_get_wanted_height (lane);

      lw_lane_set_wanted_height (lane, (int) lround (height * factor));
    }

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    resize_lanes (child, factor, done);
}

void
lw_timeline_resize_lanes (LwTimeline *self, double factor)
{
  g_autoptr (GHashTable) done = g_hash_table_new (g_str_hash, g_str_equal);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (self)));
  gboolean is_chosen =
    factor > 0 && LW_IS_LANE (focus) && LW_LANE_GET_CLASS (focus)->height_key != NULL;

  if (lw_timeline_get_graph (self) == NULL)
    resize_lanes (is_chosen ? focus : self->area, factor, done);
  else if (factor > 0)
    lw_graph_zoom (self->graph, factor);
  else
    lw_graph_fit (self->graph);
}

/* Lanes out of view draw nothing, so they must draw again when they may have come into it. */
static void
redraw_lanes (GtkWidget *widget)
{
  if (LW_IS_LANE (widget))
    gtk_widget_queue_draw (widget);

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    redraw_lanes (child);
}

static void
on_baked (LwTimeline *self)
{
  const LwPreviewBake *bake = lw_baker_get_bake (lw_clip_get_baker (self->clip));

  update_clip (self);
  lw_curve_list_set_track (self->curves, bake->shown, bake->is_partial);
  redraw_lanes (GTK_WIDGET (self->scrolling));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_sound_changed (LwTimeline *self)
{
  lw_wave_lane_set_sound (self->wave, lw_clip_get_sound (self->clip));
  update_clip (self);
}

static void
on_moved (LwTimeline *self)
{
  lw_baker_set_focus (lw_clip_get_baker (self->clip), lw_viewport_get_visible (self->viewport));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_filter_changed (LwTimeline *self)
{
  const char *text = gtk_editable_get_text (GTK_EDITABLE (self->filter));

  lw_curve_list_set_filter (self->curves, text);
  if (*text != '\0' && !gtk_widget_get_visible (GTK_WIDGET (self->scrolled)))
    lw_timeline_toggle_curves (self);
}

static void
on_filter_stopped (LwTimeline *self)
{
  gtk_editable_set_text (GTK_EDITABLE (self->filter), "");
  gtk_widget_grab_focus (self->area);
}

LwTimeline *
lw_timeline_new (LwClip *clip)
{
  LwTimeline *self = g_object_new (LW_TYPE_TIMELINE, NULL);

  self->clip = g_object_ref (clip);
  self->editor = lw_editor_new (clip, self->viewport);

  self->selection = lw_cue_selection_new (self->editor);
  lw_shape_bar_set_selection (self->shape_bar, self->selection);

  gtk_box_prepend (GTK_BOX (self->area),
                   g_object_new (LW_TYPE_RULER_LANE, "editor", self->editor, NULL));
  self->wave = new_lane (self, LW_TYPE_WAVE_LANE, self->pinned);
  self->voices = GTK_WIDGET (lw_voice_list_new (self->selection));
  self->foldable = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 0));
  gtk_box_append (self->pinned, GTK_WIDGET (self->foldable));
  gtk_box_append (self->foldable, self->voices);
  self->expression_clips = new_lane (self, LW_TYPE_EXPRESSION_CLIP_LANE, self->foldable);
  self->events = new_lane (self, LW_TYPE_EVENT_LANE, self->foldable);
  self->marks = new_lane (self, LW_TYPE_MARK_LANE, self->pinned);

  self->heading = g_object_new (LW_TYPE_GROUP_LANE, "editor", self->editor, NULL);
  lw_lane_set_title (LW_LANE (self->heading), _ ("Curves"));
  g_signal_connect_swapped (self->heading, "activated", G_CALLBACK (lw_timeline_toggle_curves),
                            self);
  gtk_box_insert_child_after (GTK_BOX (self->area), GTK_WIDGET (self->heading),
                              GTK_WIDGET (self->upper));
  self->curves = lw_curve_list_new (self->editor);
  gtk_box_append (self->scrolling, GTK_WIDGET (self->curves));
  self->graph = g_object_new (LW_TYPE_GRAPH, "editor", self->editor, "visible", FALSE, NULL);
  gtk_overlay_set_child (self->lower, GTK_WIDGET (self->graph));
  lw_graph_bar_follow (self->graph_bar, self->editor);
  lw_timeline_input_attach (self->area, GTK_WIDGET (self->scrolled), self->editor);

  lw_follow (clip, "changed", share_room, self);
  lw_follow (clip, "baked", on_baked, self);
  lw_follow (clip, "sound-changed", on_sound_changed, self);
  lw_viewport_fit (self->viewport);

  return self;
}

LwViewport *
lw_timeline_get_viewport (LwTimeline *self)
{
  return self->viewport;
}

LwEditor *
lw_timeline_get_editor (LwTimeline *self)
{
  return self->editor;
}

LwCueSelection *
lw_timeline_get_cue_selection (LwTimeline *self)
{
  return self->selection;
}

LwExpressionClipLane *
lw_timeline_get_expression_clip_lane (LwTimeline *self)
{
  return self->expression_clips;
}

LwEventLane *
lw_timeline_get_event_lane (LwTimeline *self)
{
  return self->events;
}

LwMarkLane *
lw_timeline_get_mark_lane (LwTimeline *self)
{
  return self->marks;
}

LwShapeBar *
lw_timeline_get_shape_bar (LwTimeline *self)
{
  return self->shape_bar;
}

void
lw_timeline_focus_lanes (LwTimeline *self)
{
  gtk_widget_grab_focus (self->area);
}

void
lw_timeline_set_shows_idle (LwTimeline *self, gboolean shows_idle)
{
  lw_curve_list_set_shows_idle (self->curves, shows_idle);
}

void
lw_timeline_focus_filter (LwTimeline *self)
{
  gtk_widget_grab_focus (self->filter);
}

/* Far-off times are drawn just outside the widget, where floats still hold them. */
static float
get_x (LwTimeline *self, double time)
{
  double x = round (lw_viewport_time_to_x (self->viewport, time));

  return LW_LANE_HEADER_WIDTH + CLAMP (x, -100, 100000);
}

static void
snapshot_range (LwTimeline *self, GtkSnapshot *snapshot, float height)
{
  LwRange range = lw_viewport_get_range (self->viewport);
  GdkRGBA edge = lw_palette_get (LW_COLOR_RANGE);
  GdkRGBA wash = lw_color_with_alpha (edge, 0.12f);
  float left = get_x (self, range.start);
  float right = get_x (self, range.end);

  if (range.end <= range.start)
    return;

  gtk_snapshot_append_color (snapshot, &wash, &GRAPHENE_RECT_INIT (left, 0, right - left, height));
  gtk_snapshot_append_color (snapshot, &edge,
                             &GRAPHENE_RECT_INIT (left, LW_RULER_HEIGHT - 4, right - left, 3));
  gtk_snapshot_append_color (snapshot, &edge, &GRAPHENE_RECT_INIT (left, 0, 1, height));
  gtk_snapshot_append_color (snapshot, &edge, &GRAPHENE_RECT_INIT (right, 0, 1, height));
}

/* What the recipe crops away stays in view, but faint. */
static void
snapshot_crop (LwTimeline *self, GtkSnapshot *snapshot, float height)
{
  const LwDocument *document = lw_clip_get_document (self->clip);
  GdkRGBA veil = lw_color_with_alpha (lw_palette_get (LW_COLOR_OUTSIDE), 0.75f);
  LwRange crop = lw_document_get_crop (document);

  if (crop.start > 0)
    gtk_snapshot_append_color (
      snapshot, &veil, &GRAPHENE_RECT_INIT (0, LW_RULER_HEIGHT, get_x (self, crop.start), height));
  if (crop.end < document->duration)
    gtk_snapshot_append_color (snapshot, &veil,
                               &GRAPHENE_RECT_INIT (get_x (self, crop.end), LW_RULER_HEIGHT,
                                                    gtk_widget_get_width (self->area), height));
}

static void
snapshot_playhead (LwTimeline *self, GtkSnapshot *snapshot, float height)
{
  GdkRGBA color = lw_palette_get (LW_COLOR_PLAYHEAD);
  float x = get_x (self, lw_viewport_get_playhead (self->viewport));
  GskRoundedRect handle;

  gsk_rounded_rect_init_from_rect (&handle,
                                   &GRAPHENE_RECT_INIT (x - 5, LW_RULER_HEIGHT - 11, 10, 10), 5);
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (x - 1, LW_RULER_HEIGHT - 4, 2, height));
  gtk_snapshot_push_rounded_clip (snapshot, &handle);
  gtk_snapshot_append_color (snapshot, &color, &handle.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
lw_timeline_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  LwTimeline *self = LW_TIMELINE (widget);
  float height = gtk_widget_get_height (self->area);
  double top;

  gtk_widget_snapshot_child (widget, self->column, snapshot);
  gtk_widget_translate_coordinates (self->area, widget, 0, 0, NULL, &top);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT (0, top));

  gtk_snapshot_push_clip (
    snapshot, &GRAPHENE_RECT_INIT (LW_LANE_HEADER_WIDTH, 0,
                                   gtk_widget_get_width (widget) - LW_LANE_HEADER_WIDTH, height));
  snapshot_crop (self, snapshot, height);
  snapshot_range (self, snapshot, height);
  snapshot_playhead (self, snapshot, height);
  gtk_snapshot_pop (snapshot);
}

static void
lw_timeline_measure (GtkWidget *widget,
                     GtkOrientation orientation,
                     int for_size,
                     int *minimum,
                     int *natural,
                     int *minimum_baseline,
                     int *natural_baseline)
{
  gtk_widget_measure (LW_TIMELINE (widget)->column, orientation, for_size, minimum, natural,
                      minimum_baseline, natural_baseline);
}

static void
lw_timeline_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  LwTimeline *self = LW_TIMELINE (widget);

  lw_viewport_set_width (self->viewport, width - LW_LANE_HEADER_WIDTH);
  gtk_widget_allocate (self->column, width, height, baseline, NULL);

  if (height != self->height)
    gtk_widget_add_tick_callback (widget, share_room_after_layout, NULL, NULL);
  self->height = height;
}

static void
lw_timeline_dispose (GObject *object)
{
  LwTimeline *self = LW_TIMELINE (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), LW_TYPE_TIMELINE);
  g_clear_object (&self->clip);
  g_clear_object (&self->selection);
  g_clear_object (&self->editor);
  g_clear_object (&self->viewport);

  G_OBJECT_CLASS (lw_timeline_parent_class)->dispose (object);
}

static void
lw_timeline_class_init (LwTimelineClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = lw_timeline_dispose;
  widget_class->snapshot = lw_timeline_snapshot;
  widget_class->measure = lw_timeline_measure;
  widget_class->size_allocate = lw_timeline_size_allocate;

  g_type_ensure (LW_TYPE_GRAPH_BAR);
  g_type_ensure (LW_TYPE_SHAPE_BAR);
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-timeline.ui");
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, column);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, area);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, upper);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, pinned);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, scrolling);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, scrolled);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, scrollbar);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, filter);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, shape_bar);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, shape_slot);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, lower);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, graph_button);
  gtk_widget_class_bind_template_child (widget_class, LwTimeline, graph_bar);
  gtk_widget_class_bind_template_callback (widget_class, on_graph_toggled);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_filter_stopped);
}

static void
redraw_on_scroll (GtkScrolledWindow *window, GtkBox *lanes)
{
  GtkAdjustment *vertical = gtk_scrolled_window_get_vadjustment (window);

  g_signal_connect_object (vertical, "changed", G_CALLBACK (redraw_lanes), lanes,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (vertical, "value-changed", G_CALLBACK (redraw_lanes), lanes,
                           G_CONNECT_SWAPPED);
}

static void
lw_timeline_init (LwTimeline *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_size_request (self->area, LW_LANE_HEADER_WIDTH + LW_TILE_WIDTH, -1);
  self->viewport = lw_viewport_new ();
  gtk_scrollbar_set_adjustment (self->scrollbar, lw_viewport_get_adjustment (self->viewport));

  redraw_on_scroll (self->upper, self->pinned);
  redraw_on_scroll (self->scrolled, self->scrolling);
  g_signal_connect_object (self->viewport, "moved", G_CALLBACK (on_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->viewport, "marks-moved", G_CALLBACK (gtk_widget_queue_draw), self,
                           G_CONNECT_SWAPPED);
}
