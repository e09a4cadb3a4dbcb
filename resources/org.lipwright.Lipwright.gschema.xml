<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="lipwright">
  <!-- The values of LwTimeDisplay. -->
  <enum id="org.lipwright.Lipwright.TimeDisplay">
    <value nick="clock" value="0"/>
    <value nick="frames" value="1"/>
    <value nick="timecode" value="2"/>
  </enum>
  <enum id="org.lipwright.Lipwright.ColorScheme">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="2"/>
  </enum>
  <schema id="org.lipwright.Lipwright" path="/org/lipwright/Lipwright/">
    <key name="audio-device" type="s">
      <default>''</default>
      <summary>The name of the audio output, or nothing for the system’s default</summary>
    </key>
    <key name="latency" type="i">
      <range min="-200" max="1000"/>
      <default>0</default>
      <summary>The milliseconds by which sound is heard later than the device says</summary>
    </key>
    <key name="time-display" enum="org.lipwright.Lipwright.TimeDisplay">
      <default>'clock'</default>
      <summary>How the ruler and the transport show time</summary>
    </key>
    <key name="count-from-one" type="b">
      <default>true</default>
      <summary>Whether the first frame is shown as 1, not 0</summary>
    </key>
    <key name="color-scheme" enum="org.lipwright.Lipwright.ColorScheme">
      <default>'system'</default>
      <summary>Whether the windows are light or dark</summary>
    </key>
    <key name="snap" type="b">
      <default>true</default>
      <summary>Whether edits snap to frames</summary>
    </key>
    <key name="follow" type="b">
      <default>true</default>
      <summary>Whether the timeline follows the playhead</summary>
    </key>
    <key name="show-idle" type="b">
      <default>false</default>
      <summary>Whether curves that hardly move are shown</summary>
    </key>
    <key name="show-video" type="b">
      <default>true</default>
      <summary>Whether a reference video is shown beside the stage</summary>
    </key>
    <key name="sound-height" type="i">
      <range min="0" max="400"/>
      <default>0</default>
      <summary>The height of the sound’s lane, or 0 to suit the room</summary>
    </key>
    <key name="cue-height" type="i">
      <range min="0" max="400"/>
      <default>0</default>
      <summary>The height of each lane of cues, or 0 to suit the room</summary>
    </key>
    <key name="curve-height" type="i">
      <range min="0" max="400"/>
      <default>0</default>
      <summary>The height of each curve’s lane, or 0 to suit the room</summary>
    </key>
    <key name="transcript-language" type="s">
      <default>''</default>
      <summary>The code of the transcripts’ language, or nothing to tell it from each text</summary>
    </key>
    <key name="data-roots" type="as">
      <default>[]</default>
      <summary>More MakeHuman or MPFB data folders, searched for expressions and characters</summary>
    </key>
    <!-- Until these are first written, the window's own layout holds. -->
    <key name="window-width" type="i">
      <default>-1</default>
      <summary>The window’s width when it is not maximised</summary>
    </key>
    <key name="window-height" type="i">
      <default>-1</default>
      <summary>The window’s height when it is not maximised</summary>
    </key>
    <key name="window-maximized" type="b">
      <default>false</default>
      <summary>Whether the window is maximised</summary>
    </key>
    <key name="sidebar-width" type="i">
      <range min="0"/>
      <default>320</default>
      <summary>The width of the list of lines</summary>
    </key>
    <key name="inspector-width" type="i">
      <range min="0"/>
      <default>360</default>
      <summary>The width of the inspector</summary>
    </key>
    <key name="stage-share" type="i">
      <range min="0" max="1000"/>
      <default>515</default>
      <summary>The thousandths of the page’s height that lie above the timeline</summary>
    </key>
  </schema>
</schemalist>
