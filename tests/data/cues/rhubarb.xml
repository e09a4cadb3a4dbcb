<?xml version="1.0" encoding="utf-8"?>
<rhubarbResult>
  <metadata>
    <soundFile>C:\Takes\café.wav</soundFile>
    <duration>1.10</duration>
  </metadata>
  <mouthCues>
    <mouthCue start="0.00" end="0.10">X</mouthCue>
    <mouthCue start="0.10" end="0.25">D</mouthCue>
    <mouthCue start="0.25" end="0.37">A</mouthCue>
    <mouthCue start="0.37" end="0.50">F</mouthCue>
    <mouthCue start="0.50" end="0.80">X</mouthCue>
    <mouthCue start="0.80" end="0.92">G</mouthCue>
    <mouthCue start="0.92" end="1.10">B</mouthCue>
  </mouthCues>
</rhubarbResult>
