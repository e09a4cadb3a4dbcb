playback_sources = files(
  'lw-device.c',
  'lw-mixer.c',
  'lw-playback-range.c',
  'lw-player.c',
  'lw-stopwatch.c',
  'lw-stream.c',
  'lw-triple-buffer.c',
  'lw-wsola.c',
)

playback_deps = [
  core_dep,
  dependency('gmodule-no-export-2.0'),
  dependency('portaudio-2.0'),
]

playback_lib = static_library('lipwright-playback', playback_sources,
  include_directories: app_include,
  dependencies: playback_deps,
)

playback_dep = declare_dependency(
  link_with: playback_lib,
  include_directories: app_include,
  dependencies: playback_deps,
)
