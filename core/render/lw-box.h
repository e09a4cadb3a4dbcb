#pragma once

#include <glib.h>

typedef struct
{
  double x;
  double y;
  double width;
  double height;
} LwBox;

/* The largest box of that shape in the middle of @room. */
static inline LwBox
lw_box_fit (double width, double height, LwBox room)
{
  double scale = MAX (0, MIN (room.width / width, room.height / height));

  return (LwBox){ room.x + (room.width - scale * width) / 2,
                  room.y + (room.height - scale * height) / 2, scale * width, scale * height };
}

static inline gboolean
lw_box_contains (LwBox self, double x, double y)
{
  return x >= self.x && x < self.x + self.width && y >= self.y && y < self.y + self.height;
}
