# Each is a file test-NAME.c, in the folder that mirrors its subject's.
core_tests = [
  'io/test-number.c',
]

core_test_lib = static_library('lipwright-test', 'lw-test.c', dependencies: core_dep)

foreach source : core_tests
  name = source.split('/')[-1].split('.')[0]
  test(name.substring(5),
    executable(name, source, dependencies: core_dep, link_with: core_test_lib),
    env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests', 'LC_ALL': 'C.UTF-8'},
    protocol: 'tap',
    suite: 'core',
    timeout: 300,
  )
endforeach
