api_name = 'lipwright-1.0'
api_map = meson.current_source_dir() / 'lipwright.map'

install_headers(
  'lipwright.h',
  'lipwright-document.h',
  'lipwright-error.h',
  'lipwright-format.h',
  'lipwright-parts.h',
  'lipwright-track.h',
  subdir: api_name,
)

# The first number never changes; the second rises with each release that adds to the API.
# It cannot be unloaded, since GLib keeps pointers to its strings.
api_lib = shared_library('lipwright',
  version: '1.0.0',
  link_whole: core_lib,
  link_args: ['-Wl,--version-script=' + api_map, '-Wl,--gc-sections', '-Wl,-z,nodelete'],
  link_depends: api_map,
  dependencies: core_deps,
  install: true,
)

# Naming the library by its flag keeps core's own dependencies out of the file.
import('pkgconfig').generate(
  name: 'Lipwright',
  filebase: api_name,
  description: 'Reads, bakes and exports lip-sync and face capture',
  libraries: ['-L${libdir}', '-llipwright'],
  requires: gio,
  subdirs: api_name,
)
