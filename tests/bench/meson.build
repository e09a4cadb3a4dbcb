# It sees only the public header and the shared library, as a user's program does.
executable('bench-library', 'library.c',
  build_by_default: false,
  dependencies: gio,
  include_directories: '../../core/api',
  link_with: api_lib,
)
