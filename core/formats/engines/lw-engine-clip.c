#include "formats/engines/lw-engine-clip.h"

#include "bake/curves/lw-mix.h"
#include "formats/engines/lw-drawings.h"
#include "formats/engines/lw-on-character.h"
#include "formats/engines/lw-turn.h"

/* A rotation is keyed as a whole, so each angle is summed with none of the others to get their
 * times too. */
static void
align_angles (LwEngineClip *self, const LwWriting *writing, const GPtrArray *angles)
{
  g_autofree LwTerm *terms = g_new (LwTerm, angles->len);

  for (int axis = 0; axis < LW_ENGINE_CLIP_N_ANGLES; axis++)
    {
      LwArkit unit = LW_ARKIT_HEAD_YAW + axis;
      g_autoptr (LwChannel) sum = NULL;

      for (guint i = 0; i < angles->len; i++)
        {
          const LwChannel *angle = angles->pdata[i];

          terms[i] = (LwTerm){ angle, angle->unit == unit ? 1 : 0 };
        }

      sum =
        lw_mix_sum (lw_arkit_get_name (unit), terms, angles->len, LW_GRID (writing->track->rate));
      self->head[axis] = lw_engine_span_clip (writing, sum, sum->name);
    }
}

static void
add_head (LwEngineClip *self, const LwWriting *writing)
{
  g_autoptr (GPtrArray) angles = lw_channel_array_new ();
  gboolean is_named = lw_engine_get_optional (writing->settings, "head") != NULL;

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      const LwChannel *channel = writing->track->channels->pdata[i];

      if (lw_turn_is_of_head (channel) && !lw_channel_is_idle (channel))
        g_ptr_array_add (angles, lw_stepped_to_pairs (channel, LW_GRID (writing->track->rate)));
    }

  if (angles->len > 0 && is_named)
    align_angles (self, writing, angles);
  else if (angles->len > 0)
    lw_notes_add (
      writing->notes,
      _ ("the head’s motion is left out; to carry it, name a bone in the “head” option"));
  else if (is_named)
    lw_notes_add (writing->notes, _ ("the source has no head motion, so the head is not keyed"));
}

static void
note_left_out (const LwEngineClip *self, const LwWriting *writing)
{
  g_autoptr (GHashTable) carried = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < writing->track->channels->len; i++)
    {
      LwChannel *channel = writing->track->channels->pdata[i];

      /* The head has a note of its own. */
      if (lw_turn_is_of_head (channel)
          || (self->mouth != NULL ? lw_drawings_carry (writing, channel)
                                  : lw_engine_is_shape (channel)))
        g_hash_table_add (carried, channel);
    }

  lw_engine_note_left_out (writing, carried);
}

/* The head is one track of the file, for which any angle that moves can stand. */
static LwChannel *
get_moving_angle (const LwEngineClip *self)
{
  int axis = 0;

  while (axis + 1 < LW_ENGINE_CLIP_N_ANGLES && !lw_channel_moves (self->head[axis]))
    axis++;

  return self->head[axis];
}

static gboolean
finish (const LwEngineClip *self, const LwWriting *writing, GError **error)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  g_ptr_array_extend (written, self->shapes, NULL, NULL);
  if (self->mouth != NULL)
    g_ptr_array_add (written, self->mouth);
  if (lw_engine_clip_has_head (self))
    g_ptr_array_add (written, get_moving_angle (self));

  return lw_engine_finish_channels (writing, written, error);
}

gboolean
lw_engine_clip_init (LwEngineClip *self,
                     const LwWriting *writing,
                     const GPtrArray *drawings,
                     const char *where,
                     GError **error)
{
  if (drawings != NULL)
    {
      self->shapes = lw_channel_array_new ();
      self->mouth = lw_drawings_to_channel (writing, drawings, where, error);
      if (self->mouth == NULL)
        return FALSE;
    }
  else
    {
      self->shapes = lw_engine_name_for_character (writing, lw_engine_is_shape, error);
      if (self->shapes == NULL)
        return FALSE;
      if (lw_engine_get_optional (writing->settings, "drawings") != NULL)
        lw_notes_add (writing->notes,
                      _ ("no sprite is chosen, so the “drawings” option changes nothing"));
    }

  add_head (self, writing);
  note_left_out (self, writing);
  return finish (self, writing, error);
}

void
lw_engine_clip_clear (LwEngineClip *self)
{
  g_clear_pointer (&self->shapes, g_ptr_array_unref);
  g_clear_pointer (&self->mouth, lw_channel_unref);
  for (int axis = 0; axis < LW_ENGINE_CLIP_N_ANGLES; axis++)
    g_clear_pointer (&self->head[axis], lw_channel_unref);
}
