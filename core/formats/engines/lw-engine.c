#include "formats/engines/lw-engine.h"

#include "io/lw-append.h"
#include "io/lw-number.h"
#include "model/lw-sort.h"

const LwChoice lw_engine_namings[] = {
  { "auto", N_ ("Usual") },
  { "plain", N_ ("Exactly as in the lanes") },
  { "apple", N_ ("Apple (jawOpen)") },
  { "oculus", N_ ("Oculus (viseme_aa)") },
  { "vrchat", N_ ("VRChat (vrc.v_aa)") },
  { 0 },
};

static char *
dup_usual_name (const LwWriting *writing, const LwChannel *channel)
{
  static const char *const vrchat[LW_N_VISEMES] = { "sil", "pp", "ff", "th", "dd", "kk", "ch", "ss",
                                                    "nn",  "rr", "aa", "e",  "ih", "oh", "ou" };
  static const char audio2face_prefix[] = "blendShapes.";
  const char *naming = lw_settings_get (writing->settings, "naming");
  LwViseme viseme = lw_rig_is (writing->track->rig, "meta") ? lw_viseme_from_name (channel->name)
                                                            : LW_VISEME_UNKNOWN;

  if (g_str_equal (naming, "plain"))
    return g_strdup (channel->name);
  if (g_str_equal (naming, "apple")
        ? channel->unit == LW_ARKIT_NONE && viseme != LW_VISEME_UNKNOWN
        : !g_str_equal (naming, "auto") && !lw_rig_is (writing->track->rig, "meta"))
    lw_notes_add_for (
      writing->notes, "retarget",
      _ ("the naming “%s” is for the %s rig, which this is not, so it changes nothing"), naming,
      g_str_equal (naming, "apple") ? "arkit" : "meta");
  if (viseme != LW_VISEME_UNKNOWN && g_str_equal (naming, "vrchat"))
    return g_strconcat ("vrc.v_", vrchat[viseme], NULL);
  if (viseme != LW_VISEME_UNKNOWN)
    return g_strconcat ("viseme_", lw_viseme_get_name (viseme), NULL);
  if (channel->unit != LW_ARKIT_NONE && g_str_equal (naming, "apple"))
    return g_strdup (lw_arkit_get_name (channel->unit));

  return g_strdup (
    channel->name
    + (g_str_has_prefix (channel->name, audio2face_prefix) ? strlen (audio2face_prefix) : 0));
}

gboolean
lw_engine_get_pose_time (const LwWriting *writing, double *time, GError **error)
{
  const LwTrack *track = writing->track;

  /* The end may have been typed as it is shown, to the millisecond. */
  *time = lw_settings_get_number (writing->settings, "time") - track->origin;
  return (*time >= 0 && *time <= track->duration + 0.001)
         || lw_fail (error, LW_ERROR_UNSUPPORTED,
                     _ ("there is no pose at %g s: the clip runs from %g to %g s"),
                     track->origin + *time, track->origin, track->origin + track->duration);
}

double
lw_engine_get_length (const LwWriting *writing)
{
  /* A clip of no length does not play, so a single pose lasts one frame. */
  return lw_time_round (writing->track->duration, LW_TIMES_FLOAT) > 0
           ? writing->track->duration
           : lw_rate_get_time (writing->track->rate, 1);
}

LwChannel *
lw_engine_span_clip (const LwWriting *writing, const LwChannel *channel, const char *name)
{
  g_auto (LwKeyBuffer) keys = { 0 };
  double length = lw_engine_get_length (writing);
  double end = lw_time_round (length, LW_TIMES_FLOAT);
  double last = 0;

  lw_key_buffer_add (&keys, 0, lw_channel_sample (channel, 0));

  for (gsize i = 0; i < channel->n_keys; i++)
    {
      double time = lw_time_round (channel->times[i], LW_TIMES_FLOAT);
      gboolean is_redundant =
        channel->keying == LW_KEYS_STEPPED && channel->values[i] == keys.values[keys.n_keys - 1];

      if (time >= end || is_redundant)
        continue;

      /* Of keys that single precision cannot tell apart, the later stays. */
      lw_key_buffer_add (&keys, time > last ? channel->times[i] : keys.times[keys.n_keys - 1],
                         channel->values[i]);
      last = time;
    }

  lw_key_buffer_add (&keys, length, lw_channel_sample (channel, length));
  return lw_key_buffer_finish (&keys, name, channel->kind, channel->keying);
}

gboolean
lw_engine_is_shape (const LwChannel *channel)
{
  return channel->kind == LW_CHANNEL_WEIGHT;
}

gboolean
lw_engine_finish_channels (const LwWriting *writing, const GPtrArray *channels, GError **error)
{
  lw_writing_summarize (writing, channels);
  writing->summary->duration = lw_engine_get_length (writing);

  return lw_writing_check_motion (writing, channels, error);
}

gboolean
lw_engine_finish_some_channels (const LwWriting *writing, const GPtrArray *channels, GError **error)
{
  return lw_engine_finish_channels (writing, channels, error)
         && (channels->len > 0
             || lw_fail (error, LW_ERROR_UNSUPPORTED,
                         _ ("there are no curves that this format can hold")));
}

/* A channel answers to its own name, the one that it would be written under, and its ARKit name in
 * any spelling. Returns the new name, if there is one, and takes it out of @renames. */
static char *
take_rename (GHashTable *renames, const LwChannel *channel, const char *usual)
{
  GHashTableIter iter;
  gpointer old, name;

  g_hash_table_iter_init (&iter, renames);
  while (g_hash_table_iter_next (&iter, &old, &name))
    if (g_str_equal (old, channel->name) || g_str_equal (old, usual)
        || (channel->unit != LW_ARKIT_NONE && lw_arkit_from_name (old) == channel->unit))
      {
        char *taken = g_strdup (name);

        g_hash_table_iter_remove (&iter);
        return taken;
      }

  return NULL;
}

static void
note_unused_renames (GHashTable *renames, LwNotes *notes)
{
  g_autoptr (GList) names = lw_list_sorted_keys (renames);
  g_auto (LwNameList) unused = { 0 };

  for (const GList *name = names; name != NULL; name = name->next)
    lw_name_list_add (&unused, name->data);

  if (unused.count > 0)
    lw_notes_add (notes, _ ("not renamed, since this clip has no such channel: %s"),
                  lw_name_list_finish (&unused));
}

GPtrArray *
lw_engine_name_channels (const LwWriting *writing,
                         gboolean (*is_wanted) (const LwChannel *),
                         GError **error)
{
  g_autoptr (GHashTable) renames = lw_settings_dup_pairs (writing->settings, "rename");
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) shapes = lw_channel_array_new ();

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *channel = writing->track->channels->pdata[i];
      g_autofree char *usual = dup_usual_name (writing, channel);
      g_autofree char *renamed = is_wanted (channel) ? take_rename (renames, channel, usual) : NULL;
      g_autofree char *name = g_strconcat (lw_settings_get (writing->settings, "prefix"),
                                           renamed != NULL ? renamed : usual, NULL);

      if (!is_wanted (channel))
        continue;

      if (!g_hash_table_add (taken, g_strdup (name)))
        {
          g_set_error (error, LW_ERROR, LW_ERROR_UNSUPPORTED,
                       _ ("two channels would both be named “%s”"), name);
          return NULL;
        }

      g_ptr_array_add (shapes, lw_engine_span_clip (writing, channel, name));
    }

  note_unused_renames (renames, writing->notes);

  return g_steal_pointer (&shapes);
}

const char *
lw_engine_get_optional (const LwSettings *settings, const char *option)
{
  const char *text = lw_settings_get (settings, option);

  return text != NULL && *text != '\0' ? text : NULL;
}

GPtrArray *
lw_engine_get_events (const LwWriting *writing)
{
  GPtrArray *events = lw_event_array_new ();

  lw_writing_note_variants (writing);

  for (guint i = 0; i < writing->track->events->len; i++)
    {
      const LwEvent *source = writing->track->events->pdata[i];
      LwEvent *event = lw_event_new (source->time, source->type,
                                     *source->name != '\0' ? source->name : source->type);

      event->duration = source->duration;
      g_ptr_array_add (events, event);
      if (source->time > lw_engine_get_length (writing))
        lw_notes_add (writing->notes,
                      _ ("some events lie past the end of the clip, where they will not fire"));
      if (source->payload != NULL && !g_str_equal (source->type, "emphasis"))
        lw_notes_add (writing->notes,
                      _ ("events carry only their names here, so their payloads are left out"));
      else if (source->payload != NULL)
        lw_notes_add (
          writing->notes,
          _ ("events carry only their names here, so each beat’s strength is left out"));
    }

  lw_event_array_sort (events);
  return events;
}

gboolean
lw_engine_check_receiver (const LwWriting *writing, const char *option, GError **error)
{
  return writing->track->events->len == 0 || !lw_settings_equals (writing->settings, option, "")
         || lw_fail (error, LW_ERROR_USAGE, _ ("%s needs a name, since the clip has events"),
                     option);
}

void
lw_engine_append (GString *out, const char *before, double number)
{
  lw_append (out, before);
  lw_number_append (out, number, 6);
}
