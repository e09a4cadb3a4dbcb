#include "render/lw-stage.h"

#include <math.h>

#include "edit/lw-voice-edit.h"

/* A cell is at most this much wider than tall, so that a pair stands together on a wide stage. */
#define WIDEST_CELL 1.3

/* Another row must make everyone this much larger. */
#define ROW_GAIN 1.25

/* Where a mouth usually is on a head, and how wide, as shares of the head's picture. */
#define USUAL_MOUTH_Y 0.7
#define USUAL_MOUTH_WIDTH 0.3
#define WIDEST_MOUTH 0.5

guint
lw_stage_list_voices (const LwDocument *document, guint voices[LW_MAX_ON_STAGE])
{
  guint active = lw_document_get_active_index (document);
  guint count = 0;

  for (guint i = 0; i < MAX (document->voices->len, 1); i++)
    if (i == active
        || (count + (i < active) < LW_MAX_ON_STAGE && lw_voice_speaks (document->voices->pdata[i])))
      voices[count++] = i;

  return count;
}

static guint
count_columns (guint count, guint n_rows)
{
  return (count + n_rows - 1) / n_rows;
}

static guint
choose_rows (guint count, double width, double height)
{
  double largest = 0;
  guint best = 1;

  for (guint n_rows = 1; n_rows <= count; n_rows++)
    {
      double side = MIN (width / count_columns (count, n_rows), height / n_rows);

      if (side > largest * ROW_GAIN)
        {
          largest = side;
          best = n_rows;
        }
    }

  return best;
}

LwBox
lw_stage_get_cell (guint index, guint count, double width, double height)
{
  guint n_rows = choose_rows (count, width, height);
  guint n_columns = MAX (count_columns (count, n_rows), 1);
  guint row = index / n_columns;
  guint n_in_row = MIN (n_columns, count - row * n_columns);
  LwBox cell = { .width = width / n_columns, .height = height / n_rows };

  if (count > 1)
    cell.width = MIN (cell.width, WIDEST_CELL * cell.height);
  cell.x = (width - n_in_row * cell.width) / 2 + (index % n_columns) * cell.width;
  cell.y = row * cell.height;

  return cell;
}

LwBox
lw_stage_get_frame (const LwMouthSet *mouths, LwBox room)
{
  const LwPicture *head = lw_mouth_set_get_head (mouths);
  LwBox canvas = lw_mouth_set_get_canvas (mouths);

  return head != NULL ? lw_box_fit (head->width, head->height, room)
                      : lw_box_fit (canvas.width, canvas.height, room);
}

LwMouthPlace
lw_stage_resolve_place (const LwMouthSet *mouths, LwMouthPlace place)
{
  const LwPicture *head = lw_mouth_set_get_head (mouths);
  LwBox canvas = lw_mouth_set_get_canvas (mouths);

  if (head != NULL && place.scale > 0)
    return place;

  /* Layers that were saved from one drawing have its size, and are in place already. */
  if (head == NULL || (head->width == canvas.width && head->height == canvas.height))
    return (LwMouthPlace){ canvas.width / 2, canvas.height / 2, 1 };

  return (
    LwMouthPlace){ round (head->width / 2.0), round (USUAL_MOUTH_Y * head->height),
                   canvas.width <= WIDEST_MOUTH * head->width
                     ? 1
                     : MAX (USUAL_MOUTH_WIDTH * head->width / canvas.width, LW_MIN_MOUTH_SCALE) };
}

LwBox
lw_stage_get_mouth_box (const LwMouthSet *mouths,
                        LwMouthPlace place,
                        const LwDrawing *drawing,
                        LwBox frame)
{
  const LwPicture *head = lw_mouth_set_get_head (mouths);
  double zoom = frame.width / (head != NULL ? head->width : lw_mouth_set_get_canvas (mouths).width);
  LwMouthPlace middle = lw_stage_resolve_place (mouths, place);
  double width = zoom * middle.scale * drawing->picture->width;
  double height = zoom * middle.scale * drawing->picture->height;

  /* With no head to lie on, a larger drawing shrinks rather than being cut. */
  if (head == NULL && (width > frame.width || height > frame.height))
    return lw_box_fit (width, height, frame);

  return (LwBox){ frame.x + zoom * middle.x - width / 2, frame.y + zoom * middle.y - height / 2,
                  width, height };
}
