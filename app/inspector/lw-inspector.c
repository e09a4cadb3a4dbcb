#include "inspector/lw-inspector.h"

#include "inspector/lw-inspector-tab.h"
#include "lw-accessible.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "model/lw-string.h"

#define MIN_WIDTH 330

static const struct
{
  const char *id;
  const char *title;
} tabs[LW_N_TABS] = {
  [LW_TAB_SPEECH] = { "speech", N_ ("Speech") },
  [LW_TAB_FACE] = { "face", N_ ("Face") },
  [LW_TAB_ACTING] = { "acting", N_ ("Acting") },
  [LW_TAB_NOTES] = { "notes", N_ ("Notes") },
};

/* What the inspectors of one workspace share, so that a step to another clip moves nothing. */
typedef struct
{
  LwTabId tab;
  gboolean is_chosen; /* by the user, so a file that is opened no longer picks the tab */
  double scrolls[LW_N_TABS];
  GHashTable *flipped;
} Arrangement;

struct _LwInspector
{
  GtkBox parent_instance;

  GtkStack *stack;
  AdwBin *slots[LW_N_TABS];
  LwCardSubject subject;    /* owns its workspace, clip and viewport */
  Arrangement *arrangement; /* the workspace's */
  char *path;               /* of the track that it last turned for */
};

G_DEFINE_FINAL_TYPE (LwInspector, lw_inspector, GTK_TYPE_BOX)

static void
free_arrangement (Arrangement *arrangement)
{
  g_hash_table_unref (arrangement->flipped);
  g_free (arrangement);
}

static Arrangement *
get_arrangement (LwWorkspace *workspace)
{
  Arrangement *arrangement = g_object_get_data (G_OBJECT (workspace), "lw-inspector");

  if (arrangement == NULL)
    {
      arrangement = g_new0 (Arrangement, 1);
      arrangement->flipped = g_hash_table_new (NULL, NULL);
      g_object_set_data_full (G_OBJECT (workspace), "lw-inspector", arrangement,
                              (GDestroyNotify) free_arrangement);
    }

  return arrangement;
}

/* Each tab is made when it is first shown, so that a clip opens without waiting for them all. */
static LwInspectorTab *
turn_to (LwInspector *self, LwTabId tab)
{
  AdwBin *slot = self->slots[tab];

  self->arrangement->tab = tab;
  if (adw_bin_get_child (slot) == NULL)
    adw_bin_set_child (
      slot, lw_inspector_tab_new (tab, &self->subject, &self->arrangement->scrolls[tab]));
  gtk_stack_set_visible_child (self->stack, GTK_WIDGET (slot));

  return LW_INSPECTOR_TAB (adw_bin_get_child (slot));
}

static LwInspectorTab *
choose_tab (LwInspector *self, LwTabId tab)
{
  self->arrangement->is_chosen = TRUE;
  return turn_to (self, tab);
}

static void
on_tab_changed (LwInspector *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  for (LwTabId tab = 0; tab < LW_N_TABS; tab++)
    if (tab != self->arrangement->tab
        && GTK_WIDGET (self->slots[tab]) == gtk_stack_get_visible_child (self->stack))
      choose_tab (self, tab);
}

void
lw_inspector_show_page (LwInspector *self, const char *id)
{
  const LwGroup *group = lw_group_find (id);

  if (group != NULL)
    lw_inspector_tab_reveal (choose_tab (self, group->tab), id, NULL);

  for (LwTabId tab = 0; tab < LW_N_TABS; tab++)
    if (g_str_equal (id, tabs[tab].id))
      choose_tab (self, tab);
}

static void
show_option_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  LwInspector *self = LW_INSPECTOR (widget);
  const char *option = g_variant_get_string (parameter, NULL);
  const LwGroup *group = lw_group_find_for_option (self->subject.clip, option);

  if (group != NULL)
    lw_inspector_tab_reveal (choose_tab (self, group->tab), group->id, option);
}

static void
count_notes (LwInspector *self)
{
  GtkStackPage *page = gtk_stack_get_page (self->stack, GTK_WIDGET (self->slots[LW_TAB_NOTES]));
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (self->subject.clip);
  g_autofree char *title =
    notes->len > 0 ? g_strdup_printf (_ ("Notes (%u)"), notes->len) : g_strdup (_ ("Notes"));

  if (g_strcmp0 (title, gtk_stack_page_get_title (page)) != 0)
    gtk_stack_page_set_title (page, title);
}

/* What most needs the user: the notes, or else the settings that suit the source. */
static void
turn_to_first_need (LwInspector *self)
{
  const LwDocument *document = lw_clip_get_document (self->subject.clip);
  g_autoptr (LwNotes) notes = lw_clip_dup_notes (self->subject.clip);

  if (notes->len > 0)
    turn_to (self, LW_TAB_NOTES);
  else if (document->voices->len == 0 && document->channels->len > 0)
    turn_to (self, LW_TAB_FACE);
  else if (document->voices->len == 0 && lw_document_has_expressions (document))
    lw_inspector_tab_reveal (turn_to (self, LW_TAB_ACTING), "composer", NULL);
  else
    turn_to (self, LW_TAB_SPEECH);
}

static void
on_sources_changed (LwInspector *self)
{
  const LwDocument *document = lw_clip_get_document (self->subject.clip);
  const char *path = document->path != NULL ? document->path : "";

  if (g_strcmp0 (path, self->path) == 0)
    return;

  lw_set_string (&self->path, path);

  /* A step from line to line of an episode never turns it. */
  if (!self->arrangement->is_chosen && lw_workspace_get_episode (self->subject.workspace) == NULL)
    turn_to_first_need (self);
}

LwInspector *
lw_inspector_new (LwWorkspace *workspace, LwClip *clip, LwViewport *viewport)
{
  LwInspector *self = g_object_new (LW_TYPE_INSPECTOR, NULL);

  self->arrangement = get_arrangement (workspace);
  self->subject = (LwCardSubject){ g_object_ref (workspace), g_object_ref (clip),
                                   g_object_ref (viewport), self->arrangement->flipped };

  lw_follow (clip, "sources-changed", on_sources_changed, self);
  lw_follow (clip, "changed", count_notes, self);
  g_signal_connect_object (clip, "baked", G_CALLBACK (count_notes), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->stack, "notify::visible-child", G_CALLBACK (on_tab_changed), self,
                           G_CONNECT_SWAPPED);

  return self;
}

static void
lw_inspector_map (GtkWidget *widget)
{
  turn_to (LW_INSPECTOR (widget), LW_INSPECTOR (widget)->arrangement->tab);

  GTK_WIDGET_CLASS (lw_inspector_parent_class)->map (widget);
}

static void
lw_inspector_finalize (GObject *object)
{
  LwInspector *self = LW_INSPECTOR (object);

  g_object_unref (self->subject.workspace);
  g_object_unref (self->subject.clip);
  g_object_unref (self->subject.viewport);
  g_free (self->path);

  G_OBJECT_CLASS (lw_inspector_parent_class)->finalize (object);
}

static void
lw_inspector_class_init (LwInspectorClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = lw_inspector_finalize;
  GTK_WIDGET_CLASS (klass)->map = lw_inspector_map;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "inspector.show-option", "s",
                                   show_option_action);
}

static void
lw_inspector_init (LwInspector *self)
{
  GtkWidget *switcher;

  self->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, NULL);
  for (LwTabId tab = 0; tab < LW_N_TABS; tab++)
    {
      self->slots[tab] = ADW_BIN (adw_bin_new ());
      gtk_stack_add_titled (self->stack, GTK_WIDGET (self->slots[tab]), tabs[tab].id,
                            _ (tabs[tab].title));
    }

  switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, NULL);
  lw_switcher_keep_focus (switcher);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_size_request (GTK_WIDGET (self), MIN_WIDTH, -1);
  gtk_widget_add_css_class (GTK_WIDGET (self), "inspector");
  gtk_box_append (GTK_BOX (self), switcher);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->stack));
}
