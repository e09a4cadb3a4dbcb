#include "timeline/cues/lw-shape-bar.h"

#include "bake/mouth/lw-shape-map.h"
#include "edit/lw-cue-edit.h"
#include "lw-follow.h"
#include "model/lw-i18n.h"
#include "timeline/lanes/lw-palette.h"

#define N_LETTERS 26

/* A file of own names may have thousands. The rest can be typed. */
#define MAX_SHAPES 60

/* With more than this, pictures and keys are all that fit. */
#define MAX_NAMED 12

/* As many as fit a window of the first size. The rest go on a second row. */
#define ROW_LENGTH 15

struct _LwShapeBar
{
  GtkBox parent_instance;

  GtkWidget *tools;
  GtkWidget *invitation;
  GtkGrid *buttons;

  LwCueSelection *selection;
  GPtrArray *shapes;
  LwVocabulary vocabulary;
  const char *speaker; /* interned */
  const char *by_letter[N_LETTERS];
};

G_DEFINE_FINAL_TYPE (LwShapeBar, lw_shape_bar, GTK_TYPE_BOX)

static LwEditor *
get_editor (LwShapeBar *self)
{
  return lw_cue_selection_get_editor (self->selection);
}

static char
get_letter (LwShapeBar *self, const char *shape)
{
  for (int i = 0; i < N_LETTERS; i++)
    if (self->by_letter[i] == shape)
      return 'A' + i;

  return '\0';
}

static void
take_letter (LwShapeBar *self, const char *shape, const char *letters)
{
  for (; *letters != '\0' && get_letter (self, shape) == '\0'; letters++)
    if (g_ascii_isalpha (*letters) && self->by_letter[g_ascii_toupper (*letters) - 'A'] == NULL)
      self->by_letter[g_ascii_toupper (*letters) - 'A'] = shape;
}

/* A shape's key is the first free letter of its name; names of one letter choose first. */
static void
assign_letters (LwShapeBar *self)
{
  memset (self->by_letter, 0, sizeof self->by_letter);

  for (int pass = 0; pass < 4; pass++)
    for (guint i = 0; i < self->shapes->len; i++)
      {
        const char *shape = self->shapes->pdata[i];
        LwViseme viseme = lw_vocabulary_get_viseme (self->vocabulary, shape, LW_MODEL_NATURAL);
        const char *choices[] = {
          strlen (shape) == 1 ? shape : "",
          shape,
          viseme != LW_VISEME_UNKNOWN ? lw_viseme_get_name (viseme) : "",
          "ZXQJYVWKHGBNMLDCPFTSRUOIEA",
        };

        take_letter (self, shape, choices[pass]);
      }
}

/* As in the lane, for a shape that has neither a viseme nor a drawing. */
static void
draw_unknown (GtkWidget *area, cairo_t *cr, int width, int height)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (area, "?");
  GdkRGBA color = lw_palette_get (LW_COLOR_WARNING);
  int text_width, text_height;

  pango_layout_get_pixel_size (layout, &text_width, &text_height);
  gdk_cairo_set_source_rgba (cr, &color);
  cairo_move_to (cr, (width - text_width) / 2.0, (height - text_height) / 2.0);
  pango_cairo_show_layout (cr, layout);
}

static void
draw_mouth (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer shape)
{
  LwShapeBar *self = LW_SHAPE_BAR (gtk_widget_get_ancestor (GTK_WIDGET (area), LW_TYPE_SHAPE_BAR));
  const LwVoice *voice = lw_cue_selection_get_voice (self->selection);
  g_auto (LwShapeMap) map = { 0 };
  LwMouths *mouths = lw_editor_get_mouths (get_editor (self));
  cairo_surface_t *mouth;

  lw_shape_map_init (&map, lw_clip_get_document (lw_editor_get_clip (get_editor (self)))->recipe,
                     NULL);
  mouth = lw_mouths_get_thumbnail (mouths, &map, voice, shape);
  if (mouth == NULL)
    {
      draw_unknown (GTK_WIDGET (area), cr, width, height);
      return;
    }

  cairo_set_source_surface (cr, mouth, 0, 0);
  cairo_paint (cr);
}

static GtkWidget *
new_button (LwShapeBar *self, const char *shape)
{
  char key[] = { get_letter (self, shape), '\0' };
  g_autofree char *tip =
    *key != '\0' ? g_strdup_printf (_ ("%s (key %s)"), shape, key) : g_strdup (shape);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);
  GtkWidget *picture =
    g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", LW_MOUTH_WIDTH, "content-height",
                  LW_MOUTH_HEIGHT, "valign", GTK_ALIGN_CENTER, NULL);
  GtkWidget *button =
    g_object_new (GTK_TYPE_BUTTON, "child", box, "has-frame", FALSE, "focus-on-click", FALSE,
                  "tooltip-text", tip, "name", shape, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (picture), draw_mouth, (gpointer) shape, NULL);
  gtk_box_append (GTK_BOX (box), picture);
  if (*key == '\0' || self->vocabulary == LW_VOCABULARY_CUSTOM
      || (g_ascii_strcasecmp (key, shape) != 0 && self->shapes->len <= MAX_NAMED))
    gtk_box_append (GTK_BOX (box), gtk_label_new (shape));
  if (*key != '\0')
    gtk_box_append (GTK_BOX (box),
                    g_object_new (GTK_TYPE_LABEL, "label", key, "valign", GTK_ALIGN_CENTER,
                                  "css-classes", (const char *[]){ "key", NULL }, NULL));

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", shape);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "win.set-shape");
  gtk_accessible_update_property (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_PROPERTY_LABEL, tip, -1);

  return button;
}

static void
redraw_mouths (LwShapeBar *self)
{
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons)); button != NULL;
       button = gtk_widget_get_next_sibling (button))
    gtk_widget_queue_draw (gtk_widget_get_first_child (gtk_button_get_child (GTK_BUTTON (button))));
}

static void
forget_shapes (LwShapeBar *self)
{
  GtkWidget *button;

  while ((button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons))) != NULL)
    gtk_grid_remove (self->buttons, button);
  g_ptr_array_set_size (self->shapes, 0);
  memset (self->by_letter, 0, sizeof self->by_letter);
}

/* A shape stays on offer, with its key, after its last cue is gone. */
static void
add_shapes (LwShapeBar *self, const LwVoice *voice)
{
  g_autoptr (GPtrArray) shapes = lw_voice_list_shapes (voice);
  guint n_before = self->shapes->len;

  lw_mouths_list_extras (lw_editor_get_mouths (get_editor (self)), voice, shapes);
  for (guint i = 0; i < shapes->len && self->shapes->len < MAX_SHAPES; i++)
    if (!g_ptr_array_find (self->shapes, shapes->pdata[i], NULL))
      g_ptr_array_add (self->shapes, shapes->pdata[i]);

  self->vocabulary = voice->vocabulary;
  self->speaker = g_intern_string (voice->name);
  if (n_before == 0)
    assign_letters (self);
  for (guint i = n_before; i < self->shapes->len; i++)
    {
      take_letter (self, self->shapes->pdata[i], self->shapes->pdata[i]);
      gtk_grid_attach (self->buttons, new_button (self, self->shapes->pdata[i]),
                       (int) (i < ROW_LENGTH ? i : i - ROW_LENGTH), i >= ROW_LENGTH, 1, 1);
    }
}

static void
update (LwShapeBar *self)
{
  const LwDocument *document = lw_clip_get_document (lw_editor_get_clip (get_editor (self)));
  const LwVoice *voice = lw_cue_selection_get_voice (self->selection);

  /* Each voice has its own drawings. */
  if (voice == NULL || voice->vocabulary != self->vocabulary
      || g_strcmp0 (voice->name, self->speaker) != 0)
    forget_shapes (self);
  if (voice != NULL)
    add_shapes (self, voice);

  gtk_widget_set_visible (self->tools, voice != NULL);
  gtk_widget_set_visible (self->invitation, voice == NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), voice != NULL || (document->channels->len == 0));
}

/* Other drawings bring other extra shapes. */
static void
on_mouths_changed (LwShapeBar *self)
{
  forget_shapes (self);
  update (self);
}

const char *
lw_shape_bar_find_shape (LwShapeBar *self, GdkEvent *event)
{
  for (int i = 0; i < N_LETTERS; i++)
    if (self->by_letter[i] != NULL
        && gdk_key_event_matches (event, GDK_KEY_a + i, 0) != GDK_KEY_MATCH_NONE)
      return self->by_letter[i];

  return NULL;
}

void
lw_shape_bar_set_selection (LwShapeBar *self, LwCueSelection *selection)
{
  LwClip *clip;

  g_return_if_fail (self->selection == NULL);

  self->selection = g_object_ref (selection);
  clip = lw_editor_get_clip (get_editor (self));
  lw_follow (clip, "changed", update, self);
  g_signal_connect_object (clip, "baked", G_CALLBACK (redraw_mouths), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (selection, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (lw_editor_get_mouths (get_editor (self)), "changed",
                           G_CALLBACK (on_mouths_changed), self, G_CONNECT_SWAPPED);
}

static void
lw_shape_bar_finalize (GObject *object)
{
  LwShapeBar *self = LW_SHAPE_BAR (object);

  g_clear_object (&self->selection);
  g_ptr_array_unref (self->shapes);

  G_OBJECT_CLASS (lw_shape_bar_parent_class)->finalize (object);
}

static void
lw_shape_bar_class_init (LwShapeBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_shape_bar_finalize;

  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/lipwright/Lipwright/ui/lw-shape-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, LwShapeBar, tools);
  gtk_widget_class_bind_template_child (widget_class, LwShapeBar, invitation);
  gtk_widget_class_bind_template_child (widget_class, LwShapeBar, buttons);
}

static void
lw_shape_bar_init (LwShapeBar *self)
{
  self->shapes = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}
