#include "formats/capture/lw-json-frames.h"

#include <math.h>

#include "formats/capture/lw-audio2face-names.h"
#include "formats/capture/lw-json-shapes.h"
#include "formats/capture/lw-measures.h"
#include "formats/capture/lw-take.h"
#include "io/lw-json-records.h"
#include "model/lw-limits.h"

/* How long a face may take to appear, for the file to be known by its content. */
#define MAX_SNIFFED_FRAMES 4096

/* Of values in all, unless the file is long enough to spell out more. */
#define MAX_SPARSE_MILLIONS 24

#define AZURE_FPS 60

const LwOption lw_json_frames_read_options[] = {
  LW_OPTION_TIME_UNIT, LW_OPTION_TIMECODE_BASE, LW_OPTION_KEEP_START, LW_OPTION_FACE,
  LW_OPTION_SCALE,     LW_OPTION_ANGLE_UNIT,    LW_OPTION_KEEP_NAMES, { 0 },
};

static const char *const names_members[] = { "facsnames",  "names",         "blendshapenames",
                                             "shapenames", "categorynames", NULL };
static const char *const rate_members[] = { "exportfps", "fps", "framerate", NULL };
static const char *const azure_members[] = { "blendShapes", NULL };

/* A name that stands before a value. */
typedef struct Name
{
  const char *text;
  gsize length;
  int column;        /* -1 if it is no curve's */
  struct Name *next; /* the one that came after it last time, and most likely will again */
} Name;

typedef struct
{
  LwTake take;
  LwJson root;
  LwJson list;
  const char *face_member; /* of a frame; nullable, as is the next */
  const char *found_member;
  guint n_listed;    /* the columns that a plain list of numbers fills */
  GHashTable *names; /* of Name, by its borrowed text */
  Name *last_name;
  gboolean lacks_names;
} Reader;

static void
reader_clear (Reader *self)
{
  lw_take_clear (&self->take);
  g_hash_table_unref (self->names);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)

/* The index of the first of @limit frames that has a face, or -1. */
static int
find_first_face (const LwJson *list, gboolean has_names, guint limit)
{
  for (LwJsonIter frame = { list };
       lw_json_is_array (list) && frame.count < limit && lw_json_next (&frame);)
    {
      LwJsonShapes shapes;

      lw_json_shapes_find (&shapes, &frame.value, 0);
      if (shapes.form != LW_SHAPES_NONE && (has_names || shapes.form != LW_SHAPES_LIST))
        return (int) frame.value.index;
    }

  return -1;
}

/* The root, or the member of it that lists frames. Its node is %NULL if there is none. */
static LwJson
find_list (const LwJson *root, guint limit)
{
  static const char *const usual[] = { "weightmat", "frames", NULL };
  gboolean has_names = lw_json_find_spelling (root, names_members).node != NULL;
  LwJson member = lw_json_find_spelling (root, usual);

  if (find_first_face (&member, has_names, limit) >= 0)
    return member;
  if (!lw_json_is_object (root))
    return find_first_face (root, FALSE, limit) >= 0 ? *root : (LwJson){ root->input };

  for (LwJsonIter other = { root }; lw_json_next (&other);)
    if (find_first_face (&other.value, has_names, limit) >= 0)
      return other.value;

  return (LwJson){ root->input };
}

static gboolean
holds_text (const LwJson *json)
{
  return lw_json_get_kind (json) == LW_JSON_STRING;
}

/* A value as a table's cell would have it, or "" if it is no plain value. */
static LwExcerpt
get_cell (const LwJson *object, const char *name)
{
  LwJson value =
    name != NULL && lw_json_is_object (object) ? lw_json_get_member (object, name) : (LwJson){ 0 };
  LwExcerpt cell = { "" };

  if (holds_text (&value))
    return lw_span_excerpt (lw_json_get_span (&value));

  if (lw_json_is_scalar (&value))
    g_ascii_dtostr (cell.text, sizeof cell.text, lw_json_to_double (&value));
  return cell;
}

/* Finds which members hold the clock and the face, by a @frame that has a face. */
static void
choose_members (Reader *self, const LwJson *frame)
{
  LwRole best = LW_ROLE_CURVE;

  for (LwJsonIter member = { frame }; lw_json_is_object (frame) && lw_json_next (&member);)
    {
      LwRole role = lw_heading_get_role (member.name);

      if (!lw_json_is_scalar (&member.value))
        continue;

      if (lw_role_is_clock (role) && role != LW_ROLE_OTHER_TIME && role < best)
        {
          self->take.clock.column = lw_json_get_name (&member.value);
          best = role;
        }
      else if (role == LW_ROLE_FACE)
        self->face_member = lw_json_get_name (&member.value);
      else if (role == LW_ROLE_FOUND)
        self->found_member = lw_json_get_name (&member.value);
    }
}

static gboolean
choose_face (Reader *self)
{
  guint n_faces = 0;

  for (LwJsonIter frame = { &self->list }; lw_json_next (&frame);)
    {
      LwJsonShapes shapes;

      lw_json_shapes_find (&shapes, &frame.value, 0);
      if (shapes.form != LW_SHAPES_NONE && self->face_member != NULL)
        lw_faces_add (&self->take.faces, lw_span (get_cell (&frame.value, self->face_member).text));
      else if (shapes.form != LW_SHAPES_NONE)
        n_faces = MAX (n_faces, shapes.n_faces);
    }

  lw_faces_add_numbered (&self->take.faces, n_faces);
  return lw_faces_choose (&self->take.faces, self->take.reading);
}

static void
set_value (Reader *self, guint column, const LwJson *value)
{
  double number = NAN;

  if (value->node != NULL
      && !(holds_text (value) && lw_value_is_missing (lw_json_get_span (value))))
    number = lw_json_get_number (value);

  if (isnan (number) || lw_value_is_sane (number))
    lw_frames_set (&self->take.frames, column, number);
  else
    lw_json_fail (value, _ ("the value %g is too large"), number);
}

/* Frames that each name shapes of their own would take memory out of all proportion. */
static gboolean
check_size (const LwFrames *frames)
{
  gsize millions = MAX (MAX_SPARSE_MILLIONS, frames->input->text.length / 2 / 1000000);

  return frames->n_frames * frames->names->len <= millions * 1000000
         || lw_input_fail_limit (
           frames->input, 0,
           _ ("the frames and curves make more values than the limit of %d million"),
           (int) millions);
}

static void
add_frame (Reader *self, double time)
{
  LwFrames *frames = &self->take.frames;

  lw_frames_add_frame (frames, time, 0);
  for (guint column = 0; column < frames->names->len; column++)
    lw_frames_set (frames, column, 0);
  check_size (frames);
}

static Name *
add_named_column (Reader *self, const char *name, gboolean is_curve)
{
  LwFrames *frames = &self->take.frames;
  g_autofree char *plain = g_strstrip (g_strdup (name));
  LwMeasure measure = lw_heading_cut_measure (plain);
  gboolean is_added = is_curve && lw_frames_add_column (frames, plain, 0) && check_size (frames);
  Name *entry = g_hash_table_lookup (self->names, name);

  if (is_added)
    lw_frames_state_measure (frames, measure);
  if (entry == NULL)
    {
      entry = g_new (Name, 1);
      *entry = (Name){ name, strlen (name), is_added ? (int) frames->names->len - 1 : -1 };
      g_hash_table_insert (self->names, (gpointer) name, entry);
    }

  return entry;
}

/* Among a frame's other members, only numbers with no other role are curves. */
static gboolean
is_curve_member (const char *name, const LwJson *member)
{
  return holds_text (member) ? lw_arkit_from_name (name) != LW_ARKIT_NONE
                             : lw_json_get_kind (member) == LW_JSON_NUMBER
                                 && lw_heading_get_role (lw_span (name)) == LW_ROLE_CURVE;
}

/* Frames repeat their names in one order, which spares looking each up. Returns %NULL if not. */
static Name *
foresee_name (const Reader *self, LwSpan text)
{
  Name *name = self->last_name != NULL ? self->last_name->next : NULL;

  return name != NULL && name->length == text.length
             && memcmp (name->text, text.data, text.length) == 0
           ? name
           : NULL;
}

/* Returns %NULL while it is too soon to tell whether a new name is a curve's. */
static Name *
find_name (Reader *self, const char *text, const LwJson *value, gboolean is_surely_curve)
{
  Name *name = g_hash_table_lookup (self->names, text);

  if (name == NULL && (is_surely_curve || value->node != NULL))
    name = add_named_column (self, text, is_surely_curve || is_curve_member (text, value));
  if (self->last_name != NULL)
    self->last_name->next = name;

  return name;
}

/* Returns whether the value went into a column. */
static gboolean
set_named_value (Reader *self, Name *name, const LwJson *value)
{
  self->last_name = name;
  if (name == NULL || name->column < 0)
    return FALSE;

  set_value (self, name->column, value);
  return TRUE;
}

/* These three return how many columns they set. */
static guint
read_members (Reader *self, const LwJson *object, gboolean are_all_curves)
{
  guint n_set = 0;

  for (LwJsonIter member = { object }; lw_json_next (&member) && lw_input_ok (object->input);)
    {
      Name *name = foresee_name (self, member.name);

      if (name == NULL)
        name = find_name (self, lw_json_get_name (&member.value), &member.value, are_all_curves);
      n_set += set_named_value (self, name, &member.value);
    }

  return n_set;
}

static guint
read_categories (Reader *self, const LwJson *list)
{
  LwJsonIter item = { list };

  while (lw_json_next (&item) && lw_input_ok (list->input))
    {
      LwJsonCategory category = lw_json_get_category (&item.value);
      Name *name = foresee_name (self, lw_json_get_span (&category.name));

      if (name == NULL)
        name = find_name (self, lw_json_get_string (&category.name), &category.score, TRUE);
      set_named_value (self, name, &category.score);
    }

  return item.count;
}

/* Returns %FALSE if the row needs a closer look. */
static gboolean
read_plain_numbers (Reader *self, const LwJson *row)
{
  double numbers[LW_MAX_CHANNELS];

  if (!lw_json_scan_numbers (row, numbers, self->n_listed))
    return FALSE;

  for (guint column = 0; column < self->n_listed; column++)
    {
      if (!lw_value_is_sane (numbers[column]))
        return FALSE;
      lw_frames_set (&self->take.frames, column, numbers[column]);
    }

  return TRUE;
}

static guint
read_numbers (Reader *self, const LwJson *row)
{
  guint length;

  if (read_plain_numbers (self, row))
    return self->n_listed;

  length = lw_json_get_length (row);
  if (length != self->n_listed)
    lw_json_fail (row, _ ("the row has %u values, but there are %u channels"), length,
                  self->n_listed);

  for (LwJsonIter cell = { row }; lw_input_ok (row->input) && lw_json_next (&cell);)
    set_value (self, cell.value.index, &cell.value);

  return length;
}

static void
read_values (Reader *self, const LwJson *frame, const LwJsonShapes *shapes)
{
  guint n_columns = self->take.frames.names->len;
  guint n_set = 0;

  if (shapes->form == LW_SHAPES_LIST)
    n_set = read_numbers (self, shapes->values);
  else if (shapes->form == LW_SHAPES_CATEGORIES)
    n_set = read_categories (self, shapes->values);
  else if (shapes->values != frame)
    n_set = read_members (self, shapes->values, lw_json_get_name (shapes->values) != NULL);

  /* The head's angles often stand beside the shapes. */
  if (lw_json_is_object (frame))
    n_set += read_members (self, frame, FALSE);

  self->lacks_names |=
    self->take.frames.n_frames > 1 && (n_set != n_columns || n_set != self->take.frames.names->len);
}

static gboolean
read_time (Reader *self, const LwJson *frame, double *time)
{
  LwClock *clock = &self->take.clock;
  LwExcerpt cell = get_cell (frame, clock->column);

  *time = lw_take_count_frames (&self->take);
  return clock->column == NULL || lw_clock_read (clock, lw_span (cell.text), time)
         || lw_json_fail (frame, _ ("expected a time in “%s”, found “%s”"), clock->column,
                          cell.text);
}

static void
read_frame (Reader *self, const LwJson *frame)
{
  LwTake *take = &self->take;
  LwJsonShapes shapes;
  double time;

  if (!lw_faces_is_chosen (&take->faces, lw_span (get_cell (frame, self->face_member).text)))
    return;

  lw_json_shapes_find (&shapes, frame,
                       self->face_member == NULL ? lw_faces_get_number (&take->faces) : 0);
  if (shapes.form == LW_SHAPES_NONE
      || lw_value_is_no (lw_span (get_cell (frame, self->found_member).text)))
    {
      lw_take_skip_frame (take, lw_span (get_cell (frame, take->clock.column).text), 0);
    }
  else if (read_time (self, frame, &time))
    {
      add_frame (self, time);
      read_values (self, frame, &shapes);
    }
}

/* These have no agreed axes or units. */
static void
note_unread_pose (const LwJson *object)
{
  static const char *const poses[] = { "headpose", "rotation", "headrotation",
                                       "pose",     "head",     "facialtransformationmatrixes",
                                       NULL };
  LwJson pose = lw_json_find_spelling (object, poses);

  if (lw_json_is_object (&pose) || (lw_json_is_array (&pose) && lw_json_get_length (&pose) > 0))
    lw_notes_add (object->input->notes, _ ("the head’s pose in “%s” is not read"),
                  lw_span_excerpt (lw_span (lw_json_get_name (&pose))).text);
}

/* At the top level, or in the object that describes the take. */
static LwJson
find_rate (const LwJson *root, LwJson *about)
{
  static const char *const about_members[] = { "metadata", "meta",   "info", "videoinfo",
                                               "video",    "header", NULL };
  LwJson fps = lw_json_find_spelling (root, rate_members);

  *about = lw_json_find_spelling (root, about_members);
  return fps.node != NULL ? fps : lw_json_find_spelling (about, rate_members);
}

/* What the file says beside its frames. */
static void
read_root (Reader *self)
{
  LwReading *reading = self->take.reading;
  LwJson names = lw_json_find_spelling (&self->root, names_members);
  LwJson about;
  LwJson fps = find_rate (&self->root, &about);

  if (fps.node != NULL)
    reading->document->rate = lw_reading_keep_rate (reading, lw_json_get_number (&fps));
  if (lw_json_has (&self->root, "trackPath"))
    reading->document->sound_name = g_strdup (lw_json_read_string (&self->root, "trackPath"));
  if (lw_json_has (&self->root, "joints"))
    lw_notes_add (reading->input->notes, _ ("the motion of joints is not read"));
  note_unread_pose (&self->root);

  for (; self->n_listed < lw_json_count (&names) && lw_input_ok (reading->input); self->n_listed++)
    {
      LwJson name = lw_json_get_element (&names, self->n_listed);

      add_named_column (self, lw_json_get_string (&name), TRUE);
    }
}

static void
read_frames (Reader *self)
{
  LwInput *input = self->root.input;
  int first = find_first_face (&self->list, self->n_listed > 0, G_MAXUINT);
  LwJson frame;

  if (first < 0)
    {
      lw_input_fail (input, 0, _ ("there is no list of frames with named shapes"));
      return;
    }

  /* At any rate, so many frames would last too long. */
  if (!lw_input_check_time (input, 0, (double) lw_json_get_length (&self->list) / LW_MAX_FPS))
    return;

  frame = lw_json_get_element (&self->list, first);
  choose_members (self, &frame);
  note_unread_pose (&frame);
  if (!choose_face (self))
    return;

  for (guint i = 0; i < lw_json_get_length (&self->list) && lw_input_ok (input); i++)
    {
      frame = lw_json_get_element (&self->list, i);
      read_frame (self, &frame);
    }

  if (self->take.clock.column == NULL && lw_json_is_object (&frame)
      && !lw_rate_is_set (self->take.reading->document->rate))
    lw_notes_add (input->notes, _ ("the frames have no time, so they are evenly spaced"));
  if (self->lacks_names)
    lw_notes_add (input->notes, _ ("a shape is 0 in the frames that do not name it"));
}

/* Azure's SDK sends its frames in batches, with no names and at one rate. */
static void
read_azure_batches (Reader *self)
{
  static const char *const rolls[] = { "headRoll", "leftEyeRoll", "rightEyeRoll" };
  LwReading *reading = self->take.reading;

  reading->document->rate = lw_reading_keep_rate (reading, AZURE_FPS);
  self->take.clock = (LwClock){ .kind = LW_CLOCK_NUMBERS, .unit = "frames", .keeps_start = TRUE };

  for (guint i = 0; i < LW_ARKIT_N_WEIGHTS; i++)
    add_named_column (self, lw_arkit_get_name (lw_arkit_from_enum_order (i)), TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (rolls); i++)
    add_named_column (self, rolls[i], TRUE);
  self->n_listed = self->take.frames.names->len;

  for (guint i = 0; i < lw_json_get_length (&self->list) && lw_input_ok (reading->input); i++)
    {
      LwJson batch = lw_json_get_element (&self->list, i);
      LwJson rows = lw_json_get_member (&batch, "BlendShapes");
      double first = lw_json_read_number (&batch, "FrameIndex");

      if (first < 0)
        lw_json_fail (&batch, _ ("“%s” is negative"), "FrameIndex");

      for (guint j = 0; j < lw_json_get_length (&rows) && lw_input_ok (reading->input); j++)
        {
          LwJson row = lw_json_get_element (&rows, j);

          add_frame (self, first + j);
          read_numbers (self, &row);
        }
    }
}

/* Other scripts also count a FrameIndex, but they name their shapes. */
static gboolean
is_azure_batch (const LwJson *record)
{
  LwJson root = record->node != NULL ? lw_json_get_root (record->input) : *record;

  return lw_json_has (record, "FrameIndex") && find_list (&root, MAX_SNIFFED_FRAMES).node == NULL;
}

gboolean
lw_json_frames_read (LwReading *reading)
{
  LwJson record = lw_json_peek_record (reading->input, azure_members);
  g_auto (Reader) self = {
    .root = lw_json_get_root (reading->input),
    .names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
  };

  lw_take_init (&self.take, reading);
  self.list = find_list (&self.root, G_MAXUINT);

  /* What is left is Azure's batches, or one frame alone. */
  if (self.list.node == NULL && record.node != NULL)
    self.list = lw_json_read_records (reading->input, azure_members);

  if (is_azure_batch (&record))
    {
      read_azure_batches (&self);
    }
  else
    {
      read_root (&self);
      read_frames (&self);
    }

  return lw_take_finish (&self.take);
}

static LwSniff
sniff_azure (LwInput *input)
{
  LwJson record = lw_json_peek_record (input, azure_members);

  return is_azure_batch (&record) || lw_json_has (&record, "time") ? LW_SNIFF_YES : LW_SNIFF_NO;
}

static LwSniff
sniff (LwInput *input)
{
  LwJson root = lw_input_begins_as_json (input) ? lw_json_get_root (input) : (LwJson){ input };

  return find_list (&root, MAX_SNIFFED_FRAMES).node != NULL
             || lw_json_peek_record (input, azure_members).node != NULL
           ? LW_SNIFF_MAYBE
           : LW_SNIFF_NO;
}

const LwFormat lw_format_azure_frames = {
  .id = "azure-frames",
  .label = N_ ("Azure blendshape frames"),
  .suffixes = { ".json" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff_azure,
  .read = lw_json_frames_read,
  .read_options = lw_json_frames_read_options,
};

const LwFormat lw_format_json_frames = {
  .id = "json-frames",
  .label = N_ ("JSON frames (MediaPipe, BEAT)"),
  .suffixes = { ".json", ".jsonl" },
  .group = LW_FORMAT_CURVES,
  .sniff = sniff,
  .read = lw_json_frames_read,
  .read_options = lw_json_frames_read_options,
};
