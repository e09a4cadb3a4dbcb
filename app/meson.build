app_include = include_directories('.')

cli_sources = files(
  'cli/lw-cli-batch.c',
  'cli/lw-cli-convert.c',
  'cli/lw-cli-flags.c',
  'cli/lw-cli-formats.c',
  'cli/lw-cli-inspect.c',
  'cli/lw-cli-openfacefx.c',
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
  'dialogs/lw-batch-dialog.c',
  'dialogs/lw-choosers.c',
  'dialogs/lw-event-dialog.c',
  'dialogs/lw-export-dialog.c',
  'dialogs/lw-mapping-dialog.c',
  'dialogs/lw-option-control.c',
  'dialogs/lw-preferences-dialog.c',
  'dialogs/lw-question.c',
  'dialogs/lw-shortcuts-dialog.c',
  'files/lw-draft.c',
  'files/lw-keeper.c',
  'files/lw-project-file.c',
  'files/lw-recent.c',
  'files/lw-watch.c',
  'inspector/lw-files-page.c',
  'inspector/lw-inspector.c',
  'inspector/lw-notes-page.c',
  'inspector/lw-option-grid.c',
  'inspector/lw-recipe-page.c',
  'inspector/lw-shape-list.c',
  'lw-application.c',
  'lw-demo.c',
  'lw-export-memory.c',
  'lw-export-task.c',
  'lw-opening.c',
  'lw-plain-keys.c',
  'lw-preferences.c',
  'lw-preview-bake.c',
  'lw-session-events.c',
  'lw-session-files.c',
  'lw-session-saving.c',
  'lw-session-sound.c',
  'lw-session.c',
  'lw-transport.c',
  'lw-window-actions.c',
  'lw-window-cue-actions.c',
  'lw-window-curve-actions.c',
  'lw-window-drafts.c',
  'lw-window-edit-actions.c',
  'lw-window-event-actions.c',
  'lw-window-export-actions.c',
  'lw-window-file-actions.c',
  'lw-window-mouth-actions.c',
  'lw-window-preferences.c',
  'lw-window-recent.c',
  'lw-window-reload.c',
  'lw-window-saving.c',
  'lw-window-sound-actions.c',
  'lw-window-track-actions.c',
  'lw-window.c',
  'preview/lw-face-eyes.c',
  'preview/lw-face-hair.c',
  'preview/lw-face-head.c',
  'preview/lw-face-lips.c',
  'preview/lw-face-mouth.c',
  'preview/lw-face-paint.c',
  'preview/lw-face-pose.c',
  'preview/lw-face.c',
  'preview/lw-mouth-files.c',
  'preview/lw-mouth-set.c',
  'preview/lw-mouths.c',
  'preview/lw-preview.c',
  'timeline/lw-cue-grip.c',
  'timeline/lw-cue-lane.c',
  'timeline/lw-cue-selection.c',
  'timeline/lw-curve-lane.c',
  'timeline/lw-curve-list.c',
  'timeline/lw-editable.c',
  'timeline/lw-editor.c',
  'timeline/lw-event-lane.c',
  'timeline/lw-event-selection.c',
  'timeline/lw-group-lane.c',
  'timeline/lw-label-lane.c',
  'timeline/lw-lane.c',
  'timeline/lw-palette.c',
  'timeline/lw-ruler-lane.c',
  'timeline/lw-shape-bar.c',
  'timeline/lw-tile.c',
  'timeline/lw-timeline-drag.c',
  'timeline/lw-timeline-input.c',
  'timeline/lw-timeline.c',
  'timeline/lw-viewport.c',
  'timeline/lw-voice-list.c',
  'timeline/lw-wave-lane.c',
  'timeline/lw-word-lane.c',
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

app_lib = static_library('lipwright-app', app_sources, app_resources,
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

app = executable('lipwright', 'main.c',
  dependencies: app_dep,
  link_depends: custom_target('app-schema', kwargs: local_schema),
  install: true,
)
