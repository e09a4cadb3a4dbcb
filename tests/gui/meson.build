# Each is a file test-NAME.c. These need neither a display nor a sound device.
plain_tests = [
  'face',
  'mixer',
]

# Each of these gets a desktop of its own.
desktop_tests = [
  'player',
]

gui_test_lib = static_library('lipwright-gui-test',
  files(
    'lw-ramp.c',
    'lw-sink.c',
    'lw-wait.c',
  ),
  dependencies: app_dep,
)

with_desktop = find_program('with-desktop')

executable('face-sheet', 'face-sheet.c', dependencies: app_dep)

foreach name : plain_tests + desktop_tests
  program = executable('test-' + name, 'test-@0@.c'.format(name),
    dependencies: app_dep,
    link_with: gui_test_lib,
  )

  test(name, name in desktop_tests ? with_desktop : program,
    args: name in desktop_tests ? [program] : [],
    protocol: 'tap',
    suite: 'gui',
    timeout: 300,
  )
endforeach
