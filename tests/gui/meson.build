# Each is a file test-NAME.c. These need neither a display nor a sound device.
plain_tests = [
  'face',
  'mixer',
  'skeleton',
]

# Each of these gets a desktop of its own.
desktop_tests = [
  'accessibility',
  'animated-model',
  'batch-sounds',
  'character',
  'crash',
  'cues',
  'curve-editing',
  'event-lane',
  'export',
  'expressions',
  'graph',
  'inspector',
  'launch',
  'lines',
  'makehuman-dialog',
  'mouths',
  'open',
  'player',
  'pages',
  'preferences',
  'recipe',
  'reference-video',
  'samples',
  'sandbox',
  'saving',
  'sound-offset',
  'speech-dialog',
  'sync',
  'task',
  'timeline',
]

gui_test_deps = [app_dep, dependency('gtk4-x11'), dependency('x11')]

gui_test_lib = static_library('lipwright-gui-test',
  files(
    'lw-find.c',
    'lw-ramp.c',
    'lw-sink.c',
    'lw-studio.c',
    'lw-user.c',
    'lw-wait.c',
  ),
  dependencies: gui_test_deps,
)

test_schema = custom_target('test-schema', kwargs: local_schema)
with_desktop = find_program('with-desktop')
drag_source = executable('drag-source', 'drag-source.c', dependencies: gui_test_deps)
executable('face-sheet', 'face-sheet.c', dependencies: app_dep)

# Beside the tests' programs, since it finds the same schema there.
executable('bench-window',
  files(
    '../bench/window.c',
    '../bench/window-episode.c',
    '../bench/window-memory.c',
    '../bench/window-meter.c',
    '../bench/window-sound.c',
    '../bench/window-survey.c',
  ),
  build_by_default: false,
  dependencies: gui_test_deps,
  link_depends: test_schema,
  link_with: gui_test_lib,
)

# Nothing calls these, which run before main(), so they are linked whole.
watchers = static_library('lipwright-gui-watchers', files('lw-leaks.c', 'lw-warnings.c'),
  dependencies: gui_test_deps,
)

# The app itself, but for what those excuse.
launched_app = executable('lipwright', files('../../app/main.c'),
  dependencies: gui_test_deps,
  link_depends: test_schema,
  link_whole: watchers,
  link_with: gui_test_lib,
)

gui_test_settings = {
  'depends': [launched_app, cli, drag_source],
  'env': {
    'G_TEST_BUILDDIR': meson.current_build_dir(),
    'G_TEST_SRCDIR': meson.current_source_dir(),
    'LIPWRIGHT': launched_app.full_path(),
    'LIPWRIGHT_CLI': cli.full_path(),
  },
  'protocol': 'tap',
  'suite': 'gui',
  'timeout': 300,
}

foreach name : plain_tests + desktop_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: gui_test_deps,
    link_depends: test_schema,
    link_whole: watchers,
    link_with: gui_test_lib,
  )

  if name in plain_tests
    test(name, program, kwargs: gui_test_settings)
  else
    test(name, with_desktop, args: program, kwargs: gui_test_settings)
  endif

  # Merely loading a GL driver leaks.
  if name == 'character'
    test('character-gl', find_program('env'),
      args: ['GSK_RENDERER=gl', 'ASAN_OPTIONS=detect_leaks=0', with_desktop.full_path(), program],
      kwargs: gui_test_settings,
    )
  endif

  if name == 'export'
    test('export-comma', with_desktop, args: [program, '--decimal-comma'], kwargs: gui_test_settings)
  endif
endforeach
