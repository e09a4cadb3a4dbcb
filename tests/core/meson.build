# Each is a file test-NAME.c, in the folder that mirrors its subject's.
core_tests = [
  'api/test-api.c',
  'audio/test-coprocess.c',
  'audio/test-decode.c',
  'audio/test-language.c',
  'audio/test-loudness-cues.c',
  'audio/test-speech.c',
  'audio/test-transcript.c',
  'bake/test-bake.c',
  'bake/test-character-match.c',
  'bake/test-cut.c',
  'bake/test-expression-bake.c',
  'bake/test-gesture-origin.c',
  'bake/test-sides.c',
  
  'edit/test-apply-speech.c',
  'edit/test-cue-edit.c',
  'edit/test-curves.c',
  'edit/test-event-edit.c',
  'edit/test-history.c',
  'face/test-character-file.c',
  'face/test-expression.c',
  'face/test-makehuman-samples.c',
  'face/test-makehuman.c',
  'formats/test-capture-readers.c',
  'formats/test-cue-readers.c',
  'formats/test-project.c',
  'formats/test-round-trip.c',
  'formats/test-samples.c',
  'formats/test-writers.c',
  'io/test-json.c',
  'io/test-number.c',
  'io/test-output.c',
  'jobs/test-export-property.c',
  'jobs/test-find-sound.c',
  'jobs/test-fingerprint.c',
  'jobs/test-line-up.c',
  'jobs/test-revise.c',
  'model/test-channel.c',
  'model/test-shape-name.c',
  'model/test-time.c',
  'model/test-vocabulary.c',
]

core_test_lib = static_library('lipwright-test', 'lw-test.c', dependencies: core_dep)

foreach source : core_tests
  name = source.split('/')[-1].split('.')[0]
  test(name.substring(5),
    executable(name, source, dependencies: core_dep, link_with: core_test_lib),
    args: '--keep-going',
    env: {'G_TEST_SRCDIR': meson.project_source_root() / 'tests', 'LC_ALL': 'C.UTF-8'},
    protocol: 'tap',
    suite: 'core',
    timeout: 300,
  )
endforeach
