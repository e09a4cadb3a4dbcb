desk_lib = static_library('lipwright-desk', 'lw-desk.c', '../gui/lw-ramp.c', '../gui/lw-wait.c',
  include_directories: '../gui',
  dependencies: workspace_dep,
)

foreach name : [
  'clip',
  'episode-monkey',
  'lost-work',
  'monkey',
  'open-episode',
  'reference-video',
  'stage',
]
  test(name,
    executable('test-' + name, 'test-@0@.c'.format(name),
      include_directories: ['../core', '../gui'],
      dependencies: workspace_dep,
      link_with: [core_test_lib, desk_lib],
    ),
    env: {
      'LC_ALL': 'C.UTF-8',
      'LANGUAGE': 'C',
      'GIO_USE_VFS': 'local',
      'G_TEST_SRCDIR': meson.current_source_dir(),
    },
    protocol: 'tap',
    suite: 'workspace',
    timeout: 300,
  )
endforeach
