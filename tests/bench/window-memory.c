#include "window-memory.h"

#include "edit/lw-cue-edit.h"
#include "workspace/lw-clip-edits.h"

#define N_MORE_CHANGES 30
#define MOST_MEGABYTES 700
#define DRAFT_WAIT 5000

typedef struct
{
  const char *option;
  const char *values[2];
} Setting;

#define N_SETTINGS 5

static const Setting capture_settings[N_SETTINGS] = {
  { "smooth", { "0.05", "0.03" } }, { "intensity", { "1.2", "0.9" } },
  { "lag", { "0.02", "0.04" } },    { "gestures", { "true", "true" } },
  { "repair", { "true", "true" } },
};

static const Setting cue_settings[N_SETTINGS] = {
  { "coarticulate", { "true", "true" } }, { "intensity", { "1.2", "0.9" } },
  { "smooth", { "0.05", "0.03" } },       { "gestures", { "true", "true" } },
  { "lag", { "0.02", "0.04" } },
};

static gboolean
has_cues (LwWindow *window)
{
  return lw_clip_get_document (meter_get_clip (window))->voices->len > 0;
}

static void
change_setting (LwWindow *window, int step)
{
  const Setting *setting =
    &(has_cues (window) ? cue_settings : capture_settings)[step % N_SETTINGS];

  lw_clip_set_recipe (meter_get_clip (window), setting->option,
                      setting->values[step / N_SETTINGS % 2]);
  meter_await_work (window);
}

static void
edit_cue (LwClip *clip, double time)
{
  g_autoptr (LwDocument) document = lw_document_copy (lw_clip_get_document (clip));
  g_autoptr (LwVoice) old = document->voices->pdata[0];
  LwCue cue = { .start = time, .end = time + 0.4, .shape = g_intern_string ("D") };

  document->voices->pdata[0] = lw_voice_overwrite (old, &cue, 1);
  lw_clip_edit (clip, document, "Edit", NULL);
}

static void
edit (LwWindow *window, int step)
{
  GActionGroup *actions = G_ACTION_GROUP (window);
  g_autoptr (LwDocument) before = lw_document_ref (lw_clip_get_document (meter_get_clip (window)));
  double time = before->duration * (step + 1) / (N_MORE_CHANGES + 2);

  g_action_group_activate_action (actions, "seek", g_variant_new_double (time));
  if (has_cues (window))
    edit_cue (meter_get_clip (window), time);
  else
    g_action_group_activate_action (actions, "correct-curves-by", g_variant_new_double (0.2));

  g_assert_true (lw_clip_get_document (meter_get_clip (window)) != before);
  meter_await_work (window);
}

static void
report (LwWindow *window, const char *when)
{
  g_autofree char *figure =
    g_strdup_printf ("%s: peak memory after %s", has_cues (window) ? "cues" : "capture", when);

  meter_run_for (DRAFT_WAIT);
  meter_await_work (window);
  meter_report (figure, meter_get_peak_megabytes (), MOST_MEGABYTES, "MB");
}

void
measure_memory (LwWindow *window, const char *track, const char *sound, const char *character)
{
  GActionGroup *actions = G_ACTION_GROUP (window);

  meter_open (window, track, sound);
  for (int step = 0; step < N_SETTINGS; step++)
    change_setting (window, step);

  lw_clip_set_recipe (meter_get_clip (window), "character", character);
  while (lw_clip_get_character (meter_get_clip (window)) == NULL)
    g_main_context_iteration (NULL, TRUE);
  meter_await_work (window);

  if (!has_cues (window))
    {
      g_action_group_activate_action (actions, "choose-curves", g_variant_new_string ("jawOpen"));
      g_action_group_activate_action (actions, "edit-corrections", g_variant_new_boolean (TRUE));
    }
  edit (window, 0);
  report (window, "five settings, a character and an edit");

  for (int step = 1; step <= N_MORE_CHANGES; step++)
    if (step % 2 == 0)
      edit (window, step);
    else
      change_setting (window, N_SETTINGS + step / 2);
  report (window, "thirty more");
}
