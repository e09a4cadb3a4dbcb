#pragma once

#include "io/fbx/lw-fbx-file.h"
#include "io/fbx/lw-fbx-writer.h"
#include "model/lw-time.h"

/* The frame rate in an FBX file's global settings. */

/* Not set if the file states none that can be used. */
LwRate lw_fbx_read_rate (const LwFbxFile *file);
void lw_fbx_put_rate (LwFbxWriter *writer, LwRate rate);
