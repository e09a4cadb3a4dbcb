app_include = include_directories('.')

cli_sources = files(
  'cli/lw-cli-convert.c',
  'cli/lw-cli-flags.c',
  'cli/lw-cli-formats.c',
  'cli/lw-cli-inspect.c',
  'cli/main.c',
)

cli = executable('lipwright-cli', cli_sources,
  dependencies: core_dep,
  install: true,
)

if not get_option('gui')
  subdir_done()
endif

subdir('playback')

app_sources = files(
  'preview/lw-face-eyes.c',
  'preview/lw-face-hair.c',
  'preview/lw-face-head.c',
  'preview/lw-face-lips.c',
  'preview/lw-face-mouth.c',
  'preview/lw-face-paint.c',
  'preview/lw-face-pose.c',
  'preview/lw-face.c',
)

app_deps = [
  core_dep,
  playback_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
]

app_args = [
  '-DGDK_VERSION_MIN_REQUIRED=GDK_VERSION_4_8',
  '-DGDK_VERSION_MAX_ALLOWED=GDK_VERSION_4_8',
  '-DADW_VERSION_MIN_REQUIRED=ADW_VERSION_1_2',
  '-DADW_VERSION_MAX_ALLOWED=ADW_VERSION_1_2',
]

app_lib = static_library('lipwright-app', app_sources,
  c_args: app_args,
  include_directories: resources_include,
  dependencies: app_deps,
)

app_dep = declare_dependency(
  link_with: app_lib,
  compile_args: app_args,
  include_directories: app_include,
  dependencies: app_deps,
)
