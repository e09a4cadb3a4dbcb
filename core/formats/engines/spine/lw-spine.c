/* Spine's JSON: one slot's attachment keys, put into the user's skeleton or into a bare one. The
 * timeline is the same from 3.8 to 4.3. */

#include "formats/engines/lw-drawings.h"
#include "formats/engines/spine/lw-spine-skeleton.h"
#include "io/lw-json-text.h"
#include "io/lw-json-writer.h"

#define PATH(...) ((const char *const[]){ __VA_ARGS__, NULL })

typedef struct
{
  const LwWriting *writing;
  const char *animation;
  const char *slot;
  const char *event;
  const char *where; /* the skeleton's name in messages */
  GString *text;     /* the skeleton, as it is edited */
} Editor;

static LwSpan
find (const Editor *self, const char *const *path)
{
  return lw_json_text_find ((LwSpan){ self->text->str, self->text->len }, path);
}

static gboolean
set (Editor *self, const char *const *path, const char *json, GError **error)
{
  g_autofree char *place = g_strjoinv (".", (char **) path);

  return lw_json_text_set (self->text, path, json)
         || lw_fail (error, LW_ERROR_SYNTAX,
                     _ ("%s: %s: expected an object on the way to this member"), self->where,
                     place);
}

static gboolean
set_attachments (Editor *self, const GPtrArray *names, const LwChannel *mouth, GError **error)
{
  const char *const *path = PATH ("animations", self->animation, "slots", self->slot, "attachment");
  g_autoptr (GString) keys = g_string_new (NULL);
  LwJsonWriter json = { keys };

  if (find (self, path).data != NULL)
    lw_notes_add (self->writing->notes, _ ("the keys that “%s” had for the slot “%s” are replaced"),
                  self->animation, self->slot);

  lw_json_begin (&json, NULL, '[');
  for (gsize i = 0; i < mouth->n_keys; i++)
    {
      lw_json_begin_inline (&json, NULL, '{');
      lw_json_put_number (&json, "time", mouth->times[i], 6);
      lw_json_put_string (&json, "name", names->pdata[(guint) mouth->values[i]]);
      lw_json_end (&json, '}');
    }
  lw_json_end (&json, ']');

  return set (self, path, g_strchomp (keys->str), error);
}

/* Puts the @events from @next on that come before @time, and returns the first that does not. */
static guint
put_events_before (
  const Editor *self, LwJsonWriter *json, const GPtrArray *events, guint next, double time)
{
  for (; next < events->len && ((const LwEvent *) events->pdata[next])->time < time; next++)
    {
      const LwEvent *event = events->pdata[next];

      lw_json_begin_inline (json, NULL, '{');
      lw_json_put_number (json, "time", event->time, 6);
      lw_json_put_string (json, "name", self->event);
      lw_json_put_string (json, "string", event->name);
      if (event->duration > 0)
        lw_json_put_number (json, "float", event->duration, 6);
      lw_json_end (json, '}');
    }

  return next;
}

/* The animation's own events stay, among ours in order of time. Those of an earlier export go. */
static void
put_events (const Editor *self, LwJsonWriter *json, const GPtrArray *events, LwSpan old_keys)
{
  LwSpan key = { 0 };
  guint next = 0;

  lw_json_begin (json, NULL, '[');
  while (old_keys.data != NULL && lw_json_text_next (old_keys, &key))
    {
      LwSpan time = lw_json_text_find (key, PATH ("time"));
      g_autofree char *text = g_strndup (key.data, key.length);

      next = put_events_before (self, json, events, next,
                                time.data != NULL ? g_ascii_strtod (time.data, NULL) : 0);
      if (lw_json_text_is (lw_json_text_find (key, PATH ("name")), self->event))
        lw_notes_add (self->writing->notes,
                      _ ("the keys that “%s” had for the event “%s” are replaced"), self->animation,
                      self->event);
      else
        lw_json_put_raw (json, NULL, text);
    }
  put_events_before (self, json, events, next, G_MAXDOUBLE);
  lw_json_end (json, ']');
}

/* With none to put in their place they stay, since they may be the animator's own. */
static void
note_kept_events (const Editor *self, LwSpan old_keys)
{
  LwSpan key = { 0 };

  while (old_keys.data != NULL && *old_keys.data == '[' && lw_json_text_next (old_keys, &key))
    if (lw_json_text_is (lw_json_text_find (key, PATH ("name")), self->event))
      lw_notes_add (self->writing->notes,
                    _ ("this clip has no events, so “%s” keeps its keys for the event “%s”"),
                    self->animation, self->event);
}

static gboolean
set_events (Editor *self, GError **error)
{
  const char *const *path = PATH ("animations", self->animation, "events");
  g_autoptr (GPtrArray) events = lw_engine_get_events (self->writing);
  g_autoptr (GString) keys = g_string_new (NULL);
  LwSpan old_keys;

  if (events->len == 0)
    {
      note_kept_events (self, find (self, path));
      return TRUE;
    }

  /* An event that is not declared fails the whole load. */
  if (find (self, PATH ("events", self->event)).data == NULL
      && !set (self, PATH ("events", self->event), "{}", error))
    return FALSE;

  old_keys = find (self, path);
  if (old_keys.data != NULL && *old_keys.data != '[')
    return lw_fail (error, LW_ERROR_SYNTAX, _ ("%s: animations.%s.events: expected a list"),
                    self->where, self->animation);

  put_events (self, &(LwJsonWriter){ keys }, events, old_keys);
  return set (self, path, g_strchomp (keys->str), error);
}

static GPtrArray *
make_usual_names (const LwSettings *settings)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (const char *letter = LW_USUAL_DRAWINGS; *letter != '\0'; letter++)
    g_ptr_array_add (names, g_strdup_printf ("mouth_%c", g_ascii_tolower (*letter)));
  lw_drawings_add_chosen (settings, names);

  return names;
}

static LwChannel *
dup_mouth (const Editor *self, const GPtrArray *names, GError **error)
{
  const GPtrArray *channels = self->writing->track->channels;
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) written = lw_channel_array_new ();
  LwChannel *mouth = lw_drawings_to_channel (self->writing, names, self->where, error);

  if (mouth == NULL)
    return NULL;

  for (guint i = 0; i < channels->len; i++)
    if (lw_drawings_carry (self->writing, channels->pdata[i]))
      g_hash_table_add (carried, channels->pdata[i]);
  lw_writing_note_all_but (self->writing, carried);

  g_ptr_array_add (written, mouth);
  return lw_engine_finish_channels (self->writing, written, error) ? lw_channel_ref (mouth) : NULL;
}

static gboolean
animate_bare_skeleton (Editor *self, GError **error)
{
  const char *version = lw_settings_get (self->writing->settings, "version");
  g_autofree char *release = g_strconcat (version, ".00", NULL);
  g_autoptr (GPtrArray) names = make_usual_names (self->writing->settings);
  g_autoptr (LwChannel) mouth = NULL;

  lw_drawings_add_extras (self->writing, names);
  mouth = dup_mouth (self, names, error);
  if (mouth == NULL)
    return FALSE;

  lw_spine_skeleton_print (self->text, release, self->slot, names, mouth);
  return set_attachments (self, names, mouth, error) && set_events (self, error);
}

static gboolean
animate_skeleton (Editor *self, const char *path, GError **error)
{
  g_autoptr (LwInput) input = lw_input_open (path, NULL, error);
  g_autoptr (GPtrArray) names = NULL;
  g_autoptr (LwChannel) mouth = NULL;

  if (input == NULL)
    return FALSE;

  names = lw_spine_skeleton_read_attachments (input, self->slot);
  if (names == NULL)
    return lw_input_finish (input, error);

  lw_notes_extend (self->writing->notes, input->notes, input->name);
  g_string_append_len (self->text, input->text.data, input->text.length);
  mouth = dup_mouth (self, names, error);
  if (mouth == NULL)
    return FALSE;

  lw_spine_skeleton_note_gaps (input, self->slot, names, mouth, self->writing->notes);
  return set_attachments (self, names, mouth, error) && set_events (self, error);
}

static gboolean
refine_needs (LwWriterNeeds *needs,
              const LwDocument *document,
              const LwSettings *settings,
              GError **error)
{
  const char *skeleton = lw_engine_get_optional (settings, "skeleton");
  g_autoptr (LwInput) input = NULL;
  g_autoptr (GPtrArray) names = NULL;

  if (lw_engine_get_optional (settings, "animation") == NULL
      || lw_engine_get_optional (settings, "slot") == NULL
      || lw_engine_get_optional (settings, "event-name") == NULL)
    return lw_fail (error, LW_ERROR_USAGE,
                    _ ("Spine needs a name for the animation, the slot and the event"));
  if (skeleton != NULL && (input = lw_input_open (skeleton, NULL, error)) == NULL)
    return FALSE;

  names = input != NULL
            ? lw_spine_skeleton_read_attachments (input, lw_settings_get (settings, "slot"))
            : make_usual_names (settings);
  if (names == NULL)
    return lw_input_finish (input, error);

  lw_drawings_refine_needs (needs, settings, names);
  return TRUE;
}

static gboolean
write_spine (LwWriting *writing, GError **error)
{
  const char *skeleton = lw_engine_get_optional (writing->settings, "skeleton");
  g_autofree char *where = g_filename_display_name (skeleton != NULL ? skeleton : "Spine");
  Editor self = {
    .writing = writing,
    .animation = lw_engine_get_optional (writing->settings, "animation"),
    .slot = lw_engine_get_optional (writing->settings, "slot"),
    .event = lw_engine_get_optional (writing->settings, "event-name"),
    .where = where,
    .text = writing->out,
  };

  return skeleton != NULL ? animate_skeleton (&self, skeleton, error)
                          : animate_bare_skeleton (&self, error);
}

static const LwChoice versions[] = {
  { "4.3", N_ ("Spine 4.3") }, { "4.2", N_ ("Spine 4.2") }, { "4.1", N_ ("Spine 4.1") },
  { "4.0", N_ ("Spine 4.0") }, { "3.8", N_ ("Spine 3.8") }, { 0 },
};

static const LwOption options[] = {
  { "skeleton", N_ ("Skeleton"),
    N_ ("The character’s JSON export, to be copied with the animation added"), LW_OPTION_FILE,
    .placeholder = N_ ("None") },
  { "slot", N_ ("Mouth slot"), N_ ("The slot whose attachments are the mouths"), LW_OPTION_TEXT,
    "mouth" },
  { "animation", N_ ("Animation"), N_ ("Its name; one that exists keeps all but the mouth’s keys"),
    LW_OPTION_TEXT, "lipsync" },
  { "drawings", N_ ("Mouths"),
    N_ ("Attachments that are not named after their shape, such as “closed” for A"),
    LW_OPTION_PAIRS },
  { "event-name", N_ ("Event"), N_ ("The Spine event that carries each event’s name as its string"),
    LW_OPTION_TEXT, "cue" },
  { "version", N_ ("Version"), N_ ("That of the game’s runtime; a skeleton keeps its own"),
    LW_OPTION_CHOICE, "4.2", .choices = versions },
  { 0 },
};

const LwFormat lw_format_spine = {
  .id = "spine",
  .label = N_ ("Spine animation"),
  .suffixes = { ".spine.json" },
  .group = LW_FORMAT_ENGINE,
  .write = write_spine,
  .write_options = options,
  .usage = N_ (
    "With a skeleton chosen, load this file in its place and play the animation on a track of its own. In the editor, use Import Data."),
  .needs = { LW_PAYLOAD_DRAWINGS, .skips = LW_STAGE_GESTURES | LW_STAGE_CLAMP | LW_STAGE_THIN,
             LW_ENGINE_NEEDS },
  .refine_needs = refine_needs,
};
