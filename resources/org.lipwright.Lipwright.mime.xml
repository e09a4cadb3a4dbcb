<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-lipwright-project">
    <comment>Lipwright project</comment>
    <icon name="org.lipwright.Lipwright"/>
    <glob pattern="*.lipwright"/>
  </mime-type>
  <mime-type type="application/x-lipwright-episode">
    <comment>Lipwright episode</comment>
    <sub-class-of type="application/json"/>
    <icon name="org.lipwright.Lipwright"/>
    <glob pattern="*.lipwright-episode"/>
  </mime-type>
  <mime-type type="application/x-papagayo">
    <comment>Papagayo project</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0" value="lipsync version 1"/>
    </magic>
    <glob pattern="*.pgo"/>
  </mime-type>
  <mime-type type="application/x-papagayo-ng">
    <comment>Papagayo-NG project</comment>
    <sub-class-of type="application/json"/>
    <glob pattern="*.pg2"/>
  </mime-type>
  <mime-type type="text/x-praat-textgrid">
    <comment>Praat TextGrid</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.textgrid"/>
  </mime-type>
  <mime-type type="application/x-xlights-timing">
    <comment>xLights timing</comment>
    <sub-class-of type="application/xml"/>
    <glob pattern="*.xtiming"/>
  </mime-type>
</mime-info>
