#include "timeline/lw-wave-lane.h"

#include "model/lw-i18n.h"

/* A quiet recording is drawn full height, but noise is not blown up to look like speech. */
#define QUIETEST_PEAK 1024

struct _LwWaveLane
{
  LwLane parent_instance;

  LwSound *sound;
};

G_DEFINE_FINAL_TYPE (LwWaveLane, lw_wave_lane, LW_TYPE_LANE)

void
lw_wave_lane_set_sound (LwWaveLane *self, const LwSound *sound)
{
  g_autofree char *name =
    sound != NULL ? g_filename_display_basename (sound->path) : g_strdup (_ ("No sound"));

  g_clear_pointer (&self->sound, lw_sound_unref);
  self->sound = sound != NULL ? lw_sound_ref (sound) : NULL;
  lw_lane_set_title (LW_LANE (self), name);
  lw_lane_invalidate (LW_LANE (self));
}

static void
lw_wave_lane_paint_tile (LwLane *lane, LwTile *tile)
{
  const LwSound *sound = LW_WAVE_LANE (lane)->sound;
  GdkRGBA color = lw_palette_get (LW_COLOR_WAVE);
  double middle = tile->n_rows / 2.0;

  for (int column = 0; sound != NULL && column < tile->n_columns; column++)
    {
      double start = lw_tile_get_column_time (tile, column);
      LwPeak peak = lw_sound_get_peak (sound, start, lw_tile_get_column_time (tile, column + 1));
      double rows_per_level = (middle - 3 * tile->density) / MAX (sound->loudest, QUIETEST_PEAK);

      if (start >= 0 && start < lw_sound_get_duration (sound))
        lw_tile_fill_column (tile, column, middle - peak.max * rows_per_level - tile->density / 2.0,
                             middle - peak.min * rows_per_level + tile->density / 2.0, &color);
    }
}

static void
lw_wave_lane_snapshot_header (LwLane *lane, GtkSnapshot *snapshot)
{
  const LwSound *sound = LW_WAVE_LANE (lane)->sound;
  g_autofree char *detail =
    sound != NULL
      ? g_strdup_printf (_ ("%.2f s, %g kHz"), lw_sound_get_duration (sound), sound->rate / 1000.0)
      : g_strdup (_ ("Drop one here to hear it"));

  lw_lane_snapshot_titles (lane, snapshot, detail,
                           sound != NULL ? LW_COLOR_TEXT : LW_COLOR_DIM_TEXT);
}

static void
lw_wave_lane_finalize (GObject *object)
{
  g_clear_pointer (&LW_WAVE_LANE (object)->sound, lw_sound_unref);

  G_OBJECT_CLASS (lw_wave_lane_parent_class)->finalize (object);
}

static void
lw_wave_lane_class_init (LwWaveLaneClass *klass)
{
  LwLaneClass *lane_class = LW_LANE_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = lw_wave_lane_finalize;
  lane_class->height = 56;
  lane_class->paint_tile = lw_wave_lane_paint_tile;
  lane_class->snapshot_header = lw_wave_lane_snapshot_header;
}

static void
lw_wave_lane_init (LwWaveLane *self)
{
  lw_wave_lane_set_sound (self, NULL);
}
