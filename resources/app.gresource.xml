<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lipwright/Lipwright">
    <file>style.css</file>
    <file>ui/lw-batch-dialog.ui</file>
    <file>ui/lw-clip-page.ui</file>
    <file>ui/lw-columns-dialog.ui</file>
    <file>ui/lw-cue-menus.ui</file>
    <file>ui/lw-export-dialog.ui</file>
    <file>ui/lw-graph-bar.ui</file>
    <file>ui/lw-line-list.ui</file>
    <file>ui/lw-line-row.ui</file>
    <file>ui/lw-makehuman-dialog.ui</file>
    <file>ui/lw-mapping-dialog.ui</file>
    <file>ui/lw-menus.ui</file>
    <file>ui/lw-preferences-dialog.ui</file>
    <file>ui/lw-shape-bar.ui</file>
    <file>ui/lw-shortcuts-dialog.ui</file>
    <file>ui/lw-speech-dialog.ui</file>
    <file>ui/lw-target-group.ui</file>
    <file>ui/lw-targets-dialog.ui</file>
    <file>ui/lw-timeline.ui</file>
    <file>ui/lw-transport.ui</file>
    <file>ui/lw-waiting-page.ui</file>
    <file>ui/lw-window.ui</file>
    <file alias="icons/scalable/apps/org.lipwright.Lipwright.svg">icons/org.lipwright.Lipwright.svg</file>
    <file>demo/demo.csv</file>
    <file>demo/demo.ogg</file>
    <file>demo/demo.pgo</file>
  </gresource>
</gresources>
