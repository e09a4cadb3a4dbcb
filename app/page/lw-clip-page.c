#include "page/lw-clip-page.h"

#include "lw-demo.h"
#include "lw-follow.h"
#include "lw-preferences.h"
#include "page/lw-divider.h"
#include "page/lw-preview-driver.h"
#include "page/lw-reload-bar.h"
#include "page/lw-render-bar.h"
#include "page/lw-stage-room.h"
#include "timeline/curves/lw-curve-selection.h"

struct _LwClipPage
{
  GtkBox parent_instance;

  LwDivider *timeline_divider;
  LwDivider *sidebar_divider;
  LwDivider *inspector_divider;
  GtkPaned *rows;         /* ends with the timeline */
  GtkPaned *sidebar_slot; /* starts with the sidebar */
  GtkPaned *columns;      /* ends with the inspector */
  LwStageRoom *room;
  LwPreview *preview;
  AdwBin *transport_slot;
  LwInspector *inspector;
  LwTimeline *timeline;

  LwWorkspace *workspace;
  LwClip *clip;
  LwPlayer *player;
  LwPreviewDriver *driver;
};

G_DEFINE_FINAL_TYPE (LwClipPage, lw_clip_page, GTK_TYPE_BOX)

void
lw_clip_page_set_transport (LwClipPage *self, GtkWidget *transport)
{
  /* GTK 4.8 spoils the accessible side of a widget that leaves its window with the focus. */
  if (gtk_widget_get_focus_child (GTK_WIDGET (self->transport_slot)) != NULL)
    gtk_window_set_focus (lw_clip_page_get_window (self), NULL);
  adw_bin_set_child (self->transport_slot, transport);
}

void
lw_clip_page_set_sidebar (LwClipPage *self, GtkWidget *sidebar)
{
  if (sidebar != gtk_paned_get_start_child (self->sidebar_slot))
    gtk_paned_set_start_child (self->sidebar_slot, sidebar);
}

void
lw_clip_page_show_settings (LwClipPage *self, const char *id)
{
  lw_inspector_show_page (self->inspector, id);
}

void
lw_clip_page_hint (LwClipPage *self, const char *text)
{
  lw_clip_hint (self->clip, text, FALSE);
}

/* The demo's own folder is of no use to anyone. */
const char *
lw_clip_page_get_nearby_file (LwClipPage *self)
{
  const char *path = lw_document_saver_get_path (lw_clip_get_saver (self->clip));

  return path != NULL && !lw_demo_owns (path) ? path : NULL;
}

LwWorkspace *
lw_clip_page_get_workspace (LwClipPage *self)
{
  return self->workspace;
}

LwClip *
lw_clip_page_get_clip (LwClipPage *self)
{
  return self->clip;
}

LwDocument *
lw_clip_page_get_document (LwClipPage *self)
{
  return lw_clip_get_document (self->clip);
}

LwPlayer *
lw_clip_page_get_player (LwClipPage *self)
{
  return self->player;
}

GtkWindow *
lw_clip_page_get_window (LwClipPage *self)
{
  return GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self)));
}

LwPreview *
lw_clip_page_get_preview (LwClipPage *self)
{
  return self->preview;
}

LwInspector *
lw_clip_page_get_inspector (LwClipPage *self)
{
  return self->inspector;
}

LwTimeline *
lw_clip_page_get_timeline (LwClipPage *self)
{
  return self->timeline;
}

LwEditor *
lw_clip_page_get_editor (LwClipPage *self)
{
  return lw_timeline_get_editor (self->timeline);
}

LwViewport *
lw_clip_page_get_viewport (LwClipPage *self)
{
  return lw_timeline_get_viewport (self->timeline);
}

double
lw_clip_page_get_playhead (LwClipPage *self)
{
  return lw_viewport_get_playhead (lw_clip_page_get_viewport (self));
}

static void
lw_clip_page_finalize (GObject *object)
{
  LwClipPage *self = LW_CLIP_PAGE (object);

  g_clear_object (&self->driver);
  g_object_unref (self->workspace);
  g_object_unref (self->clip);
  g_object_unref (self->player);

  G_OBJECT_CLASS (lw_clip_page_parent_class)->finalize (object);
}

static void
lw_clip_page_class_init (LwClipPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_clip_page_finalize;

  g_signal_new ("changed", LW_TYPE_CLIP_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                0);

  g_type_ensure (LW_TYPE_DIVIDER);
  g_type_ensure (LW_TYPE_PREVIEW);
  g_type_ensure (LW_TYPE_STAGE_ROOM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-clip-page.ui");
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, timeline_divider);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, sidebar_divider);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, inspector_divider);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, rows);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, sidebar_slot);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, columns);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, room);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, preview);
  gtk_widget_class_bind_template_child (widget_class, LwClipPage, transport_slot);
}

static void
lw_clip_page_init (LwClipPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  lw_divider_remember (self->timeline_divider, "stage-share", LW_DIVIDER_SHARE);
  lw_divider_remember (self->sidebar_divider, "sidebar-width", LW_DIVIDER_START);
  lw_divider_remember (self->inspector_divider, "inspector-width", LW_DIVIDER_END);
}

static void
apply_preferences (LwClipPage *self)
{
  GSettings *preferences = lw_preferences_get ();

  g_object_set (lw_clip_page_get_editor (self), "snaps",
                g_settings_get_boolean (preferences, "snap"), NULL);
  lw_timeline_set_shows_idle (self->timeline, g_settings_get_boolean (preferences, "show-idle"));
  lw_viewport_set_first_frame (lw_clip_page_get_viewport (self),
                               g_settings_get_boolean (preferences, "count-from-one"));
  lw_viewport_set_time_display (lw_clip_page_get_viewport (self),
                                g_settings_get_enum (preferences, "time-display"));
}

static void
emit_changed (LwClipPage *self)
{
  g_signal_emit_by_name (self, "changed");
}

static void
on_shape_wanted (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.ask-shape", NULL);
}

static void
on_value_wanted (GtkWidget *self)
{
  gtk_widget_activate_action (self, "win.set-keys", NULL);
}

static void
on_playing_changed (LwClipPage *self)
{
  if (!lw_player_is_playing (self->player) && !lw_clip_is_closed (self->clip))
    lw_cue_selection_end_tap (lw_timeline_get_cue_selection (self->timeline));
}

/* After the views, which keep the selections in step. */
static void
connect_after (LwClipPage *self, gpointer part, const char *signal, GCallback callback)
{
  g_signal_connect_object (part, signal, callback, self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
connect_parts (LwClipPage *self)
{
  LwEditor *editor = lw_clip_page_get_editor (self);
  LwCueSelection *cues = lw_timeline_get_cue_selection (self->timeline);

  connect_after (self, self->clip, "changed", G_CALLBACK (emit_changed));
  connect_after (self, self->clip, "baked", G_CALLBACK (emit_changed));
  connect_after (self, self->player, "notify::playing", G_CALLBACK (on_playing_changed));
  connect_after (self, editor, "selection-changed", G_CALLBACK (emit_changed));
  connect_after (self, cues, "changed", G_CALLBACK (emit_changed));
  connect_after (self, cues, "shape-wanted", G_CALLBACK (on_shape_wanted));
  connect_after (self, lw_curve_selection_get (editor), "value-wanted",
                 G_CALLBACK (on_value_wanted));
  connect_after (self, lw_preferences_get (), "changed::snap", G_CALLBACK (apply_preferences));
  connect_after (self, lw_preferences_get (), "changed::show-idle", G_CALLBACK (apply_preferences));
  connect_after (self, lw_preferences_get (), "changed::count-from-one",
                 G_CALLBACK (apply_preferences));
  lw_follow (lw_preferences_get (), "changed::time-display", apply_preferences, self);
}

LwClipPage *
lw_clip_page_new (LwWorkspace *workspace, LwClip *clip, LwPlayer *player)
{
  LwClipPage *self = g_object_new (LW_TYPE_CLIP_PAGE, NULL);

  self->workspace = g_object_ref (workspace);
  self->clip = g_object_ref (clip);
  self->player = g_object_ref (player);
  self->timeline = lw_timeline_new (clip);
  self->inspector = lw_inspector_new (workspace, clip, lw_clip_page_get_viewport (self));
  self->driver = lw_preview_driver_new (self->preview, lw_clip_page_get_editor (self), workspace);
  lw_stage_room_follow (self->room, lw_clip_page_get_editor (self));

  gtk_box_prepend (GTK_BOX (self), lw_render_bar_new (lw_clip_get_exporter (clip)));
  gtk_box_prepend (GTK_BOX (self), lw_reload_bar_new (clip));
  gtk_paned_set_end_child (self->columns, GTK_WIDGET (self->inspector));
  gtk_paned_set_end_child (self->rows, GTK_WIDGET (self->timeline));
  connect_parts (self);

  return self;
}
