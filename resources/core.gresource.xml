<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/lipwright/core">
    <file>tables/rigs.tsv</file>
    <file>tables/shapes.tsv</file>
  </gresource>
</gresources>
