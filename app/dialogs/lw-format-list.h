#pragma once

#include <gtk/gtk.h>

#include "formats/lw-format.h"

/* A drop-down of the formats that can be exported. */

void lw_format_list_fill (GtkDropDown *list);
const LwFormat *lw_format_list_get (GtkDropDown *list);

/* %NULL is the first. */
void lw_format_list_set (GtkDropDown *list, const LwFormat *format);
