/* GLib abandons its first table of quarks on purpose once there are 2,048 of them, which a few
 * dialogs bring about. It makes the table as it loads, so what libraries allocate then is ignored.
 */

#include "lw-leaks.h"

static void
before_libraries (void)
{
  LW_LEAKS_BEGIN_IGNORING ();
}

__attribute__ ((section (".preinit_array"),
                used)) static void (*const preinit) (void) = before_libraries;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  LW_LEAKS_END_IGNORING ();
}
