#include "io/fbx/lw-fbx-rate.h"

#include "model/lw-limits.h"

#define CUSTOM_MODE 14

/* By "TimeMode". */
static const struct
{
  double fps;
  gboolean is_written; /* not those of drop-frame timecode, nor those that some readers lack */
} modes[] = {
  [1] = { 120, TRUE },      [2] = { 100, TRUE }, [3] = { 60, TRUE },  [4] = { 50, TRUE },
  [5] = { 48, TRUE },       [6] = { 30, TRUE },  [7] = { 30, FALSE }, [8] = { 29.97, FALSE },
  [9] = { 29.97, TRUE },    [10] = { 25, TRUE }, [11] = { 24, TRUE }, [12] = { 1000, FALSE },
  [13] = { 23.976, TRUE },  [15] = { 96, TRUE }, [16] = { 72, TRUE }, [17] = { 59.94, TRUE },
  [18] = { 119.88, FALSE },
};

LwRate
lw_fbx_read_rate (const LwFbxFile *file)
{
  double mode = lw_fbx_get_number (&file->settings, "TimeMode", 0);
  double fps = 0;

  if (mode == CUSTOM_MODE)
    fps = lw_fbx_get_number (&file->settings, "CustomFrameRate", 0);
  else if (mode >= 0 && mode < (int) G_N_ELEMENTS (modes))
    fps = modes[(int) mode].fps;

  return fps >= LW_MIN_FPS && fps <= LW_MAX_FPS ? lw_rate_from_fps (fps) : (LwRate){ 0 };
}

static int
find_mode (double fps)
{
  for (gsize mode = 0; mode < G_N_ELEMENTS (modes); mode++)
    if (modes[mode].is_written && lw_rate_get_fps (lw_rate_from_fps (modes[mode].fps)) == fps)
      return (int) mode;

  return CUSTOM_MODE;
}

void
lw_fbx_put_rate (LwFbxWriter *writer, LwRate rate)
{
  double fps = lw_rate_get_fps (rate);

  lw_fbx_put (writer, "P", "SSSSI", "TimeMode", "enum", "", "", find_mode (fps));
  lw_fbx_put (writer, "P", "SSSSD", "CustomFrameRate", "double", "Number", "", fps);
}
